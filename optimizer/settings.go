package optimizer

import (
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/plan"
)

// ForCase returns o with a case's settings: RULE = true turns a rule on, and
// RULE = false turns it off, unless o enables it.
func (o Options) ForCase(c *plan.Case) Options {
	for name, value := range c.Settings {
		switch {
		case strings.EqualFold(value, "true"):
			o.Enable = append(slices.Clip(o.Enable), name)
		case strings.EqualFold(value, "false") && !slices.Contains(o.Enable, name):
			o.Disable = append(slices.Clip(o.Disable), name)
		}
	}
	return o
}
