package corpus

import (
	"regexp"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/internal/engines/profile"

	"github.com/planfuzz/planfuzz/oracle"
)

var markup = regexp.MustCompile("[\\\\`*\\[\\]<>&#|~@$]|\\b_|_\\b")

// prose keeps text on one line, and from being read as Markdown.
func prose(text string) string { return markup.ReplaceAllString(escape(text, ""), `\$0`) }

// fenced returns a code block that nothing in the text can close.
func fenced(language, text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + language + "\n" + strings.TrimRight(text, "\n") + "\n" + fence
}

func capitalized(text string) string {
	if text == "" || text[0] < 'a' || text[0] > 'z' {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

func (f *File) markdown() (string, error) {
	sql, err := f.SQL()
	if err != nil {
		return "", err
	}
	blocks := []string{"# " + prose(f.title())}
	if f.Reason != "" {
		blocks = append(blocks, "What is wrong: "+prose(strings.TrimSuffix(f.Reason, "."))+".")
	}
	blocks = append(blocks, "## To reproduce", fenced("sql", sql))
	if f.CutShort {
		blocks = append(blocks, "Shrinking was cut short, so a smaller case may show the same fault.")
	}
	if f.Case != nil {
		for _, a := range f.answers() {
			blocks = append(blocks, "## "+capitalized(a.title)+": "+a.summary)
			if len(a.rows) > 0 {
				blocks = append(blocks, fenced("text", strings.Join(rowLines(a.rows), "\n")))
			}
		}
	}
	if f.Error != "" {
		blocks = append(blocks, "## Error", fenced("text", f.Error))
	}
	blocks = slices.Concat(blocks, f.stepBlocks(), f.needsBlocks(), f.checkBlocks())
	var facts []string
	for _, fact := range []struct {
		label string
		names []string
	}{
		{"The fault shows with only these switched on", f.Blame}, {"Mandatory rules that fired", f.Suspects},
		{"The query fails with each of these functions in its call", f.FailsWith},
		{"Guards made to pass", f.Faults}, {"Rules turned on", f.Enable}, {"Rules turned off", f.Disable},
	} {
		if len(fact.names) > 0 {
			facts = append(facts, "- "+fact.label+": "+prose(strings.Join(fact.names, ", ")))
		}
	}
	if f.Baseline != "" {
		facts = append(facts, "- Baseline: "+prose(f.Baseline))
	}
	if f.Issue != "" {
		facts = append(facts, "- Tracked at: "+prose(f.Issue))
	}
	if len(facts) > 0 {
		blocks = append(blocks, "## Details", strings.Join(facts, "\n"))
	}
	return strings.Join(append(blocks, prose(f.origin())), "\n\n") + "\n", nil
}

// stepBlocks says what is known of the step that broke the plan.
func (f *File) stepBlocks() []string {
	var known string
	switch {
	case f.Step != "" && f.StepBasis == "proved":
		known = "Proved: the fault first shows after " + prose(f.Step) + ". It may only expose an earlier step's damage."
	case f.Step != "":
		known = "Suspected, but not proved: " + prose(f.Step) + "."
	case f.StepBasis != "":
		known = "None: the fault lies " + prose(f.StepBasis) + "."
	default:
		return nil
	}
	blocks := []string{"## The step that broke the plan", known}
	if f.StepDiff != "" {
		blocks = append(blocks, fenced("diff", f.StepDiff))
	}
	return blocks
}

func (f *File) needsBlocks() []string {
	if len(f.Needs) == 0 {
		return nil
	}
	var items []string
	for _, need := range f.Needs {
		items = append(items, "- "+prose(need))
	}
	return []string{"## What it needs", "The case passes without any one of these:", strings.Join(items, "\n")}
}

// checkBlocks shows how to see a fault that one run may not show.
func (f *File) checkBlocks() []string {
	d, err := f.dialect()
	if err != nil || !f.Open && f.Verdict != oracle.WrongDistribution {
		return nil
	}
	// The script is for a shell, so its files stay where they are.
	suite := profile.Suite{Dialect: d.Name()}
	if released := releasedSuite(d.Name()); released != nil {
		suite.TemporaryViews, suite.ReadsFloats = released.TemporaryViews, released.ReadsFloats
	}
	t, err := f.test(&suite)
	if err != nil || len(t.notes) == 0 {
		return nil // The report stands without it.
	}
	return []string{"## A check with one right result",
		"In an empty database, this script must return " + t.rows[0][0].String() + ". " + strings.Join(t.notes, " "),
		fenced("sql", t.String())}
}
