package corpus

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/planfuzz/planfuzz/internal/engines/profile"
	"github.com/planfuzz/planfuzz/internal/engines/testfile"
	"github.com/planfuzz/planfuzz/internal/report/title"

	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/plan/sqltext"
)

// mostListed is how many rows a test spells out.
const mostListed = 1000

// TestFor is [Export] for a format that the planfuzz command takes from its registry of engines.
func (f *File) TestFor(suite *profile.Suite) (string, error) {
	t, err := f.testFile(suite)
	if err != nil {
		return "", err
	}
	return suite.Write(t)
}

// TreeFor is [File.TestFor] for a format that takes several files. It returns them by their paths.
func (f *File) TreeFor(suite *profile.Suite) (map[string]string, error) {
	t, err := f.testFile(suite)
	if err != nil {
		return nil, err
	}
	return suite.Tree(t), nil
}

func (f *File) testFile(suite *profile.Suite) (*testfile.Test, error) {
	t, err := f.test(suite)
	if err != nil {
		return nil, err
	}
	return &testfile.Test{
		Name: f.testName(), Title: f.title(), Origin: f.origin(), Notes: t.notes,
		Statements: slices.Concat(t.setup, t.settings, t.leading), Query: t.query, Changed: t.changed,
		Fails: t.fails, Types: t.types, Rows: t.rows, Ordered: t.ordered,
	}, nil
}

// test is a script, and the one result that passes, while they are worked out.
type test struct {
	script
	suite   *profile.Suite
	dialect *sqltext.Dialect
	// leading are the statements of the case's form that come before the query.
	leading []string
	// notes say how the query checks the answer, if it is not the case's own.
	notes   []string
	types   []plan.Type
	rows    []plan.Row
	ordered bool
	fails   bool
}

func (f *File) testName() string {
	name := strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= '0' && r <= '9' {
			return r
		}
		return '_'
	}, strings.ToLower(f.ID))
	return "planfuzz_" + cmp.Or(name, "case")
}

// title says in one line what is wrong.
func (f *File) title() string {
	if !f.Verdict.Faulty() {
		return "A test case"
	}
	return escape(title.Of(title.Facts{
		Verdict: f.Verdict, Reason: f.Reason, Error: f.Error,
		Step: f.Step, StepBasis: f.StepBasis, Blame: f.Blame, Needs: f.Needs,
	}), "")
}

// origin says in one line where it was found.
func (f *File) origin() string {
	text := "Found by planfuzz"
	if f.Target != "" {
		text += " in " + strings.TrimSpace(f.Target+" "+f.Version)
	}
	if f.Core != "" {
		text += " (" + f.Core + ")"
	}
	if len(f.Blame) > 0 {
		text += ", with " + strings.Join(f.Blame, ", ")
	}
	return escape(text, "") + "."
}

// translated returns the case as another dialect's engine can run it.
func (f *File) translated(own, other *sqltext.Dialect) (*plan.Case, error) {
	if f.Case.Query == nil {
		return nil, fmt.Errorf("the case is %s SQL with no plan, so it cannot be written for %s", own.Name(), other.Name())
	}
	c := *f.Case
	c.Setup, c.SQL, c.Settings = nil, "", nil
	// Another engine has another order and other texts for a type of the same name.
	return &c, other.Without("engine_type").Check(&c)
}

// caseFor returns the case, its presets and its dialect, for the engine that speaks the named one.
func (f *File) caseFor(name string) (*plan.Case, map[string]string, *sqltext.Dialect, error) {
	if f.Case == nil {
		return nil, nil, nil, errors.New(
			`the right rows of a plain or edited script are not known: save them with "planfuzz shrink" first`)
	}
	own, err := f.dialect()
	if err != nil {
		return nil, nil, nil, err
	}
	if own.Name() == name {
		c := *f.Case
		if f.Target == "builtin" {
			c.Settings = nil
		}
		return &c, f.Presets, own, nil
	}
	other, err := sqltext.Named(name)
	if err != nil {
		return nil, nil, nil, err
	}
	c, err := f.translated(own, other)
	return c, nil, other, err
}

