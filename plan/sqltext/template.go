package sqltext

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// cutPart splits a template at its first {0}, {1}.., and returns that number, or -1.
func cutPart(template string) (before string, part int, after string) {
	for i := 0; i+2 < len(template); i++ {
		digit := template[i+1]
		if template[i] == '{' && digit >= '0' && digit <= '9' && template[i+2] == '}' {
			return template[:i], int(digit - '0'), template[i+3:]
		}
	}
	return template, -1, ""
}

func fill(template string, parts ...string) string {
	before, i, after := cutPart(template)
	if i < 0 {
		return template
	}
	return before + parts[i] + fill(after, parts...)
}

// isCall reports whether a template is one call, or one pair of parentheses.
func isCall(template string) bool {
	name, rest, found := strings.Cut(template, "(")
	if !found || name != "" && !isWords(name, ".") {
		return false
	}
	depth := 1
	for i, c := range rest {
		switch c {
		case '(':
			depth++
		case ')':
			depth--
		}
		if depth == 0 {
			return i == len(rest)-1
		}
	}
	return false
}

// setApart reports whether any expression can stand between these two texts without parentheses.
func setApart(before, after string) bool {
	opened := strings.HasSuffix(before, "(") || strings.HasSuffix(before, ", ") || strings.HasSuffix(before, " FROM ")
	ended := strings.HasPrefix(after, ")") || strings.HasPrefix(after, ",") || strings.HasPrefix(after, " AS ")
	return opened && ended
}

var infix = regexp.MustCompile(`^\{0\} [^ {}]+ \{1\}$`)

// enclosed puts a template in parentheses, unless the printer can tell how tightly it binds.
func enclosed(template string) string {
	if isCall(template) || infix.MatchString(template) {
		return template
	}
	return "(" + template + ")"
}

// checkTemplate wants each part once: a second copy of a volatile argument would be a second draw.
func checkTemplate(template string, parts int) error {
	if strings.TrimSpace(template) == "" || strings.ContainsFunc(template, unicode.IsControl) {
		return fmt.Errorf("%q is not one line of SQL", template)
	}
	uses := make([]int, 10)
	for _, i, rest := cutPart(template); i >= 0; _, i, rest = cutPart(rest) {
		uses[i]++
	}
	for i, n := range uses {
		part := "{" + strconv.Itoa(i) + "}"
		switch {
		case i < parts && n != 1:
			return fmt.Errorf("%q must hold %s exactly once", template, part)
		case i >= parts && n > 0:
			return fmt.Errorf("%q cannot hold %s", template, part)
		}
	}
	return nil
}

// countParts returns how many parts a template takes.
func countParts(template string) (n int) {
	for _, i, rest := cutPart(template); i >= 0; _, i, rest = cutPart(rest) {
		n = max(n, i+1)
	}
	return n
}
