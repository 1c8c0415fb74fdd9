package sqlread

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/plan"
)

// Session is the setup and the settings that a script's statements have made so far.
type Session struct {
	Dialect Dialect
	// Setup only grows, so that an engine can keep its database from one query to the next.
	Setup []string

	front    *Front
	settings map[string]string
	// latest are the SET statements that no other statement has followed yet.
	latest []assignment
}

type assignment struct{ name, value, statement string }

// NewSession returns the state ahead of a script's first statement.
func (f *Front) NewSession(dialect string) *Session {
	return &Session{Dialect: DialectOf(dialect), front: f, settings: map[string]string{}}
}

// Case returns the case that runs sql next.
func (s *Session) Case(sql string) *plan.Case {
	settings := maps.Clone(s.settings)
	for _, a := range s.latest {
		settings[a.name] = a.value
	}
	if len(settings) == 0 {
		settings = nil
	}
	return &plan.Case{Setup: slices.Clip(s.Setup), Settings: settings, SQL: sql}
}

// Apply takes one more statement.
func (s *Session) Apply(ctx context.Context, statement Statement) error {
	if name, value, ok := setting(statement, s.Dialect); ok {
		s.latest = append(s.latest, assignment{name, value, statement.Text})
		return nil
	}
	if s.Dialect.leavesNoTrace(statement) {
		return nil
	}
	if err := s.settle(ctx); err != nil {
		return err
	}
	if statement.Tokens[0].Is("RESET") && s.reset(statement.Tokens[1:]) {
		return nil
	}
	s.Setup = append(s.Setup, statement.Text)
	return nil
}

// settle sorts the latest SET statements. Settings take effect after the setup,
// so one that the next statement may depend on goes into the setup.
func (s *Session) settle(ctx context.Context) error {
	for _, a := range s.latest {
		canWait, err := s.leavesDataAlone(ctx, a.name)
		if err != nil {
			return err
		}
		if canWait {
			s.settings[a.name] = a.value
		} else {
			s.Setup = append(s.Setup, a.statement)
		}
	}
	s.latest = nil
	return nil
}

func (s *Session) leavesDataAlone(ctx context.Context, name string) (bool, error) {
	if !s.Dialect.IsHost() {
		return s.Dialect.tunesPlans(name), nil
	}
	// One that the host does not know is the target's own.
	known, err := s.front.list(ctx, s.front.sql.Settings)
	return !slices.Contains(known, name) && name != "schema", err
}

// reset drops the settings that a RESET names, and reports whether that is all that it does.
func (s *Session) reset(tokens []Token) bool {
	if len(tokens) == 0 || starts(tokens, "ALL") {
		clear(s.settings)
		return false
	}
	name := s.Dialect.settingName(tokens)
	_, found := s.settings[name]
	delete(s.settings, name)
	return found
}

// leavesNoTrace reports whether later statements run the same without this one.
func (d Dialect) leavesNoTrace(s Statement) bool {
	switch first := s.Tokens[0]; {
	case s.IsQuery():
		return !has(s.Tokens, "INTO") && !has(s.Tokens, d.Effects...)
	case first.Is("EXPLAIN"):
		inner, _ := s.Explained()
		return !s.Analyzes() || d.leavesNoTrace(inner)
	case first.Is("INSTALL", "FORCE", "LOAD"):
		name := s.Tokens[1:]
		if starts(name, "INSTALL") {
			name = name[1:]
		}
		return len(name) > 0 && slices.Contains(d.BuiltIn, strings.ToLower(name[0].plain()))
	default:
		return first.Is("DESCRIBE", "DESC", "SHOW", "SUMMARIZE")
	}
}

func (d Dialect) settingName(tokens []Token) (name string) {
	if len(tokens) > 1 && tokens[0].Is("SESSION", "GLOBAL") {
		tokens = tokens[1:]
	}
	for _, t := range tokens {
		name += t.plain()
	}
	if d.Settings.Verbatim {
		return name
	}
	return strings.ToLower(name)
}

// setting reads SET [SESSION] name = value, where the value is one constant.
func setting(s Statement, dialect Dialect) (name, value string, ok bool) {
	tokens := s.Tokens[1:]
	if !s.Tokens[0].Is("SET") || starts(tokens, "VARIABLE") || starts(tokens, "VAR") {
		return "", "", false
	}
	eq := outermost(tokens, "=", "TO")
	if eq < 1 || eq == len(tokens)-1 {
		return "", "", false
	}
	name = dialect.settingName(tokens[:eq])
	switch v := tokens[eq+1:]; {
	case dialect.Settings.Verbatim && (len(v) > 1 || v[0].Kind != QuotedName):
		return name, s.Text[v[0].Offset-s.Tokens[0].Offset:], true
	case len(v) == 2 && v[0].Is("-") && v[1].Kind == Number:
		return name, "-" + v[1].Text, true
	case len(v) > 1, v[0].Kind == Symbol, v[0].Is("DEFAULT", "NULL"), v[0].Kind == String && v[0].Text[0] != '\'':
		return "", "", false
	case v[0].Is("TRUE", "FALSE"):
		return name, strings.ToLower(v[0].Text), true
	default:
		return name, v[0].plain(), true
	}
}
