package step

import (
	"slices"
	"strings"
	"unicode"

	"github.com/aymanbagabas/go-udiff"

	"github.com/planfuzz/planfuzz/engine"
)

// Diff returns the hunks of a unified diff of two plans.
func Diff(before, after string) string {
	ended := func(text string) string { return strings.TrimRight(text, "\n") + "\n" }
	lines := strings.SplitAfter(udiff.Unified("", "", ended(before), ended(after)), "\n")
	return strings.Join(lines[min(2, len(lines)):], "") // without the two file names
}

// Change returns the [Diff] of the plan before and after a step, which is not the first.
func Change(steps []engine.Step, at int) string { return Diff(steps[at-1].Plan, steps[at].Plan) }

// Among returns the place of the guilty step in another listing of the case's steps, or -1.
// If its rule took several steps there, it is the one whose change is nearest.
func (r Result) Among(steps []engine.Step) int {
	best, least := -1, 0
	for at := 1; at < len(steps); at++ {
		if steps[at].Rule != r.Rule {
			continue
		}
		distance := len(without(changedLines(r.Diff), changedLines(Change(steps, at))))
		if best < 0 || distance < least {
			best, least = at, distance
		}
	}
	return best
}

func changedLines(diff string) (lines []string) {
	for line := range strings.Lines(diff) {
		if line[0] == '+' || line[0] == '-' {
			lines = append(lines, line[:1]+strings.TrimSpace(line[1:]))
		}
	}
	return lines
}

// shape is a step's change without names and expressions, so that those of two queries can be compared.
type shape struct {
	// operators lists the operators that the step removed, added or rewrote.
	operators string
	// places lists the pairs of consecutive operators that it parted or joined.
	places string
}

func shapeOf(steps []engine.Step, at int) shape {
	before, after := linesOf(steps[at-1].Plan), linesOf(steps[at].Plan)
	changed := slices.Concat(signed("-", heads(without(before, after))), signed("+", heads(without(after, before))))
	before, after = pairs(heads(before)), pairs(heads(after))
	moved := slices.Concat(signed("-", without(before, after)), signed("+", without(after, before)))
	return shape{operators: strings.Join(changed, " "), places: strings.Join(moved, " ")}
}

// linesOf drops indentation and the strokes that draw a tree.
func linesOf(text string) (lines []string) {
	for line := range strings.Lines(text) {
		line = strings.TrimLeftFunc(strings.TrimSpace(line), func(r rune) bool { return !unicode.IsLetter(r) })
		if line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// heads returns the first word of each line, which names its operator.
func heads(lines []string) (words []string) {
	for _, line := range lines {
		end := strings.IndexFunc(line+" ", func(r rune) bool { return !unicode.IsLetter(r) && r != '_' })
		words = append(words, line[:end])
	}
	return words
}

func pairs(words []string) (joined []string) {
	for i := 1; i < len(words); i++ {
		joined = append(joined, words[i-1]+"/"+words[i])
	}
	return joined
}

// without returns the bag a less the bag b.
func without(a, b []string) (rest []string) {
	counts := map[string]int{}
	for _, item := range b {
		counts[item]++
	}
	for _, item := range a {
		counts[item]--
		if counts[item] < 0 {
			rest = append(rest, item)
		}
	}
	return rest
}

// signed returns the distinct items in order, each after a sign.
func signed(sign string, items []string) (set []string) {
	for _, item := range slices.Compact(slices.Sorted(slices.Values(items))) {
		set = append(set, sign+item)
	}
	return set
}
