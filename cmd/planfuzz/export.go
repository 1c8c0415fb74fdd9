package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/internal/engines"

	"github.com/spf13/cobra"

	"github.com/planfuzz/planfuzz/corpus"
)

func exportCommand() *cobra.Command {
	var f targetFlags
	var format string
	var names, described []string
	for _, p := range engines.All() {
		if p.Suite != nil {
			names, described = append(names, p.Name), append(described, p.Name+" ("+p.Suite.Kind+")")
		}
	}
	cmd := &cobra.Command{
		Use:   "export --format " + strings.Join(names, "|") + "|markdown FILE",
		Short: "Print a finding as a test for an engine's own suite, or as a bug report",
		Long: "Print a finding as a test for an engine's own suite, or as a bug report.\n" +
			"The test expects the right rows, so it fails until the engine is fixed.\n" +
			"A plain script, or a case whose SQL was edited, is judged first, to get them.",
		Args: takes("one file", 1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if format != "markdown" && !slices.Contains(names, format) {
				return fmt.Errorf("export needs --format %s or markdown", strings.Join(names, ", "))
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
			text, err := export(file, format)
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			_, err = fmt.Fprint(cmd.OutOrStdout(), text)
			return err
		},
	}
	cmd.Flags().StringVar(&format, "format", "", "the `FORMAT`: "+strings.Join(described, ", ")+" or markdown")
	f.addTarget(cmd, "the one that the file names, or "+engines.Host().Name)
	return cmd
}

func export(file *corpus.File, format string) (string, error) {
	if p := engines.Named(format); p != nil {
		return file.TestFor(p.Suite)
	}
	return corpus.Export(file, format)
}
