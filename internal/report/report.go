// Package report shows a run: as text, HTML, JUnit XML and Markdown.
package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/internal/campaign/runfolder"
	"github.com/planfuzz/planfuzz/internal/nesting"
	"github.com/planfuzz/planfuzz/oracle"
)

// Report is a run with its case files read.
type Report struct {
	*runfolder.State
	Findings, Notes []*Finding
	// Problem says why the run proves nothing, if it does not.
	Problem string
	// Gaps names the files that could not be read, each with its remedy.
	Gaps   []string
	folder *runfolder.Folder
}

// New reads the case files of a run. One that is gone or damaged is a gap, and no error.
func New(folder *runfolder.Folder, state *runfolder.State) (*Report, error) {
	r := &Report{State: state, folder: folder}
	findings, notes := state.Bugs()
	r.Findings, r.Notes = r.read(findings), r.read(notes)
	rule := state.Config.Rule
	switch {
	case state.Counts.Judged() == 0:
		r.Problem = "the run judged no case"
		if reasons := r.Reasons(); len(reasons) > 0 {
			r.Problem += "; most were " + reasons[0].Name
		}
	case rule != "" && state.RuleCases() == 0:
		r.Problem = fmt.Sprintf("no case fired the rule %s", rule)
	}
	return r, nil
}

// Files names the reports that [Report.WriteFiles] writes.
func Files() []string { return []string{"report.html", "junit.xml", "summary.md"} }

// WriteFiles writes the reports into the run's folder.
func (r *Report) WriteFiles() error {
	for i, render := range []func() ([]byte, error){r.html, r.junit, r.markdown} {
		data, err := render()
		if err == nil {
			err = r.folder.Write(Files()[i], data)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Title names the target.
func (r *Report) Title() string {
	title := r.Config.Target + " " + r.Config.Version
	if r.Core != "" && r.Core != r.Config.Version {
		title += " (" + r.Core + ")"
	}
	return title
}

// Headline sums the run up in a few words.
func (r *Report) Headline() string {
	switch {
	case len(r.Findings) > 0:
		return count(len(r.Findings), "new finding")
	case r.Problem != "":
		return r.Problem
	}
	return "nothing new"
}

// Extent says how much was run.
func (r *Report) Extent() string {
	text := fmt.Sprintf("seed %d, %s in %.0f s", r.Config.Seed, count(r.Counts.Cases, "case"), r.Seconds)
	switch missing := r.MissingShards(); {
	case !r.Merged && r.Config.Shards > 1:
		text += fmt.Sprintf(", shard %d/%d", r.Shards[0], r.Config.Shards)
	case len(missing) > 0:
		names := make([]string, len(missing))
		for i, shard := range missing {
			names[i] = fmt.Sprintf("%d/%d", shard, r.Config.Shards)
		}
		text += ", without shard " + strings.Join(names, " or ")
	case r.Merged:
		text += ", merged from " + count(len(r.Parts), "run")
	}
	if !r.Finished {
		text += ", stopped early"
	}
	return text
}

// Share is a count out of a total.
type Share struct {
	Name     string
	N, Total int
}

// Percent is the share in percent.
func (s Share) Percent() float64 { return 100 * float64(s.N) / float64(max(s.Total, 1)) }

func (s Share) String() string { return fmt.Sprintf("%s %d (%.1f%%)", s.Name, s.N, s.Percent()) }

// Shares says how many cases were judged, empty, inconclusive and unsupported.
func (r *Report) Shares() []Share {
	c := &r.Counts
	return []Share{
		{"judged", c.Judged(), c.Cases},
		{"empty", c.Judged() - c.Nonempty, c.Cases},
		{"inconclusive", c.Verdicts[oracle.Inconclusive], c.Cases},
		{"unsupported", c.Verdicts[oracle.Unsupported], c.Cases},
	}
}

// Faults counts the cases with each faulty verdict.
func (r *Report) Faults() []Share {
	faulty := map[string]int{}
	for verdict, n := range r.Counts.Verdicts {
		if verdict.Faulty() {
			faulty[string(verdict)] = n
		}
	}
	return ranked(faulty, r.Counts.Cases)
}

// Reasons says why cases were not judged, the most common reason first.
func (r *Report) Reasons() []Share { return ranked(r.Counts.Reasons, r.Counts.Cases) }

// Features counts the cases with each feature.
func (r *Report) Features() []Share { return ranked(r.Counts.Features, r.Counts.Cases) }

// Nesting is the share of one kind of pairs that the run covers, and those that it lacks.
type Nesting struct {
	Share
	Missing []string
}

// Nestings is empty for a run that recorded no pairs.
func (r *Report) Nestings() (all []Nesting) {
	add := func(name string, c nesting.Coverage) {
		if c.Nested > 0 {
			all = append(all, Nesting{Share{name, c.Nested, c.Possible}, c.Missing})
		}
	}
	add("functions", r.Counts.Pairs.Functions.Coverage())
	add("operators", r.Counts.Pairs.Operators.Coverage())
	return all
}

// Rules counts the traced cases in which each rule fired.
func (r *Report) Rules() []Share { return ranked(r.Counts.Rules, r.Counts.Traced) }

func ranked(counts map[string]int, total int) (shares []Share) {
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		shares = append(shares, Share{name, counts[name], total})
	}
	slices.SortStableFunc(shares, func(a, b Share) int { return cmp.Compare(b.N, a.N) })
	return shares
}

// Lack is a feature that probes took away.
type Lack struct{ Feature, Reason string }

// Lacks lists the features that probes took away, by name.
func (r *Report) Lacks() (lacks []Lack) {
	for _, feature := range slices.Sorted(maps.Keys(r.Dropped)) {
		lacks = append(lacks, Lack{feature, r.Dropped[feature]})
	}
	return lacks
}

// lacksLine names those features, or is empty.
func (r *Report) lacksLine() string {
	if len(r.Dropped) == 0 {
		return ""
	}
	return "not tested, since probes failed: " + strings.Join(slices.Sorted(maps.Keys(r.Dropped)), ", ")
}

// knownName is a known case's file, with the name that a person gave its bug.
func knownName(k *runfolder.Known) string {
	if k.Bug == "" {
		return k.File
	}
	return k.File + " (" + k.Bug + ")"
}

// knownStatus says what became of a known case.
func knownStatus(k *runfolder.Known) string {
	switch {
	case k.Fixed():
		return "fixed"
	case k.Changed:
		return "changed: it now gives another fault (" + string(k.Verdict) + "), and takes no hits"
	case !k.Verdict.Judged() && k.Hits == 0:
		return string(k.Verdict)
	}
	return count(k.Hits, "hit")
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
