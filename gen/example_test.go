package gen_test

import (
	"fmt"
	"slices"

	"github.com/planfuzz/planfuzz/gen"
	"github.com/planfuzz/planfuzz/plan"
)

func Example() {
	g, err := gen.New(gen.Options{Focus: []plan.Feature{"window"}, Without: []plan.Feature{"volatile"}})
	if err != nil {
		fmt.Println(err)
		return
	}
	c := g.Case(1, 0)
	fmt.Println("valid:", plan.Validate(c) == nil)
	fmt.Println("has a window:", slices.Contains(plan.Features(c), "window"))
	// Output:
	// valid: true
	// has a window: true
}
