package sqltext

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/internal/engines/trait"
	"github.com/planfuzz/planfuzz/plan"
)

func TestDocsListEachKeyAndName(t *testing.T) {
	page, err := os.ReadFile("../../docs/dialects.md")
	if err != nil {
		t.Fatal(err)
	}
	names := slices.Concat(slices.Collect(maps.Keys(core().keys())), slices.Collect(maps.Keys(builtIn)))
	for _, f := range plan.Functions() {
		names = append(names, string(f.Op))
	}
	for _, a := range plan.Aggregates() {
		names = append(names, string(a.Func))
	}
	for _, name := range trait.All() {
		names = append(names, string(name))
	}
	for _, name := range names {
		if !strings.Contains(string(page), "`"+name+"`") {
			t.Errorf("docs/dialects.md does not list %s", name)
		}
	}
	_, example, _ := strings.Cut(string(page), ` "dialect": {`)
	example, _, _ = strings.Cut(example, "}\n```")
	if _, err := builtIn["standard"]().With("{" + example); err != nil {
		t.Error(err)
	}
}

// A misspelt name would silently mean nothing, and one left out of refinements could not be lacked.
func TestDialectsUseKnownNames(t *testing.T) {
	for name, dialect := range builtIn {
		if err := CheckNames(slices.Collect(maps.Keys(dialect().has))...); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	source, err := os.ReadFile("construct.go")
	if err != nil {
		t.Fatal(err)
	}
	_, optional, _ := strings.Cut(string(source), "// Values that engines")
	if declared := regexp.MustCompile(`construct = "`).FindAllString(optional, -1); len(declared) != len(refinements)+len(callForms) {
		t.Errorf("construct.go declares %d constructs, and lists %d", len(declared), len(refinements)+len(callForms))
	}
}

// The default dialect prints the cases of planfuzz's own rules, which may hold anything.
func TestTheDefaultDialectHasEveryFeatureAndFunction(t *testing.T) {
	for name := range Default().lacks {
		if !slices.Contains(refinements, construct(name)) && name != "sort_order" { // which those rules never get
			t.Errorf("the default dialect lacks %s: add it there, or to core.go", name)
		}
	}
}
