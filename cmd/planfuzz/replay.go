package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/planfuzz/planfuzz/internal/replay"
	"github.com/planfuzz/planfuzz/internal/report/casetext"
	"github.com/planfuzz/planfuzz/internal/target"
	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/plan"
)

// replayed is one result in `replay --json`.
type replayed struct {
	File      string         `json:"file"`
	Line      int            `json:"line,omitempty"`
	Target    string         `json:"target"`
	Version   string         `json:"version"`
	Verdict   oracle.Verdict `json:"verdict"`
	Blame     []string       `json:"blame"`
	Suspects  []string       `json:"suspects,omitempty"`
	Reason    string         `json:"reason,omitempty"`
	Error     string         `json:"error,omitempty"`
	Fails     bool           `json:"fails"`
	Known     string         `json:"known,omitempty"`
	Fixed     bool           `json:"fixed,omitempty"`
	Inherited bool           `json:"inherited,omitempty"`
	Changed   bool           `json:"changed,omitempty"`
	Reference string         `json:"reference"`
	Step      string         `json:"step"`
	StepBasis string         `json:"step_basis"`
	Needs     []string       `json:"needs"`
	Minimal   bool           `json:"minimal"`
	Nearest   string         `json:"nearest"`
	Expected  [][]any        `json:"expected"`
	Actual    [][]any        `json:"actual"`
}

type unreadable struct {
	File  string `json:"file"`
	Error string `json:"error"`
}

// skipped is a kind of directive in a test file that was not followed.
type skipped struct {
	File      string `json:"file"`
	Directive string `json:"directive"`
	Count     int    `json:"count"`
}

func replayCommand() *cobra.Command {
	var f targetFlags
	var known []string
	cmd := &cobra.Command{
		Use:   "replay PATH...",
		Short: "Judge case files, SQL scripts and test files, and blame those that fail",
		Long:  "Judge case files, SQL scripts, pasted reports, and .test and .slt files,\nand blame those that fail. A PATH is a file, a folder, or - for standard input.",
		Args:  takes("one or more files or folders", 1, -1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			r, err := f.replayer(cmd)
			if err != nil {
				return err
			}
			defer r.Close()
			r.KnownFolders = known
			return replayAll(cmd, r, paths, f.json)
		},
	}
	cmd.Flags().StringArrayVar(&known, "known", nil, "a `DIR` of case files of open bugs, which do not fail the replay")
	cmd.Flags().StringVar(&f.Baseline, "baseline", "", "a second `BUILD`, an interpreter or worker:CMD; faults that it has too do not fail the replay")
	f.add(cmd, "the one that the file names, or "+target.Default())
	return cmd
}

func (f *targetFlags) replayer(cmd *cobra.Command) (*replay.Replayer, error) {
	spec, err := f.parse()
	return &replay.Replayer{Loader: replay.Loader{Stdin: cmd.InOrStdin()}, Flags: spec, Strict: f.strict}, err
}

func replayAll(cmd *cobra.Command, r *replay.Replayer, paths []string, json bool) error {
	results, bad, passedOver := []replayed{}, []unreadable{}, []skipped{}
	refuse := func(path string, err error) {
		complain(cmd.ErrOrStderr(), err)
		bad = append(bad, unreadable{path, err.Error()})
	}
	var files []string
	for _, path := range paths {
		found, err := replay.Expand(path)
		if err == nil && len(found) == 0 {
			err = fmt.Errorf("%s holds no case files", path)
		}
		if files = append(files, found...); err != nil {
			refuse(path, err)
		}
	}
	failures, unjudged := 0, 0
	// stopped is why the files were not all judged. The results so far are still shown.
	var stopped error
	for _, path := range files {
		judged, err := r.Judge(cmd.Context(), path)
		if _, ok := errors.AsType[replay.BadInput](err); ok && cmd.Context().Err() == nil {
			refuse(path, err)
			continue
		}
		stopped = err
		for _, result := range judged.Results {
			if results = append(results, newReplayed(result)); result.Fails {
				failures++
			} else if !result.Verdict.Judged() {
				unjudged++
			}
			if !json {
				printResult(cmd.OutOrStdout(), result, len(files) == 1 && len(judged.Results) == 1)
			}
		}
		var names []string
		for _, name := range slices.Sorted(maps.Keys(judged.Skipped)) {
			passedOver = append(passedOver, skipped{path, name, judged.Skipped[name]})
			names = append(names, fmt.Sprintf("%s (%d)", casetext.Printable(name), judged.Skipped[name]))
		}
		if !json && len(judged.Results) == 0 && stopped == nil {
			fmt.Fprintf(cmd.OutOrStdout(), "%s: no query to judge\n", path)
		}
		if !json && len(names) > 0 {
			fmt.Fprintf(cmd.OutOrStdout(), "%s: not followed: %s\n", path, strings.Join(names, ", "))
		}
		if stopped != nil {
			break
		}
	}
	if stopped != nil && len(results) == 0 {
		return stopped
	}
	if json {
		if err := printJSON(cmd.OutOrStdout(), map[string]any{"results": results, "errors": bad, "skipped": passedOver}); err != nil {
			return err
		}
	} else if len(results) > 1 {
		total := fmt.Sprintf("\n%d cases, %d failing", len(results), failures)
		if unjudged > 0 {
			total += fmt.Sprintf(", %d not judged", unjudged)
		}
		fmt.Fprintln(cmd.OutOrStdout(), total)
	}
	switch {
	case stopped != nil:
		return stopped
	case len(bad) > 0:
		return exitTrouble
	case failures > 0:
		return exitFindings
	}
	return nil
}

