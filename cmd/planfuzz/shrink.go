package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/planfuzz/planfuzz/internal/replay"
	"github.com/planfuzz/planfuzz/internal/sys/atomicfile"
	"github.com/planfuzz/planfuzz/internal/target"
	"github.com/planfuzz/planfuzz/oracle"
)

func shrinkCommand() *cobra.Command {
	var f targetFlags
	var out string
	var most time.Duration
	cmd := &cobra.Command{
		Use:   "shrink FILE",
		Short: "Make a failing case or SQL script minimal",
		Long:  "Make a failing case or SQL script minimal, and print it as a case file.\nFILE is never changed, unless --out names it.",
		Args:  takes("one file", 1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			r, err := f.replayer(cmd)
			if err != nil {
				return err
			}
			defer r.Close()
			judged, err := r.Judge(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			results := judged.Results
			if len(results) == 0 {
				return fmt.Errorf("%s has no query, so there is nothing to shrink", args[0])
			}
			i := slices.IndexFunc(results, func(r *replay.Result) bool { return r.Verdict.Faulty() })
			if i < 0 {
				return nothingToShrink(cmd, results[0], f.json)
			}
			start, result := time.Now(), results[i]
			rows, err := r.Shrink(cmd.Context(), result, cmp.Or(max(most, 0), 5*time.Minute))
			if err != nil {
				return err
			}
			return printShrunk(cmd, result, rows, out, time.Since(start), f.json)
		},
	}
	cmd.Flags().StringVar(&out, "out", "", "write the case to this `FILE`, not to standard output")
	addShrinkTime(cmd, &most, "5m")
	f.add(cmd, "the one that the file names, or "+target.Default())
	return cmd
}

func nothingToShrink(cmd *cobra.Command, r *replay.Result, json bool) error {
	if json {
		if err := printJSON(cmd.OutOrStdout(), newReplayed(r)); err != nil {
			return err
		}
	}
	if r.Verdict != oracle.OK {
		return fmt.Errorf("%s is %s, so there is nothing to shrink: %s", r.Path, r.Verdict, r.Reason)
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "%s is ok on %s %s, so there is nothing to shrink\n", r.Path, r.Target, r.Version)
	return nil
}

func printShrunk(cmd *cobra.Command, r *replay.Result, rows int, out string, took time.Duration, json bool) error {
	data, err := r.Marshal()
	if err != nil {
		return err
	}
	if r.CutShort {
		fmt.Fprintln(cmd.ErrOrStderr(), "shrinking was cut short, so the case may not be minimal; shrink it again, or raise --shrink-time")
	}
	w := cmd.OutOrStdout()
	if out != "" {
		err := replay.CopyData(r.Case, filepath.Dir(out))
		if err == nil {
			err = atomicfile.Write(out, data)
		}
		if err != nil {
			_, _ = w.Write(data) // so that the work is not lost
			return err
		}
		r.Path, r.Line = out, 0
	} else if files := replay.DataFiles(r.Case); len(files) > 0 {
		fmt.Fprintf(cmd.ErrOrStderr(), "the case reads %s; save it in %s, or use --out, which copies what it reads\n", strings.Join(files, ", "), r.Case.Dir)
	}
	switch {
	case json:
		operators, _ := r.Case.Size()
		err = printJSON(w, struct {
			replayed
			Operators int     `json:"operators"`
			Rows      int     `json:"rows"`
			Seconds   float64 `json:"shrink_seconds"`
			Case      string  `json:"case"`
		}{newReplayed(r), operators, rows, took.Round(time.Millisecond).Seconds(), string(data)})
	case out == "":
		_, err = w.Write(data)
	default:
		printResult(w, r, true)
	}
	if err == nil && r.Fails {
		return exitFindings
	}
	return err
}
