package judge

import (
	"fmt"
	"strings"
)

// FindRule takes a rule's name with or without its dotted prefix.
func FindRule(name string, rules []string) (string, error) {
	for _, rule := range rules {
		if rule == name || strings.HasSuffix(rule, "."+name) || strings.HasSuffix(name, "."+rule) {
			return rule, nil
		}
	}
	return "", fmt.Errorf("the target has no rule %q; `planfuzz list rules` with the same --target lists them", name)
}
