package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/planfuzz/planfuzz/corpus"
)

func exportCommand() *cobra.Command {
	var f targetFlags
	var format string
	cmd := &cobra.Command{
		Use:   "export --format duckdb|datafusion|spark|markdown FILE",
		Short: "Print a finding as a test for an engine's own suite, or as a bug report",
		Long: "Print a finding as a test for an engine's own suite, or as a bug report.\n" +
			"The test expects the right rows, so it fails until the engine is fixed.\n" +
			"A plain script, or a case whose SQL was edited, is judged first, to get them.",
		Args: takes("one file", 1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if !slices.Contains([]string{"duckdb", "datafusion", "spark", "markdown"}, format) {
				return errors.New("export needs --format duckdb, datafusion, spark or markdown")
			}
			r, err := f.replayer(cmd)
			if err != nil {
				return err
			}
			defer r.Close()
			file, err := r.WithEvidence(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			text, err := corpus.Export(file, format)
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			_, err = fmt.Fprint(cmd.OutOrStdout(), text)
			return err
		},
	}
	cmd.Flags().StringVar(&format, "format", "", "the `FORMAT`: duckdb (.test), datafusion (.slt), spark (SQL test input) or markdown")
	f.addTarget(cmd, "the one that the file names, or duckdb")
	return cmd
}
