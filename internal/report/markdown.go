package report

import (
	"bytes"
	"fmt"
	"net/url"
	"strings"
	"unicode"

	"github.com/planfuzz/planfuzz/internal/campaign/runfolder"
	"github.com/planfuzz/planfuzz/internal/report/casetext"
)

// maxMarkdown stays under the 1 MiB that GitHub takes for a job summary.
const maxMarkdown = 900 << 10

func (r *Report) markdown() ([]byte, error) {
	var b bytes.Buffer
	fmt.Fprintf(&b, "## planfuzz on %s: %s\n\n", escape(r.Title()), escape(r.Headline()))
	fmt.Fprintf(&b, "%s: %s.\n", escape(r.Extent()), joinShares(r.Shares()))
	if len(r.Dropped) > 0 {
		fmt.Fprintf(&b, "\nFeatures %s.\n", escape(r.lacksLine()))
	}
	for _, gap := range r.Gaps {
		fmt.Fprintf(&b, "\nWarning: %s.\n", escape(gap))
	}
	b.WriteString(findingsTable(r.Findings) + knownTable(r.Known))
	for i, f := range r.Findings {
		section := f.markdown()
		if b.Len()+len(section) > maxMarkdown {
			fmt.Fprintf(&b, "\nreport.html has %s more.\n", count(len(r.Findings)-i, "finding"))
			break
		}
		b.WriteString(section)
	}
	if len(r.Notes) > 0 {
		fmt.Fprintf(&b, "\nreport.html also has %s, which did not fail the run.\n", count(len(r.Notes), "note"))
	}
	return b.Bytes(), nil
}

func findingsTable(findings []*Finding) string {
	if len(findings) == 0 {
		return ""
	}
	var b strings.Builder
	b.WriteString("\n| Finding | Title | Verdict | Step | Hits |\n|---|---|---|---|---|\n")
	for _, f := range findings {
		step := escape(casetext.Step(f.Case))
		fmt.Fprintf(&b, "| %s | %s | %s | %s | %d |\n", f.ID, escape(f.Title()), f.Signature.Verdict, step, f.Hits)
	}
	return b.String()
}

func knownTable(known []*runfolder.Known) string {
	if len(known) == 0 {
		return ""
	}
	var b strings.Builder
	b.WriteString("\n| Known case | Status | Issue |\n|---|---|---|\n")
	for _, k := range known {
		issue := escape(k.Issue)
		if link := webLink(k.Issue); link != "" {
			issue = "<" + strings.NewReplacer("<", "%3C", ">", "%3E", "|", "%7C", " ", "%20").Replace(link) + ">"
		}
		fmt.Fprintf(&b, "| %s | %s | %s |\n", escape(knownName(k)), knownStatus(k), issue)
	}
	return b.String()
}

func (f *Finding) markdown() string {
	var b strings.Builder
	fmt.Fprintf(&b, "\n### %s\n\n", escape(f.Title()))
	fmt.Fprintf(&b, "%s %s, %s. Blame: %s.\n", f.Signature.Verdict, f.ID, count(f.Hits, "hit"), escape(f.Blame()))
	if f.Missing != "" {
		return b.String()
	}
	for _, block := range []struct{ language, text string }{
		{"sql", f.SQL},
		{"text", casetext.Evidence(f.Case)},
		{"diff", f.Case.StepDiff},
		{"text", f.wholeError()},
		{"sh", f.Command},
	} {
		if block.text != "" {
			b.WriteString("\n" + casetext.Fence(block.language, block.text))
		}
	}
	return b.String()
}

// escape keeps text from being read as Markdown or HTML.
func escape(text string) string {
	var b strings.Builder
	runes := []rune(casetext.Printable(text))
	for i, r := range runes {
		inWord := i > 0 && i+1 < len(runes) && unicode.IsLetter(runes[i-1]) && unicode.IsLetter(runes[i+1])
		switch {
		case r == '<':
			b.WriteString("&lt;")
		case strings.ContainsRune("\\`*[]>&|~$#!", r), r == '_' && !inWord:
			b.WriteString(`\` + string(r))
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

// webLink returns the address if it is a web address, and else nothing.
func webLink(address string) string {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return ""
	}
	return u.String()
}
