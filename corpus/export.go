package corpus

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/plan/sqltext"
)

// Export returns the finding as a test for an engine's own suite, in the format
// "duckdb", "datafusion" or "spark", or as a bug report, in "markdown".
//
// A test expects the right rows, so it fails until the engine is fixed. Where
// several answers are right, its query counts what every right answer has.
func Export(f *File, format string) (string, error) {
	var write func(*test) (string, error)
	var prefix string
	switch format {
	case "markdown":
		return f.markdown()
	case "duckdb":
		write, prefix = duckTest, "__TEST_DIR__/"+f.testName()+"_"
	case "datafusion":
		write, prefix = fusionTest, "test_files/scratch/"+f.testName()+"/"
	case "spark":
		write, prefix = sparkTest, "target/tmp/"+f.testName()+"/"
	default:
		return "", fmt.Errorf("unknown format %q: use duckdb, datafusion, spark or markdown", format)
	}
	d, err := sqltext.Named(format)
	if err != nil {
		return "", err
	}
	t, err := f.test(d.WithPathPrefix(prefix))
	if err != nil {
		return "", err
	}
	return write(t)
}

// test is a script with the one result that passes.
type test struct {
	script
	name string
	// notes say what is tested, one sentence each.
	notes []string
	// types may be empty where only values tell, and those are NULL.
	types   []plan.Type
	rows    []plan.Row
	ordered bool
	fails   bool
	// counts is set if the query is not the case's, but one that checks its answer.
	counts bool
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

// title says in one line what was found.
func (f *File) title() string {
	title := "test case"
	if f.Verdict.Faulty() {
		title = strings.ReplaceAll(string(f.Verdict), "-", " ")
	}
	if f.Target != "" {
		title += " in " + strings.TrimSpace(f.Target+" "+f.Version)
	}
	if len(f.Blame) > 0 {
		title += " with " + strings.Join(f.Blame, ", ")
	}
	return escape(title, "")
}

// caseFor returns the case as another dialect's engine can run it.
func (f *File) caseFor(d *sqltext.Dialect) (*plan.Case, error) {
	if f.Case == nil {
		return nil, errors.New("the right rows of a plain or edited script are not known: save them with \"planfuzz shrink\" first")
	}
	own, err := f.dialect()
	if err != nil {
		return nil, err
	}
	c := *f.Case
	if f.Target == "builtin" || own.Name() != d.Name() {
		c.Settings = nil
	}
	if own.Name() == d.Name() {
		return &c, nil
	}
	if c.Query == nil {
		return nil, fmt.Errorf("the case is %s SQL with no plan, so it cannot be written for %s", own.Name(), d.Name())
	}
	c.Setup, c.SQL = nil, ""
	return &c, d.Check(&c)
}

func (f *File) test(d *sqltext.Dialect) (*test, error) {
	c, err := f.caseFor(d)
	if err != nil {
		return nil, err
	}
	t := &test{name: f.testName(), notes: []string{"Found by planfuzz: " + f.title() + "."}, fails: f.Verdict == oracle.LostError}
	presets := f.Presets
	if own, _ := f.dialect(); own.Name() != d.Name() {
		presets = nil
	}
	if t.script, err = printScript(c, presets, d); err != nil {
		return nil, err
	}
	if t.fails {
		return t, nil
	}
	if legal := legalAnswers(c); legal != nil {
		return t, t.expectLegal(f, c, d, legal)
	}
	return t, t.expectSaved(f, d)
}

// expectSaved relies on the rows that the file holds, for want of a plan to evaluate.
func (t *test) expectSaved(f *File, d *sqltext.Dialect) error {
	differ := f.Verdict == oracle.WrongResult || f.Verdict == oracle.ReferenceDisagreement
	if len(f.Expected) == 0 && !differ {
		return errors.New("the file holds no right rows, and the evaluator cannot compute them: export it as markdown")
	}
	samples := slices.Concat(f.Expected, f.Actual)
	if !f.Open && f.Verdict != oracle.WrongDistribution && len(samples) > 0 && listable(f.Expected, d) {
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
	if f.Open && draws || len(f.Expected) == len(f.Actual) {
		return errors.New("no list or count of rows shows this fault in a test: export it as markdown")
	}
	t.query = "SELECT count(*) AS n FROM (\n" + strings.TrimSuffix(strings.TrimSpace(t.query), ";") + "\n) AS q"
	t.expectCount(len(f.Expected), "The query counts the rows of the answer.")
	return nil
}

var kindTypes = map[plan.Kind]plan.Type{
	plan.KindBool: plan.Boolean, plan.KindInt: plan.BigInt, plan.KindDouble: plan.Double, plan.KindDecimal: plan.DecimalOf(38, 0),
	plan.KindText: plan.Varchar, plan.KindDate: plan.Date, plan.KindTimestamp: plan.Timestamp,
}

func (t *test) expectCount(n int, note string) {
	t.types, t.rows, t.counts = []plan.Type{plan.BigInt}, []plan.Row{{plan.Int(int64(n))}}, true
	t.notes = append(t.notes, note)
}
