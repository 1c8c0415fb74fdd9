package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/internal/finding/shelf"
	"github.com/planfuzz/planfuzz/internal/replay"
	"github.com/planfuzz/planfuzz/plan"
)

func knownCommand() *cobra.Command {
	var bug shelf.Bug
	add := &cobra.Command{
		Use:   "add [--as NAME] [--issue URL] DIR FILE...",
		Short: "File findings under a known bug, new or existing",
		Long: "Copy findings into DIR as the cases of one known bug. A run with --known DIR counts\n" +
			"what is like any of them as a hit on that bug.",
		Args: takes("a folder, and one or more files", 2, -1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := bug.Check(); err != nil {
				return err
			}
			filed, err := shelf.Add(args[0], bug, args[1:], copyData)
			for _, path := range filed {
				fmt.Fprintln(cmd.OutOrStdout(), path)
			}
			return err
		},
	}
	add.Flags().StringVar(&bug.Name, "as", "", "the bug's `NAME`; one that DIR has gets more cases (default: from the first finding's title)")
	add.Flags().StringVar(&bug.Issue, "issue", "", "the `URL` at which the bug is tracked")
	known := &cobra.Command{
		Use:   "known",
		Short: "Keep a folder of known bugs",
		RunE: func(*cobra.Command, []string) error {
			return errors.New("known takes the command add; see `planfuzz known add --help`")
		},
	}
	known.AddCommand(add)
	return known
}

// copyData copies the files that a case or script reads.
func copyData(f *corpus.File, path, folder string) error {
	c := f.Case
	if c == nil {
		c = &plan.Case{SQL: f.Script, Dir: filepath.Dir(path)}
	}
	return replay.CopyData(c, folder)
}
