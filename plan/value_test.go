package plan_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/planfuzz/planfuzz/plan"
)

func TestCompareIsATotalOrderThatKeysFollow(t *testing.T) {
	for _, typ := range sampleTypes {
		values := samples(typ)
		tuples([][]plan.Value{values, values, values}, nil, func(v []plan.Value) {
			a, b, c := v[0], v[1], v[2]
			order := plan.Compare(a, b)
			sameKey := bytes.Equal(plan.AppendKey(nil, a), plan.AppendKey(nil, b))
			switch {
			case order != -plan.Compare(b, a), order <= 0 && plan.Compare(b, c) <= 0 && plan.Compare(a, c) > 0:
				t.Errorf("%s: %v are not ordered", typ, v)
			case sameKey != (order == 0):
				t.Errorf("%s: %s and %s compare as %d, but have the same key: %t", typ, a, b, order, sameKey)
			case typ.Comparable() && typ.Exact() && a.Identical(b) != (typ.Compare(a, b) == 0):
				t.Errorf("%s is exact, but equality and identity differ for %s and %s", typ, a, b)
			}
		})
	}
}

func TestKeysIgnoreWidthButNotBoundaries(t *testing.T) {
	key := func(row ...plan.Value) string { return string(plan.AppendKey(nil, row...)) }
	if key(plan.Int(2)) != key(plan.Decimal(200, 2)) {
		t.Error("2 and 2.00 have different keys")
	}
	if key(plan.Int(2)) == key(plan.Float(2)) || key(plan.Text("ab"), plan.Text("")) == key(plan.Text("a"), plan.Text("b")) {
		t.Error("different rows have one key")
	}
}

func TestValuesSurviveJSON(t *testing.T) {
	values := plan.Row{plan.Text("\xff\x00"), plan.Opaque("1 day"), plan.Float(1e300)}
	for _, typ := range sampleTypes {
		values = append(values, samples(typ)...)
	}
	for _, v := range values {
		var back plan.Value
		data, err := json.Marshal(v)
		if err == nil {
			err = json.Unmarshal(data, &back)
		}
		if err != nil || !back.Identical(v) {
			t.Errorf("%s is saved as %s and read as %s, error %v", v, data, back, err)
		}
	}
}

func TestNestedTypesComeApart(t *testing.T) {
	fields := []plan.Field{{Name: `a" (`, Type: plan.ListOf(pair)}, {Name: "b", Type: plan.DecimalOf(4, 1)}, {Name: "c", Type: plan.NoCase}}
	typ := plan.StructOf(fields...)
	if got := typ.Fields(); !slices.Equal(got, fields) {
		t.Errorf("%s has the fields %v", typ, got)
	}
	if plan.ListOf(pair).Exact() || plan.ListOf(plan.Variant).Comparable() || !typ.Comparable() {
		t.Error("a nested type does not take after its members")
	}
}

func TestColumnSetAgreesWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	// Ids lie on both sides of each boundary between words.
	ids := []plan.ColumnID{1, 63, 64, 127, 128, 191, 192, 1000}
	draw := func() (set plan.ColumnSet, model map[plan.ColumnID]bool) {
		model = map[plan.ColumnID]bool{}
		for range random.IntN(5) {
			id := ids[random.IntN(len(ids))]
			set, model[id] = set.With(id), true
		}
		return set, model
	}
	for range 2000 {
		s, inS := draw()
		u, inU := draw()
		check := func(op string, got plan.ColumnSet, has func(s, u bool) bool) (empty bool) {
			want := slices.DeleteFunc(slices.Clone(ids), func(id plan.ColumnID) bool { return !has(inS[id], inU[id]) })
			held := slices.DeleteFunc(slices.Clone(ids), func(id plan.ColumnID) bool { return !got.Has(id) })
			if all := slices.Collect(got.All()); !slices.Equal(all, want) || !slices.Equal(held, want) || got.Empty() != (len(want) == 0) {
				t.Fatalf("%v %s %v is %v", slices.Sorted(maps.Keys(inS)), op, slices.Sorted(maps.Keys(inU)), all)
			}
			return len(want) == 0
		}
		check("union", s.Union(u), func(s, u bool) bool { return s || u })
		if s.SubsetOf(u) != check("minus", s.Minus(u), func(s, u bool) bool { return s && !u }) ||
			s.Intersects(u) == check("intersect", s.Intersect(u), func(s, u bool) bool { return s && u }) {
			t.Fatalf("SubsetOf or Intersects is wrong for %v and %v", inS, inU)
		}
	}
}
