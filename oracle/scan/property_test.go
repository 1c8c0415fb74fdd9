package scan

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"

	"github.com/planfuzz/planfuzz/plan"
)

// forAll checks a property on streams of choices.
func forAll(t *testing.T, holds func(r *rand.Rand) bool) {
	params := gopter.DefaultTestParametersWithSeed(1)
	params.MinSuccessfulTests = 400
	properties := gopter.NewProperties(params)
	properties.Property(t.Name(), prop.ForAllNoShrink(func(seed uint64) bool { return holds(rand.New(rand.NewPCG(seed, 0))) }, gen.UInt64()))
	properties.TestingRun(t)
}

func sameValues(t *testing.T, what string, got, want []plan.Value) bool {
	t.Helper()
	same := slices.EqualFunc(got, want, plan.Value.Identical)
	if !same {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
	return same
}

func column(rows []plan.Row, f func(plan.Value) plan.Value) []plan.Value {
	var values []plan.Value
	for _, row := range rows {
		values = append(values, f(row[0]))
	}
	return values
}

func TestEveryValueSurvivesParquet(t *testing.T) {
	store := new(Store)
	forAll(t, func(r *rand.Rand) bool {
		table := randomTable(t, r, pick(r, slices.Concat(scalarTypes, nestedTypes)...))
		got, _ := read(t, store, scanOf(table, firstColumn(table), nil))
		return sameValues(t, string(table.Columns[0].Type), got, column(table.Rows, func(v plan.Value) plan.Value { return v }))
	})
}

func TestACutVariantHasExactlyItsMembers(t *testing.T) {
	forAll(t, func(r *rand.Rand) bool {
		table := randomTable(t, r, plan.Variant)
		if r.IntN(3) == 0 {
			table.Files = nil
		}
		members := pick(r, []string{"p"}, []string{"q"}, []string{"r", "q"}, []string{"absent"})
		store := new(Store)
		cut, some := read(t, store, scanOf(table, firstColumn(table, members...), nil))
		_, all := read(t, store, scanOf(table, firstColumn(table), nil))
		for _, name := range memberNames {
			var got []plan.Value
			for _, v := range cut {
				got = append(got, v.Unwrap().Member(name))
			}
			want := column(table.Rows, func(v plan.Value) plan.Value {
				if slices.Contains(members, name) {
					return v.Unwrap().Member(name)
				}
				return plan.Null()
			})
			if !sameValues(t, name, got, want) {
				return false
			}
		}
		return some.VariantBytes <= all.VariantBytes
	})
}

// randomLeaf returns a table, one of its leaves, and that leaf's value for a value of column c.
func randomLeaf(t *testing.T, r *rand.Rand) (*plan.Table, []string, func(plan.Value) plan.Value) {
	table := randomTable(t, r, pick(r, pick(r, scalarTypes...), outerType, plan.Variant))
	for table.Columns[0].Type == plan.Variant && len(table.Files[0].Shredded) == 0 {
		table = randomTable(t, r, plan.Variant)
	}
	switch table.Columns[0].Type {
	case outerType:
		name := pick(r, "x", "y")
		return table, []string{"c", "in", name}, func(v plan.Value) plan.Value { return v.Member("in").Member(name) }
	case plan.Variant:
		s := table.Files[0].Shredded[0]
		typed, _ := s.Leaves()
		return table, typed, func(v plan.Value) plan.Value {
			if v = v.Unwrap().Member(s.Member); s.Fits(v) {
				return v
			}
			return plan.Null()
		}
	}
	return table, []string{"c"}, func(v plan.Value) plan.Value { return v }
}

func TestTheFooterDescribesEachRowGroup(t *testing.T) {
	forAll(t, func(r *rand.Rand) bool {
		table, path, leafValue := randomLeaf(t, r)
		f, err := new(Store).open(table, 0)
		if err != nil {
			t.Fatal(err)
		}
		rows := table.Rows
		for group, size := range f.groupSizes {
			values := slices.DeleteFunc(column(rows[:size], leafValue), plan.Value.IsNull)
			want := map[plan.Statistic]plan.Value{plan.RowCount: plan.Int(int64(size)), plan.NullCount: plan.Int(int64(size - len(values)))}
			values = slices.DeleteFunc(values, func(v plan.Value) bool { return v.Kind() == plan.KindDouble && math.IsNaN(v.Float()) })
			if len(values) > 0 {
				want[plan.MinValue], want[plan.MaxValue] = slices.MinFunc(values, plan.Compare), slices.MaxFunc(values, plan.Compare)
			}
			for _, stat := range []plan.Statistic{plan.RowCount, plan.NullCount, plan.MinValue, plan.MaxValue} {
				got, err := f.statistic(group, plan.Stored{Path: path, Stat: stat})
				if err != nil || plan.Compare(got, want[stat]) != 0 {
					t.Errorf("%s of %v in %v: got %v, %v; want %v", stat, path, column(rows[:size], leafValue), got, err, want[stat])
					return false
				}
			}
			rows = rows[size:]
		}
		return len(rows) == 0
	})
}
