package sqlread

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/internal/sqlread/bind"
)

// checkSetup refuses a script whose data may come out differently when another
// engine builds it, or whose settings change what its query means.
func (f *Front) checkSetup(ctx context.Context, s *script) error {
	for _, name := range slices.Sorted(maps.Keys(s.Settings)) {
		if s.dialect.IsHost() && f.sql.ChangesMeaning.MatchString(name) || !s.dialect.IsHost() && !s.dialect.tunesPlans(name) {
			return bind.Unsupportedf("the setting %s, which may change the query's meaning", name)
		}
	}
	unstable, err := f.list(ctx, f.sql.Unstable)
	if err != nil {
		return err
	}
	for i := s.checked; i < len(s.setup); i++ {
		statement := s.setup[i]
		if s.dialect.IsHost() {
			err = f.checkStatement(statement, unstable)
		} else {
			err = checkForeignStatement(statement, s.dialect)
		}
		switch {
		case err == nil && i == s.checked:
			s.checked++
		case err != nil && (!s.dialect.IsHost() || !storesNothing(statement, s.setup[i+1:])):
			return err
		}
	}
	return nil
}

func (f *Front) checkStatement(s Statement, unstable []string) error {
	tokens := s.Tokens
	if tokens[0].Is("SET", "PRAGMA") {
		for _, t := range tokens[1:min(3, len(tokens))] {
			if t.Kind != String && f.sql.ChangesMeaning.MatchString(t.plain()) {
				return bind.Unsupportedf("the setting %s, which may change the query's meaning", t.plain())
			}
		}
	}
	for i, t := range tokens {
		called := t.Kind != Symbol && i > 0 && !tokens[i-1].Is("TABLE", "VIEW", "EXISTS", "INTO", "COPY", "REFERENCES") &&
			starts(tokens[i+1:], "(") && slices.Contains(unstable, strings.ToLower(t.plain()))
		sampled := t.Is("TABLESAMPLE") || t.Is("SAMPLE") && i > 0 && tokens[i-1].Is("USING")
		if called || sampled || t.Is("current_date", "current_time", "current_timestamp", "localtime", "localtimestamp") {
			return bind.Unsupportedf("a setup that uses %s, and so builds other data each time", t.Text)
		}
	}
	if has(tokens, "LIMIT", "OVER") && has(tokens, "GROUP", "JOIN", "DISTINCT", "UNION") {
		return bind.Unsupportedf("a setup whose data may depend on the order of rows")
	}
	return nil
}

// storesNothing is true for an earlier query, and for a view that no later
// statement names. The binder sees such a view where the query uses it.
func storesNothing(s Statement, later []Statement) bool {
	as := outermost(s.Tokens, "AS")
	if as < 0 || !s.Tokens[0].Is("CREATE") || !has(s.Tokens[:as], "VIEW") {
		return s.IsQuery()
	}
	end := outermost(s.Tokens, "AS", "(")
	return !slices.ContainsFunc(later, func(l Statement) bool {
		return slices.ContainsFunc(l.Tokens, func(t Token) bool { return strings.EqualFold(t.plain(), s.Tokens[end-1].plain()) })
	})
}
