package optimizer

import (
	"fmt"
	"slices"
	"strings"
)

// Options adjusts one run of the optimizer. The zero value runs the default rules.
type Options struct {
	// Enable and Disable name rules. Disable wins.
	Enable, Disable []string
	// Faults names guards, as RULE/GUARD, that always pass.
	Faults []string
	// Trace fills [Result.Steps] and [Result.Holds].
	Trace bool
}

// Check reports a name in o that the batches do not have. [Optimize] ignores
// such names, so call this once on options that come from a user.
func (o Options) Check(batches []Batch) error {
	for _, name := range slices.Concat(o.Enable, o.Disable) {
		if findRule(batches, name) == nil {
			return unknownRule(batches, name)
		}
	}
	for _, fault := range o.Faults {
		name, guard, ok := strings.Cut(fault, "/")
		if !ok {
			return fmt.Errorf("fault %q is not of the form RULE/GUARD", fault)
		}
		rule := findRule(batches, name)
		if rule == nil {
			return unknownRule(batches, name)
		}
		if rule.guard(guard) == nil {
			return fmt.Errorf("rule %s has no guard %q; it has %s", name, guard,
				listNames(rule.Guards, func(g Guard) string { return g.Name }))
		}
	}
	return nil
}

func unknownRule(batches []Batch, name string) error {
	return fmt.Errorf("unknown rule %q; the rules are %s", name, listNames(Rules(batches), func(r Rule) string { return r.Name }))
}

func listNames[T any](items []T, name func(T) string) string {
	if len(items) == 0 {
		return "none"
	}
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	return strings.Join(names, ", ")
}

func (o *Options) enabled(r *Rule) bool {
	return (!r.OffByDefault || slices.Contains(o.Enable, r.Name)) && !slices.Contains(o.Disable, r.Name)
}

// names reports whether path is rule/guard, without building that string.
func names(path, rule, guard string) bool {
	return len(path) == len(rule)+1+len(guard) && path[len(rule)] == '/' &&
		strings.HasPrefix(path, rule) && strings.HasSuffix(path, guard)
}
