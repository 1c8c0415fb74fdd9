package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/planfuzz/planfuzz/internal/campaign/runfolder"
	"github.com/planfuzz/planfuzz/internal/report"
)

func mergeCommand() *cobra.Command {
	var out string
	var json bool
	cmd := &cobra.Command{
		Use:   "merge --out DIR DIR...",
		Short: "Join the folders of shards into one",
		Args:  takes("one or more run folders", 1, -1),
		RunE: func(cmd *cobra.Command, dirs []string) error {
			if out == "" {
				return errors.New("merge needs --out DIR")
			}
			folder, err := runfolder.Lock(out)
			if err != nil {
				return err
			}
			defer folder.Close()
			state, err := runfolder.Merge(folder, dirs)
			if err != nil {
				return err
			}
			return finish(cmd, folder, state, json)
		},
	}
	cmd.Flags().StringVar(&out, "out", "", "the `DIR` to write")
	addJSON(cmd, &json)
	return cmd
}

func reportCommand() *cobra.Command {
	var json bool
	cmd := &cobra.Command{
		Use:   "report DIR",
		Short: "Write a run's report.html, junit.xml and summary.md",
		Args:  takes("one run folder", 1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			folder := &runfolder.Folder{Dir: args[0]}
			state, err := folder.Load()
			if err != nil {
				return err
			}
			r, err := report.New(folder, state)
			if err != nil {
				return err
			}
			if err := r.WriteFiles(); err != nil {
				return err
			}
			for _, gap := range r.Gaps {
				fmt.Fprintln(cmd.ErrOrStderr(), gap)
			}
			if json {
				return printJSON(cmd.OutOrStdout(), folder.Summary(state))
			}
			for _, name := range report.Files() {
				fmt.Fprintln(cmd.OutOrStdout(), folder.Path(name))
			}
			return nil
		},
	}
	addJSON(cmd, &json)
	return cmd
}
