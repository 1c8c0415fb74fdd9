package report

import (
	"bytes"
	"fmt"
	"net/url"
	"strings"
	"unicode"

	"github.com/planfuzz/planfuzz/internal/report/casetext"
)

// maxMarkdown stays under the 1 MiB that GitHub takes for a job summary.
const maxMarkdown = 900 << 10

func (r *Report) markdown() ([]byte, error) {
	var b bytes.Buffer
	fmt.Fprintf(&b, "## planfuzz on %s: %s\n\n%s: %s.\n", escape(r.Title()), escape(r.Headline()), escape(r.Extent()), joinShares(r.Shares()))
	if len(r.Known) > 0 {
		b.WriteString("\n| Known case | Status | Issue |\n|---|---|---|\n")
	}
	for _, k := range r.Known {
		issue := escape(k.Issue)
		if link := webLink(k.Issue); link != "" {
			issue = "<" + strings.NewReplacer("<", "%3C", ">", "%3E", "|", "%7C", " ", "%20").Replace(link) + ">"
		}
		fmt.Fprintf(&b, "| %s | %s | %s |\n", escape(k.File), knownStatus(k), issue)
	}
	for i, f := range r.Findings {
		section := fmt.Sprintf("\n### %s %s: %s\n\n%s\n\n%s\n%s\n%s", f.Signature.Verdict, f.ID, escape(f.Blame()), count(f.Hits, "hit"),
			casetext.Fence("sql", f.SQL), casetext.Fence("text", casetext.Evidence(f.Case)), casetext.Fence("sh", f.Command))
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
