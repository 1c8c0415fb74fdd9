package report

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/internal/campaign/runfolder"
	"github.com/planfuzz/planfuzz/internal/engines"
	"github.com/planfuzz/planfuzz/internal/report/casetext"
)

// Finding is a bug with its case file.
type Finding struct {
	*runfolder.Bug
	// Case holds only what the run's state knows, if Missing is set.
	Case      *corpus.File
	Path, SQL string
	Plans     runfolder.Plans
	// Command replays it.
	Command string
	// Missing says why the case file could not be read, and what to do.
	Missing string
}

func (r *Report) read(bugs []*runfolder.Bug) (findings []*Finding) {
	for _, b := range bugs {
		f := &Finding{Bug: b, Path: r.folder.Path(b.File())}
		if err := r.readCase(f); err != nil {
			f.Missing = r.missing(f, err)
			f.Case = &corpus.File{Verdict: b.Signature.Verdict, Blame: b.Signature.Blame, Reason: f.Missing}
			r.Gaps = append(r.Gaps, f.Missing)
		}
		plans, err := r.folder.ReadPlans(&b.Entry)
		if err != nil {
			r.Gaps = append(r.Gaps, err.Error())
		}
		f.Plans = plans
		findings = append(findings, f)
	}
	return findings
}

func (r *Report) readCase(f *Finding) (err error) {
	f.Case, err = corpus.Read(f.Path)
	if err != nil {
		return err
	}
	f.SQL, err = casetext.SQL(f.Case)
	if err != nil {
		return fmt.Errorf("%s: %w", f.Path, err)
	}
	f.Command = r.command(f)
	return nil
}

func (r *Report) missing(f *Finding, err error) string {
	cause := err.Error()
	if errors.Is(err, fs.ErrNotExist) {
		cause = f.Path + " is gone"
	}
	return cause + "; restore it, or find it again by repeating the run with a new --out"
}

// command returns the command that replays a finding to the verdict and the
// exit status that it had in the run.
func (r *Report) command(f *Finding) string {
	words := append([]string{"planfuzz", "replay"}, r.targetFlags(f.Case.Target)...)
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

// targetFlags says what replay must be told, beside the target that the file names.
func (r *Report) targetFlags(name string) []string {
	_, target := engines.Target(name)
	switch {
	case r.Build != "":
		return []string{"--target", casetext.Shell(r.Build)}
	case r.Running:
		return []string{"--dsn", `"$DSN"`}
	case name == "builtin":
		return nil
	case target == nil:
		return []string{"--worker", `"$WORKER"`}
	case target.InPython:
		return []string{"--python", `"$PYTHON"`}
	}
	return nil
}

// Title says in words what is wrong.
func (f *Finding) Title() string {
	if f.Missing != "" {
		return "A finding whose case file cannot be read"
	}
	return casetext.Title(f.Case)
}

// Place is the guilty step, or else where the fault lies. The report filters by it.
func (f *Finding) Place() string { return cmp.Or(f.Case.Step, f.Case.StepBasis, "not known") }

// Blame names the guilty switches, and the planted faults if there are any.
func (f *Finding) Blame() string {
	blame := f.Entry.Blame()
	if len(f.Signature.Faults) > 0 {
		blame += ", with the fault " + strings.Join(f.Signature.Faults, " + ")
	}
	return blame
}

// FailsWith names the functions that each show the fault.
func (f *Finding) FailsWith() string { return strings.Join(f.Case.FailsWith, ", ") }

// Suspects names the mandatory rules that fired, where no switch is to blame.
func (f *Finding) Suspects() string { return strings.Join(f.Case.Suspects, ", ") }

// wholeError returns the error with its stack, if the evidence shows only one line of it.
func (f *Finding) wholeError() string {
	if strings.Contains(strings.TrimSpace(f.Case.Error), "\n") {
		return f.Case.Error
	}
	return ""
}
