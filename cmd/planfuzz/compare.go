package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/internal/replay/compare"
	"github.com/planfuzz/planfuzz/internal/report/casetext"
	"github.com/planfuzz/planfuzz/internal/worker/errtext"
)

// compared is one build in `compare --json`.
type compared struct {
	Build     string        `json:"build"`
	Version   string        `json:"version"`
	Verdict   judge.Verdict `json:"verdict"`
	Answer    int           `json:"answer"`
	Convicted bool          `json:"convicted"`
	Reason    string        `json:"reason,omitempty"`
	Rows      [][]any       `json:"rows"`
	Error     string        `json:"error,omitempty"`
}

func compareCommand() *cobra.Command {
	var f targetFlags
	cmd := &cobra.Command{
		Use:   "compare FILE BUILD...",
		Short: "Show which builds give which answer to a script or case file",
		Long: "Run a script or case file on each build, group the builds by answer, and mark those that\n" +
			"planfuzz convicts. A BUILD is NAME, NAME@VERSION, NAME@PATH or worker:CMD.\n" +
			"The exit status is 1 if the answers differ.",
		Args: takes("a file and one or more builds", 2, -1),
		RunE: func(cmd *cobra.Command, args []string) error {
			r, err := f.replayer(cmd)
			if err != nil {
				return err
			}
			defer r.Close()
			c, err := compare.Run(cmd.Context(), r, args[0], args[1:])
			if err != nil {
				return err
			}
			if f.json {
				err = printJSON(cmd.OutOrStdout(), comparisonJSON(c))
			} else {
				printComparison(cmd.OutOrStdout(), c)
			}
			if err == nil && c.Answers > 1 {
				return exitFindings
			}
			return err
		},
	}
	cmd.Flags().StringArrayVar(&f.set, "set", nil, "pin a setting on every build, as `KEY=VALUE`")
	f.addTimeout(cmd)
	addJSON(cmd, &f.json)
	return cmd
}

// shown returns a build's outcome for the statement that the comparison is about.
func shown(c *compare.Comparison, b *compare.Build) compare.Outcome {
	return b.Outcomes[min(c.Shown, len(b.Outcomes)-1)]
}

func comparisonJSON(c *compare.Comparison) map[string]any {
	var builds []compared
	for _, b := range c.Builds {
		outcome := shown(c, b)
		entry := compared{
			Build: b.Name, Version: b.Info.Version, Verdict: b.Verdict, Answer: b.Answer,
			Convicted: b.Convicted, Reason: b.Reason, Rows: jsonRows(outcome.Rows),
		}
		if outcome.Failure != nil {
			entry.Error = errtext.Cause(outcome.Failure.Message)
		}
		builds = append(builds, entry)
	}
	return map[string]any{"builds": builds, "line": shown(c, c.Builds[0]).Line, "notes": append([]string{}, c.Notes...)}
}

func printComparison(w io.Writer, c *compare.Comparison) {
	switch first := c.Builds[0]; {
	case c.Answers == 1:
		fmt.Fprintln(w, "every build gives the same answer")
	case len(first.Outcomes) > 1:
		fmt.Fprintf(w, "%d different answers, first at line %d\n", c.Answers, shown(c, first).Line)
	default:
		fmt.Fprintf(w, "%d different answers\n", c.Answers)
	}
	for answer := 1; answer <= c.Answers; answer++ {
		fmt.Fprintf(w, "\nanswer %d\n", answer)
		var outcome compare.Outcome
		for _, b := range c.Builds {
			if b.Answer == answer {
				fmt.Fprintln(w, " ", casetext.Printable(buildLine(b)))
				outcome = shown(c, b)
			}
		}
		lines := casetext.Rows(outcome.Rows)
		if outcome.Failure != nil {
			lines = []string{"error: " + casetext.Printable(errtext.Cause(outcome.Failure.Message))}
		}
		fmt.Fprintln(w, casetext.Indent(strings.Join(lines, "\n"), "    "))
	}
	for _, note := range c.Notes {
		fmt.Fprintf(w, "\n%s\n", casetext.Printable(note))
	}
}

func buildLine(b *compare.Build) string {
	line := b.Name
	if b.Info.Version != "" && !strings.HasSuffix(b.Name, "@"+b.Info.Version) {
		line += " (" + b.Info.Version + ")"
	}
	line += ": " + string(b.Verdict)
	switch {
	case b.Convicted:
		line += ", convicted"
	case b.Verdict != judge.OK && b.Reason != "":
		line += ": " + b.Reason
	}
	return line
}
