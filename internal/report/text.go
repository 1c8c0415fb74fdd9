package report

import (
	"fmt"
	"strings"

	"github.com/planfuzz/planfuzz/internal/campaign/runfolder"
	"github.com/planfuzz/planfuzz/internal/report/casetext"
)

const shownReasons = 3

// Text is the closing summary for a terminal.
func (r *Report) Text() string {
	var b strings.Builder
	for _, f := range r.Findings {
		b.WriteString(f.text())
	}
	if len(r.Notes) > 0 {
		b.WriteString("\nNotes, which fail the run only with --strict:\n")
	}
	for _, f := range r.Notes {
		fmt.Fprintf(&b, "  %s (%s), %s: %s\n    %s\n",
			f.Signature.Verdict, f.Blame(), count(f.Hits, "hit"), f.Path, f.Title())
	}
	b.WriteString(knownText(r.Known))
	if len(r.Gaps) > 0 {
		b.WriteString("\nFiles that could not be read:\n")
	}
	for _, gap := range r.Gaps {
		fmt.Fprintf(&b, "  %s\n", casetext.Printable(gap))
	}
	fmt.Fprintf(&b, "\n%s, %s\n  %s\n", r.Title(), r.Extent(), joinShares(r.Shares()))
	reasons := r.Reasons()
	for _, reason := range reasons[:min(len(reasons), shownReasons)] {
		fmt.Fprintf(&b, "    %d %s\n", reason.N, casetext.Printable(reason.Name))
	}
	if faults := r.Faults(); len(faults) > 0 {
		fmt.Fprintf(&b, "  %s\n", joinShares(faults))
	}
	if len(r.Dropped) > 0 {
		fmt.Fprintf(&b, "  %s\n", casetext.Printable(r.lacksLine()))
	}
	if rule := r.Config.Rule; rule != "" {
		fmt.Fprintf(&b, "  %s fired in %s\n", rule, count(r.RuleCases(), "case"))
	}
	if r.Config.Baseline != "" {
		fmt.Fprintf(&b, "  the baseline, %s, has the fault too in %s\n", r.Config.Baseline, count(r.Counts.Inherited, "case"))
	}
	fmt.Fprintf(&b, "%s; report: %s\n", r.Headline(), r.folder.Path(Files()[0]))
	return b.String()
}

func (f *Finding) text() string {
	var b strings.Builder
	fmt.Fprintf(&b, "\n%s %s, %s\n", f.Signature.Verdict, f.ID, count(f.Hits, "hit"))
	fmt.Fprintf(&b, "  title:    %s\n  blame:    %s\n", f.Title(), casetext.Printable(f.Blame()))
	if f.Missing != "" {
		return b.String()
	}
	if suspects := f.Suspects(); suspects != "" {
		fmt.Fprintf(&b, "  suspects: %s\n", suspects)
	}
	evidence := strings.TrimRight(casetext.Evidence(f.Case), "\n")
	fmt.Fprintf(&b, "\n%s\n\n%s\n", casetext.Indent(f.SQL, "    "), casetext.Indent(evidence, "  "))
	fmt.Fprintf(&b, "  replay:   %s\n", f.Command)
	return b.String()
}

func joinShares(shares []Share) string {
	parts := make([]string, len(shares))
	for i, s := range shares {
		parts[i] = s.String()
	}
	return strings.Join(parts, ", ")
}

// knownText lists the known cases that there is news of, and counts the rest.
func knownText(known []*runfolder.Known) string {
	if len(known) == 0 {
		return ""
	}
	text, quiet := "\nKnown cases:\n", 0
	for _, k := range known {
		if k.Hits == 0 && k.Verdict.Faulty() && !k.Changed {
			quiet++
			continue
		}
		line := fmt.Sprintf("  %s: %s %s", knownName(k), knownStatus(k), k.Issue)
		text += strings.TrimRight(casetext.Printable(line), " ") + "\n"
	}
	if quiet > 0 {
		text += fmt.Sprintf("  still failing, with no hit: %s\n", count(quiet, "case"))
	}
	return text
}
