package sqlread

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/plan"
)

// Read splits a script into setup statements, settings and its last query.
// What follows that query is dropped. A fault in the text is a [*SyntaxError];
// in other dialects than the host's, only quotes and brackets are checked.
func (f *Front) Read(ctx context.Context, name, text, dialect string) (*plan.Case, error) {
	c, err := f.read(ctx, text, DialectOf(dialect))
	if bad := (*SyntaxError)(nil); errors.As(err, &bad) {
		bad.File = name
	}
	return c, err
}

func (f *Front) read(ctx context.Context, text string, dialect Dialect) (*plan.Case, error) {
	tokens, err := dialect.Tokens(text)
	if err != nil {
		return nil, err
	}
	statements, err := split(text, tokens)
	if err == nil && dialect.IsHost() {
		err = f.checkSyntax(ctx, text, statements)
	}
	if err != nil {
		return nil, err
	}
	last := len(statements) - 1
	for last >= 0 && !statements[last].IsQuery() {
		last--
	}
	if last < 0 {
		hint := "end it with a SELECT"
		if n := len(statements); n > 0 && statements[n-1].Tokens[0].Is("EXPLAIN", "DESCRIBE", "SUMMARIZE", "SHOW") {
			hint = strings.ToUpper(statements[n-1].Tokens[0].Text) + " is not judged; " + hint
		}
		return nil, syntaxError("", text, len(strings.TrimSpace(text)), "the script has no query: %s", hint)
	}
	c := &plan.Case{SQL: statements[last].Text}
	for _, t := range tokens {
		if !isHint(t) {
			continue
		}
		if _, err := parseHint(t.Text); err != nil {
			return nil, syntaxError("", text, t.Offset, "%v", err)
		}
		// Wherever a hint stands, it is about the query.
		if !strings.Contains(c.SQL, t.Text) {
			c.SQL += " " + t.Text
		}
	}
	return c, f.sortSetup(ctx, c, statements[:last], dialect)
}

// checkSyntax has the host parse the statements, each alone so that an error
// with no position still gets its line.
func (f *Front) checkSyntax(ctx context.Context, text string, statements []Statement) error {
	texts := make([]string, len(statements))
	for i, s := range statements {
		texts[i] = s.Text
	}
	// Most scripts are sound, and one call tells.
	_, err := f.serialize(ctx, strings.Join(texts, ";\n"))
	var bad *SyntaxError
	if !errors.As(err, &bad) {
		return unlessUnsupported(err)
	}
	for _, s := range statements {
		if _, err := f.serialize(ctx, s.Text); errors.As(err, &bad) {
			bad.Line += strings.Count(text[:s.Tokens[0].Offset], "\n")
			return bad
		} else if unlessUnsupported(err) != nil {
			return err
		}
	}
	return nil
}

func unlessUnsupported(err error) error {
	if u := (*Unsupported)(nil); errors.As(err, &u) {
		return nil
	}
	return err
}

// sortSetup fills in Setup and Settings. Settings take effect after the setup,
// so a SET that the statements after it may depend on stays among them.
func (f *Front) sortSetup(ctx context.Context, c *plan.Case, statements []Statement, dialect Dialect) error {
	trailing := len(statements)
	for ; trailing > 0; trailing-- {
		if _, _, ok := setting(statements[trailing-1], dialect); !ok {
			break
		}
	}
	for i, s := range statements {
		if name := s.Tokens[len(s.Tokens)-1].plain(); s.Tokens[0].Is("RESET") && dialect.IsHost() && c.Settings[strings.ToLower(name)] != "" {
			delete(c.Settings, strings.ToLower(name))
			continue
		}
		name, value, movable := setting(s, dialect)
		if movable && i < trailing {
			var err error
			if movable, err = f.leavesDataAlone(ctx, name, dialect, statements[i:]); err != nil {
				return err
			}
		}
		if !movable {
			c.Setup = append(c.Setup, s.Text)
			continue
		}
		if c.Settings == nil {
			c.Settings = map[string]string{}
		}
		c.Settings[name] = value
	}
	return nil
}

// leavesDataAlone reports whether a setting can wait until after the later statements.
func (f *Front) leavesDataAlone(ctx context.Context, name string, dialect Dialect, later []Statement) (bool, error) {
	if !dialect.IsHost() {
		return dialect.tunesPlans(name) && !slices.ContainsFunc(later, func(s Statement) bool { return s.Tokens[0].Is("RESET") }), nil
	}
	// One that the host does not know is the target's own.
	known, err := f.list(ctx, f.sql.Settings)
	return !slices.Contains(known, name) && name != "schema", err
}

// setting reads SET [SESSION] name = value, where the value is one constant.
func setting(s Statement, dialect Dialect) (name, value string, ok bool) {
	tokens := s.Tokens
	if !tokens[0].Is("SET") || starts(tokens[1:], "VARIABLE") || starts(tokens[1:], "VAR") {
		return "", "", false
	}
	if tokens = tokens[1:]; starts(tokens, "SESSION") || starts(tokens, "GLOBAL") {
		tokens = tokens[1:]
	}
	eq := outermost(tokens, "=", "TO")
	if eq < 1 || eq == len(tokens)-1 {
		return "", "", false
	}
	for _, t := range tokens[:eq] {
		name += t.plain()
	}
	if !dialect.Settings.Verbatim {
		name = strings.ToLower(name)
	}
	switch v := tokens[eq+1:]; {
	case dialect.Settings.Verbatim && (len(v) > 1 || v[0].Kind != QuotedName):
		return name, s.Text[v[0].Offset-s.Tokens[0].Offset:], true
	case len(v) == 2 && v[0].Is("-") && v[1].Kind == Number:
		return name, "-" + v[1].Text, true
	case len(v) > 1 || v[0].Kind == Symbol || v[0].Is("DEFAULT", "NULL") || v[0].Kind == String && v[0].Text[0] != '\'':
		return "", "", false
	case v[0].Is("TRUE", "FALSE"):
		return name, strings.ToLower(v[0].Text), true
	default:
		return name, v[0].plain(), true
	}
}
