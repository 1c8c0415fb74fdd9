package sqltext

import (
	"fmt"
	"slices"
	"sync"

	"github.com/planfuzz/planfuzz/plan"
)

// vocabulary holds every name that a dialect can have or lack.
var vocabulary = sync.OnceValue(func() map[string]bool {
	names := setOf(slices.Concat(refinements, callForms)...)
	for _, f := range plan.AllFeatures() {
		names[string(f.Name)] = true
	}
	for _, f := range plan.Functions() {
		names[string(f.Op)] = true
	}
	for _, a := range plan.Aggregates() {
		names[string(a.Func)] = true
	}
	return names
})

func isAggregate(name string) bool { return plan.AggFunc(name).Info().Func != "" }

// CheckNames returns an error unless each name is that of a feature, a function
// or a construct, and so means something to [Dialect.Without].
func CheckNames(names ...string) error {
	for _, name := range names {
		if !vocabulary()[name] {
			return fmt.Errorf("no feature, function or construct is called %q: docs/dialects.md says what names there are", name)
		}
	}
	return nil
}
