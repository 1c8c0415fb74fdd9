// Command planfuzz finds queries that a SQL optimizer gets wrong.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"strconv"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/engines"
	"github.com/planfuzz/planfuzz/internal/target"
	"github.com/planfuzz/planfuzz/internal/version"
)

// exit is an error that has been reported already, and leaves only a status.
type exit int

const (
	exitFindings exit = 1
	exitTrouble  exit = 2
)

func (e exit) Error() string { return fmt.Sprint("exit status ", int(e)) }

func main() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		// The live heap is mostly a few megabytes, so the collector would run all the time. The ballast
		// spaces its runs, and is never touched. A memory limit would make it thrash over a large table.
		ballast := make([]byte, 64<<20)
		defer runtime.KeepAlive(ballast)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	err := rootCommand().ExecuteContext(ctx)
	if status, ok := errors.AsType[exit](err); ok {
		os.Exit(int(status))
	}
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	if err != nil {
		complain(os.Stderr, err)
		os.Exit(int(exitTrouble))
	}
}

// complain prints an error as one line.
func complain(w io.Writer, err error) {
	fmt.Fprintln(w, "planfuzz:", strings.Join(strings.Fields(err.Error()), " "))
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "planfuzz",
		Short: "Find queries that a SQL optimizer gets wrong",
		Long: "planfuzz generates random databases and queries, finds those that an optimizer gets wrong,\n" +
			"shrinks them, and names the guilty rule.\n\n" +
			"Exit status: 0 nothing new, 1 findings, 2 bad usage, bad input or a broken set-up.",
		Version:       version.Version,
		SilenceUsage:  true,
		SilenceErrors: true,
		PersistentPreRunE: func(cmd *cobra.Command, args []string) error {
			if !cmd.Flags().Changed("dsn") {
				return nil
			}
			return target.CheckArguments(args)
		},
	}
	cobra.EnableCommandSorting = false
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		text := err.Error()
		if bad, ok := errors.AsType[*strconv.NumError](err); ok {
			takes := "a whole number that is not negative"
			if bad.Func == "ParseBool" {
				takes = "true or false"
			}
			text = strings.TrimSuffix(text, bad.Error()) + "it takes " + takes
		}
		return fmt.Errorf("%s; see `%s --help`", text, cmd.CommandPath())
	})
	root.AddCommand(runCommand(), replayCommand(), shrinkCommand(), explainCommand(), auditCommand(),
		compareCommand(), knownCommand(), listCommand(), exportCommand(), mergeCommand(), reportCommand(), workerCommand())
	return root
}

func workerCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "worker [TARGET]",
		Short:  "Serve an embedded engine over the worker protocol",
		Hidden: true,
		Args:   cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			name := append(args, engines.Host().Name)[0]
			_, target := engines.Target(name)
			if target == nil || target.Embedded == nil {
				return fmt.Errorf("%q is no embedded target", name)
			}
			e := target.Embedded()
			defer e.Close()
			return engine.Serve(cmd.Context(), e, os.Stdin, os.Stdout)
		},
	}
}

// takes checks the number of arguments, and names what is missing.
func takes(what string, least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || most >= 0 && len(args) > most {
			return fmt.Errorf("%s takes %s; see `%s --help`", cmd.Name(), what, cmd.CommandPath())
		}
		return nil
	}
}

func printJSON(w io.Writer, v any) error {
	enc := json.NewEncoder(w)
	enc.SetIndent("", "  ")
	enc.SetEscapeHTML(false)
	return enc.Encode(v)
}
