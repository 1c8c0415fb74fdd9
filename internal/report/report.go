// Package report shows a run: as text, HTML, JUnit XML and Markdown.
package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/internal/campaign/runfolder"
	"github.com/planfuzz/planfuzz/internal/report/casetext"
	"github.com/planfuzz/planfuzz/oracle"
)

// Report is a run with its case files read.
type Report struct {
	*runfolder.State
	Findings, Notes []*Finding
	// Problem says why the run proves nothing, if it does not.
	Problem string
	folder  *runfolder.Folder
}

// Finding is a bug with its case file.
type Finding struct {
	*runfolder.Bug
	Case      *corpus.File
	Path, SQL string
	Plans     runfolder.Plans
	// Command replays it.
	Command string
}

// New reads the case files of a run.
func New(folder *runfolder.Folder, state *runfolder.State) (r *Report, err error) {
	r = &Report{State: state, folder: folder}
	findings, notes := state.Bugs()
	if r.Findings, err = r.read(findings); err != nil {
		return nil, err
	}
	if r.Notes, err = r.read(notes); err != nil {
		return nil, err
	}
	switch rule := state.Config.Rule; {
	case state.Counts.Judged() == 0:
		r.Problem = "the run judged no case"
		if reasons := r.Reasons(); len(reasons) > 0 {
			r.Problem += "; most were " + reasons[0].Name
		}
	case rule != "" && state.Counts.Rules[rule] == 0:
		r.Problem = fmt.Sprintf("no case fired the rule %s", rule)
	}
	return r, nil
}

func (r *Report) read(bugs []*runfolder.Bug) (findings []*Finding, err error) {
	for _, b := range bugs {
		f := &Finding{Bug: b, Path: r.folder.Path(b.File())}
		if f.Case, err = corpus.Read(f.Path); err != nil {
			return nil, err
		}
		if f.SQL, err = casetext.SQL(f.Case); err != nil {
			return nil, fmt.Errorf("%s: %w", f.Path, err)
		}
		if f.Plans, err = r.folder.ReadPlans(&b.Entry); err != nil {
			return nil, err
		}
		f.Command = r.command(f)
		findings = append(findings, f)
	}
	return findings, nil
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

// Blame names the guilty switches, and the planted faults if there are any.
func (f *Finding) Blame() string {
	blame := casetext.Blame(f.Signature.Blame)
	if len(f.Signature.Faults) > 0 {
		blame += ", with the fault " + strings.Join(f.Signature.Faults, " + ")
	}
	return blame
}

// Suspects names the mandatory rules that fired, where no switch is to blame.
func (f *Finding) Suspects() string { return strings.Join(f.Case.Suspects, ", ") }

// command returns the command that replays a finding to the verdict and the
// exit status that it had in the run.
func (r *Report) command(f *Finding) string {
	words := []string{"planfuzz", "replay"}
	switch f.Case.Target {
	case "duckdb", "builtin":
	case "duckdb-python", "datafusion", "spark":
		words = append(words, `--python "$PYTHON"`)
	default:
		words = append(words, `--worker "$WORKER"`)
	}
	if r.Config.Executor != "" {
		words = append(words, "--executor", casetext.Shell(r.Config.Executor))
	}
	if r.Config.Strict {
		words = append(words, "--strict")
	}
	path := f.Path
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	return strings.Join(append(words, casetext.Shell(path)), " ")
}

// Title names the target.
func (r *Report) Title() string { return r.Config.Target + " " + r.Config.Version }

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

// Rules counts the traced cases in which each rule fired.
func (r *Report) Rules() []Share { return ranked(r.Counts.Rules, r.Counts.Traced) }

func ranked(counts map[string]int, total int) (shares []Share) {
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		shares = append(shares, Share{name, counts[name], total})
	}
	slices.SortStableFunc(shares, func(a, b Share) int { return cmp.Compare(b.N, a.N) })
	return shares
}

// knownStatus says what became of a known case.
func knownStatus(k *runfolder.Known) string {
	switch {
	case k.Fixed():
		return "fixed"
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
