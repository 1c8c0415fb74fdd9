package suite

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/planfuzz/planfuzz/internal/engines/postgres/pgtest"
	"github.com/planfuzz/planfuzz/internal/engines/testfile"
	"github.com/planfuzz/planfuzz/plan"
)

func TestRegressTakesTheFiles(t *testing.T) {
	null, one := plan.Null(), plan.Int(1)
	passing := []testfile.Test{
		{Name: "no_rows", Query: "SELECT 1 WHERE false", Types: []plan.Type{plan.Integer}},
		{Name: "fails", Query: "SELECT 1 / length('') -- $query$", Fails: true},
		{
			Name: "script", Statements: []string{"BEGIN", "CREATE TABLE t (\n\n  a text /* a\n\nb */\n)", "SELECT 'noise'"},
			Query: "INSERT INTO t VALUES ('\n\n') RETURNING a;\nSELECT length(a) - 1 FROM t",
			Types: []plan.Type{plan.Integer}, Rows: []plan.Row{{one}},
		},
		{
			Name: "prepared", Statements: []string{"PREPARE p(int) AS VALUES (NULL), ($1)", "EXECUTE p(2)"}, Query: "EXECUTE p(1)",
			Types: []plan.Type{plan.Integer}, Rows: []plan.Row{{null}, {one}},
		},
		{
			Name:  "sorted",
			Query: `VALUES ('é', true, DATE '2020-01-02'), (NULL, NULL, NULL), ('Z', false, NULL), ('', true, NULL)`,
			Types: []plan.Type{plan.Varchar, plan.Boolean, plan.Date},
			Rows: []plan.Row{
				{null, null, null}, {plan.Text("é"), plan.Bool(true), plan.Days(18263)},
				{plan.Text(""), plan.Bool(true), null}, {plan.Text("Z"), plan.Bool(false), null},
			},
		},
		{
			Name:  "numbers",
			Query: `VALUES (1 / 512::float8, 10.500), ('NaN', 100), ('-0', NULL), ('-Infinity', -0.5), (1 / 3::float8, 0)`,
			Types: []plan.Type{plan.Double, plan.DecimalOf(9, 2)}, Ordered: true,
			Rows: []plan.Row{
				{plan.Float(1.0 / 512), plan.Decimal(1050, 2)}, {plan.Float(math.NaN()), plan.Decimal(10000, 2)},
				{plan.Float(math.Copysign(0, -1)), null}, {plan.Float(math.Inf(-1)), plan.Decimal(-50, 2)},
				{plan.Float(1.0 / 3), plan.Decimal(0, 2)},
			},
		},
	}
	failing := []testfile.Test{
		{Name: "wrong_row", Query: "SELECT 2", Types: []plan.Type{plan.Integer}, Rows: []plan.Row{{one}}},
		{Name: "lost_error", Query: "SELECT 1", Fails: true},
	}
	s := pgtest.Start(t, pgtest.Prefix(t))
	before := s.Contents()
	for want, tests := range map[bool][]testfile.Test{true: passing, false: failing} {
		for _, test := range tests {
			dir := t.TempDir()
			for name, text := range Format().Tree(&test) {
				path := filepath.Join(dir, name)
				if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
					t.Fatal(err)
				}
			}
			if passed, diffs := s.Regress(dir, test.Name); passed != want {
				t.Errorf("%s: passed is %v\n%s", test.Name, passed, diffs)
			}
		}
	}
	if after := s.Contents(); after != before {
		t.Errorf("the tests left %s", after)
	}
}
