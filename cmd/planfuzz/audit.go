package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"runtime"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/planfuzz/planfuzz/internal/campaign/audit"
	"github.com/planfuzz/planfuzz/internal/campaign/runfolder"
	"github.com/planfuzz/planfuzz/internal/sys/atomicfile"
	"github.com/planfuzz/planfuzz/internal/target"
	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/rules"
)

// auditedGuard is one guard in `audit --json`.
type auditedGuard struct {
	Rule          string         `json:"rule"`
	Guard         string         `json:"guard"`
	Faults        []string       `json:"faults"`
	Killed        bool           `json:"killed"`
	Verdict       oracle.Verdict `json:"verdict"`
	Cases         uint64         `json:"cases"`
	Seconds       float64        `json:"seconds"`
	ShrinkSeconds float64        `json:"shrink_seconds"`
	Operators     int            `json:"operators"`
	Rows          int            `json:"rows"`
	File          string         `json:"file"`
}

func auditCommand() *cobra.Command {
	opt := audit.Options{Batches: rules.Batches(), Second: target.Host}
	var out, markdown, name string
	var json bool
	cmd := &cobra.Command{
		Use:   "audit",
		Short: "Drop each guard of the builtin rules, and fuzz until it has a counter-example",
		Long:  "Drop each guard of the builtin rules in turn, and fuzz until it has a counter-example.\nThe exit status is 1 if a guard survives.",
		Args:  takes("no arguments", 0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if opt.Jobs < 1 || opt.Cases < 1 {
				return errors.New("--jobs and --cases must be at least 1")
			}
			if name != "builtin" {
				return errors.New("only the builtin target has guards to audit")
			}
			if err := (optimizer.Options{Enable: opt.Rules}).Check(opt.Batches); err != nil {
				return err
			}
			folder, discard, err := lockOut(out, "audit")
			if err != nil {
				return err
			}
			defer folder.Close()
			fmt.Fprintf(cmd.ErrOrStderr(), "auditing with seed %d, saving in %s\n", opt.Seed, folder.Dir)
			guards, err := audit.Run(cmd.Context(), opt)
			if err != nil {
				discard()
				return err
			}
			results, err := saveAudit(folder, guards)
			// A guard that was not tried to the end has not survived.
			if killed := countKilled(results); err == nil && cmd.Context().Err() != nil && killed < len(results) {
				return fmt.Errorf("interrupted with %d of %d guards killed; their counter-examples are in %s", killed, len(results), folder.Dir)
			}
			if err == nil && markdown != "" {
				var page string
				if page, err = audit.Markdown(opt, guards); err == nil {
					err = atomicfile.Write(markdown, []byte(page))
				}
			}
			if err != nil {
				return err
			}
			return printAudit(cmd.OutOrStdout(), opt.Seed, results, json)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringSliceVar(&opt.Rules, "rule", nil, "audit this `RULE` only")
	flags.Uint64Var(&opt.Seed, "seed", 1, "the seed `N`")
	flags.Uint64Var(&opt.Cases, "cases", 1_000_000, "give up after `N` cases")
	flags.IntVar(&opt.Jobs, "jobs", runtime.GOMAXPROCS(0), "run `N` cases at a time")
	flags.StringVar(&out, "out", "", "the `DIR` for the counter-examples (default: a new one in planfuzz-out)")
	flags.StringVar(&markdown, "markdown", "", "also write the rules, guards and counter-examples to this `FILE`")
	flags.StringVar(&name, "target", "builtin", "only builtin has guards")
	addJSON(cmd, &json)
	return cmd
}

func saveAudit(folder *runfolder.Folder, guards []*audit.Guard) ([]auditedGuard, error) {
	results := make([]auditedGuard, len(guards))
	for i, g := range guards {
		r := &results[i]
		*r = auditedGuard{
			Rule: g.Rule, Guard: g.Name, Faults: append([]string{}, g.Faults...), Verdict: oracle.OK, Cases: g.Cases,
			Seconds: math.Round(g.Seconds*1000) / 1000, ShrinkSeconds: math.Round(g.ShrinkSeconds*1000) / 1000,
		}
		if g.File == nil {
			continue
		}
		name := filepath.Join(g.Rule, g.Name+".sql")
		r.Killed, r.Verdict, r.File = true, g.File.Verdict, folder.Path(name)
		r.Operators, r.Rows = g.File.Case.Size()
		data, err := g.File.Marshal()
		if err == nil {
			err = folder.Write(name, data)
		}
		if err != nil {
			return nil, err
		}
	}
	return results, nil
}

func countKilled(results []auditedGuard) (killed int) {
	for _, r := range results {
		if r.Killed {
			killed++
		}
	}
	return killed
}

func printAudit(out io.Writer, seed uint64, results []auditedGuard, json bool) (err error) {
	killed := countKilled(results)
	if json {
		err = printJSON(out, map[string]any{"seed": seed, "guards": results})
	} else {
		w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
		fmt.Fprintln(w, "guard\tkilled by\tcases\toperators\trows")
		for _, r := range results {
			if !r.Killed {
				r.Verdict = "SURVIVED"
			}
			fmt.Fprintf(w, "%s/%s\t%s\t%d\t%d\t%d\n", r.Rule, r.Guard, r.Verdict, r.Cases, r.Operators, r.Rows)
		}
		fmt.Fprintf(w, "\n%d of %d guards killed\n", killed, len(results))
		err = w.Flush()
	}
	if err == nil && killed < len(results) {
		return exitFindings
	}
	return err
}
