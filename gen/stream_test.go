package gen_test

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/prop"

	"github.com/planfuzz/planfuzz/gen"
	"github.com/planfuzz/planfuzz/plan"
)

func FuzzFromBytes(f *testing.F) {
	f.Add([]byte{})
	for b := 0; b < 256; b += 15 { // one choice over and over must not recurse without end
		f.Add(bytes.Repeat([]byte{byte(b)}, 5000))
	}
	g := generator(f, gen.Options{})
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := check(g.FromBytes(data)); err != nil {
			t.Fatal(err)
		}
	})
}

func TestFromBytes(t *testing.T) {
	g, again := generator(t, gen.Options{}), generator(t, gen.Options{})
	source := rand.NewChaCha8([32]byte{})
	plans := map[string]bool{}
	const n = 600
	for size := range n {
		data := make([]byte, size)
		if _, err := source.Read(data); err != nil {
			t.Fatal(err)
		}
		c := g.FromBytes(data)
		if err := check(c); err != nil {
			t.Fatalf("%x: %v", data, err)
		}
		if !bytes.Equal(encode(t, c), encode(t, again.FromBytes(data))) {
			t.Fatalf("%x gives two cases", data)
		}
		plans[plan.Format(c.Query)] = true
	}
	if len(plans) < n*9/10 {
		t.Errorf("%d inputs give only %d plans", n, len(plans))
	}
	if operators, _ := g.FromBytes(nil).Size(); operators > 2 {
		t.Errorf("no bytes give %d operators, want the simplest query", operators)
	}
}

func TestGopter(t *testing.T) {
	cases := generator(t, gen.Options{}).Cases()
	valid := prop.ForAll(func(c *plan.Case) bool { return check(c) == nil }, cases)
	if result := valid.Check(gopter.DefaultTestParametersWithSeed(1)); !result.Passed() {
		t.Errorf("an invalid case: %v", result.Args)
	}

	noLimit := prop.ForAll(func(c *plan.Case) bool { return !has("limit")(c) }, cases)
	result := noLimit.Check(gopter.DefaultTestParametersWithSeed(1))
	if result.Passed() {
		t.Fatal("no case has a limit")
	}
	small := result.Args[0].Arg.(*plan.Case)
	if operators, rows := small.Size(); operators != 2 || rows != 0 {
		t.Errorf("shrunk to %d operators and %d rows, want a limit over an empty leaf:\n%s", operators, rows, plan.Format(small.Query))
	}
}
