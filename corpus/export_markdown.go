package corpus

import (
	"regexp"
	"strings"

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
	blocks := []string{"# " + prose(capitalized(f.title()))}
	if f.Reason != "" {
		blocks = append(blocks, "What is wrong: "+prose(strings.TrimSuffix(f.Reason, "."))+".")
	}
	blocks = append(blocks, "## To reproduce", fenced("sql", sql))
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
	blocks = append(blocks, f.checkBlocks()...)
	var facts []string
	for _, fact := range []struct {
		label string
		names []string
	}{
		{"The fault shows with only these switched on", f.Blame}, {"Mandatory rules that fired", f.Suspects},
		{"Guards made to pass", f.Faults}, {"Rules turned on", f.Enable}, {"Rules turned off", f.Disable},
	} {
		if len(fact.names) > 0 {
			facts = append(facts, "- "+fact.label+": "+prose(strings.Join(fact.names, ", ")))
		}
	}
	if f.Issue != "" {
		facts = append(facts, "- Tracked at: "+prose(f.Issue))
	}
	if len(facts) > 0 {
		blocks = append(blocks, "## Details", strings.Join(facts, "\n"))
	}
	return strings.Join(append(blocks, "Found by planfuzz."), "\n\n") + "\n", nil
}

// checkBlocks shows how to see a fault that one run may not show.
func (f *File) checkBlocks() []string {
	d, err := f.dialect()
	if err != nil || !f.Open && f.Verdict != oracle.WrongDistribution {
		return nil
	}
	t, err := f.test(d)
	if err != nil || !t.counts {
		return nil // The report stands without it.
	}
	return []string{"## A check with one right result",
		"In an empty database, this script must return " + t.rows[0][0].String() + ". " + strings.Join(t.notes[1:], " "),
		fenced("sql", t.String())}
}