func (f *File) test(suite *profile.Suite) (*test, error) {
	c, presets, d, err := f.caseFor(suite.Dialect)
	if err != nil {
		return nil, err
	}
	if suite.Files != nil {
		d = d.WithPathPrefix(suite.Files(f.testName()))
	}
	t := &test{suite: suite, dialect: d, fails: f.Verdict == oracle.LostError}
	if t.script, err = printScript(c, presets, d); err != nil {
		return nil, err
	}
	if t.fails && c.Form != "" {
		return nil, errors.New("it is not known which of the case's statements must fail: export it as markdown")
	}
	if t.fails {
		return t, nil
	}
	t.setQuery(c, t.query)
	if legal := legalAnswers(c); legal != nil {
		return t, t.expectLegal(f, c, legal)
	}
	return t, t.expectSaved(f, c)
}

// setQuery takes the text of a case. Of a form's statements, only the last has rows to check.
func (t *test) setQuery(c *plan.Case, text string) {
	t.leading, t.query = nil, text
	if c.Form != "" {
		statements := strings.Split(text, ";\n") // no printed name or literal holds a line break
		t.leading, t.query = statements[:len(statements)-1], statements[len(statements)-1]
	}
}

// listable reports whether the suite's runner would read the rows back as they are.
func (t *test) listable(rows []plan.Row) bool {
	return len(rows) <= mostListed && !slices.ContainsFunc(slices.Concat(rows...), func(v plan.Value) bool {
		switch v.Kind() {
		case plan.KindText:
			text := v.Text()
			keyword := text == "NULL" || text == "(empty)"
			directive := strings.IndexAny(text, "#<") == 0 || strings.HasPrefix(text, "----")
			return keyword || directive || text != strings.TrimSpace(text) || strings.ContainsFunc(text, unicode.IsControl)
		case plan.KindDouble:
			// Twelve places of a large number are more digits than it has.
			return !t.suite.ReadsFloats && !math.IsInf(v.Float(), 0) && math.Abs(v.Float()) >= 1e7
		}
		return !v.IsNull() && !v.Kind().Scalar()
	})
}

// expectSaved relies on the rows that the file holds, for want of a plan to evaluate.
func (t *test) expectSaved(f *File, c *plan.Case) error {
	differ := f.Verdict == oracle.WrongResult || f.Verdict == oracle.ReferenceDisagreement
	if len(f.Expected) == 0 && !differ {
		return errors.New("the file holds no right rows, and the evaluator cannot compute them: export it as markdown")
	}
	samples := slices.Concat(f.Expected, f.Actual)
	if !f.Open && f.Verdict != oracle.WrongDistribution && len(samples) > 0 && t.listable(f.Expected) {
		t.rows, t.ordered = f.Expected, f.Ordered
		t.types = make([]plan.Type, len(samples[0]))
		for _, row := range samples {
			for i, v := range row[:min(len(row), len(t.types))] {
				t.types[i] = cmp.Or(t.types[i], kindTypes[v.Kind()])
			}
		}
		return nil
	}
	// Ties change which rows there are, but seldom how many; draws do.
	draws := strings.Contains(strings.ToLower(t.query), "rand") || f.Verdict == oracle.WrongDistribution
	if f.Open && draws || len(f.Expected) == len(f.Actual) || c.Form == plan.AsPrepared {
		return errors.New("no list or count of rows shows this fault in a test: export it as markdown")
	}
	t.query = "SELECT count(*) AS n FROM (\n" + strings.TrimSuffix(strings.TrimSpace(t.query), ";") + "\n) AS q"
	t.expectCount(len(f.Expected), "The query counts the rows of the answer.")
	return nil
}

var kindTypes = map[plan.Kind]plan.Type{
	plan.KindBool: plan.Boolean, plan.KindInt: plan.BigInt, plan.KindDouble: plan.Double,
	plan.KindDecimal: plan.DecimalOf(38, 0),
	plan.KindText:    plan.Varchar, plan.KindDate: plan.Date, plan.KindTimestamp: plan.Timestamp,
}

func (t *test) expectCount(n int, note string) {
	t.types, t.rows = []plan.Type{plan.BigInt}, []plan.Row{{plan.Int(int64(n))}}
	t.notes = append(t.notes, note)
}