func printResult(w io.Writer, r *replay.Result, alone bool) {
	line := fmt.Sprintf("%s: %s", r.Where(), r.Verdict)
	switch {
	case r.Fixed:
		line += ", so this known case is fixed"
	case !r.Verdict.Faulty() && r.Reason != "":
		line += ": " + casetext.Printable(r.Reason)
	case r.Verdict.Faulty():
		line += fmt.Sprintf(" on %s %s, blame: %s", r.Target, r.Version, casetext.Blame(r.Blame))
	}
	switch {
	case r.KnownAs == r.Path:
		line += " (known)"
	case r.KnownAs != "":
		line += " (known as " + r.KnownAs + ")"
	case r.Changed && r.Fails:
		line += " (not the fault that this known case records)"
	case r.Inherited:
		line += " (the baseline has it too)"
	case r.Verdict.Faulty() && !r.Fails:
		line += " (fails only with --strict)"
	}
	fmt.Fprintln(w, line)
	switch {
	case r.Verdict.Faulty() && (r.Fails || alone):
		if len(r.Suspects) > 0 {
			fmt.Fprintln(w, "  suspects:", strings.Join(r.Suspects, ", "))
		}
		fmt.Fprintln(w, casetext.Indent(strings.TrimRight(casetext.Evidence(r.File), "\n"), "  "))
	case r.Verdict == oracle.OK && alone:
		fmt.Fprintln(w, casetext.Indent(strings.Join(casetext.Rows(r.Actual), "\n"), "  "))
	}
}

func newReplayed(r *replay.Result) replayed {
	return replayed{
		File: r.Path, Line: r.Line, Target: r.Target, Version: r.Version, Verdict: r.Verdict, Blame: append([]string{}, r.Blame...),
		Suspects: r.Suspects, Reason: r.Reason, Error: r.Error, Fails: r.Fails, Known: r.KnownAs, Fixed: r.Fixed,
		Inherited: r.Inherited, Expected: jsonRows(r.Expected), Actual: jsonRows(r.Actual),
		Changed: r.Changed, Reference: r.Judgement.Reference, Step: r.Step, StepBasis: r.StepBasis,
		Needs: append([]string{}, r.Needs...), Minimal: r.Minimal, Nearest: r.Nearest,
	}
}

// maxJSONRows is the most rows of one answer that are printed.
const maxJSONRows = 1000

func jsonRows(rows []plan.Row) [][]any {
	out := make([][]any, min(len(rows), maxJSONRows))
	for i := range out {
		for _, v := range rows[i] {
			out[i] = append(out[i], jsonValue(v))
		}
	}
	return out
}

func jsonValue(v plan.Value) any {
	switch v.Kind() {
	case plan.KindNull:
		return nil
	case plan.KindBool:
		return v.IsTrue()
	case plan.KindInt:
		return v.Int()
	case plan.KindText:
		return v.Text()
	case plan.KindDouble:
		if f := v.Float(); !math.IsNaN(f) && !math.IsInf(f, 0) {
			return f
		}
	}
	return v.String()
}
