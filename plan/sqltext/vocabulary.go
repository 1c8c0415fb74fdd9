package sqltext

import (
	"fmt"
	"maps"
	"strings"
	"sync"

	"github.com/planfuzz/planfuzz/plan"
)

// vocabulary holds every name that a dialect can have or lack.
var vocabulary = sync.OnceValue(func() map[string]bool {
	names := setOf(refinements...)
	for _, f := range plan.AllFeatures() {
		names[string(f.Name)] = true
	}
	for _, f := range plan.Functions() {
		names[string(f.Op)] = true
	}
	maps.Copy(names, aggregateNames())
	return names
})

func aggregateNames() map[string]bool { return setOf(strings.Fields(coreAggregates)...) }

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
