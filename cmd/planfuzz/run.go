package main

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/planfuzz/planfuzz/internal/campaign"
	"github.com/planfuzz/planfuzz/internal/campaign/runfolder"
	"github.com/planfuzz/planfuzz/internal/replay"
	"github.com/planfuzz/planfuzz/internal/report"
	"github.com/planfuzz/planfuzz/internal/target"
	"github.com/planfuzz/planfuzz/internal/version"
)

type runFlags struct {
	targetFlags
	opt        campaign.Options
	out, shard string
	known      []string
}

func runCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "run",
		Short: "Fuzz a target",
		Long:  "Fuzz a target, and save each bug as a shrunk case file. With no flags: " + target.Default() + ", for a minute.",
		Args:  takes("no arguments", 0, 0),
		RunE:  func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	flags, config := cmd.Flags(), &f.opt.Config
	flags.Uint64Var(&config.Seed, "seed", 0, "the seed `N` (default: a random one, or that of the run in --out)")
	flags.Uint64Var(&f.opt.Cases, "cases", 0, "stop after `N` cases, counted over all shards")
	flags.DurationVar(&f.opt.Duration, "duration", 0, "stop after this long, such as 90s or 2h (default: 1m, unless --cases is given)")
	flags.IntVar(&f.opt.Jobs, "jobs", runtime.GOMAXPROCS(0), "run `N` cases at a time")
	flags.StringVar(&f.out, "out", "", "the run's folder `DIR`; a run that it holds is carried on (default: a new one in planfuzz-out)")
	flags.StringVar(&f.shard, "shard", "0/1", "take shard `I/N` of the cases, I from 0")
	flags.StringSliceVar(&config.Focus, "focus", nil, "favour cases with these `FEATURES`")
	flags.StringSliceVar(&config.Without, "without", nil, "leave out these `FEATURES`")
	flags.StringVar(&config.Rule, "rule", "", "favour and count the cases that fire this `RULE`")
	flags.BoolVar(&config.DefaultSettings, "default-settings", false, "vary no setting that is off by default")
	flags.StringArrayVar(&f.known, "known", nil, "a `DIR` of case files of open bugs, which do not fail the run")
	flags.StringVar(&f.Baseline, "baseline", "", "a second `BUILD`, an interpreter or worker:CMD; faults that it has too do not fail the run")
	addShrinkTime(cmd, &f.opt.ShrinkTime, "45s, on a slow engine 90s")
	f.add(cmd, target.Default())
	return cmd
}

func addShrinkTime(cmd *cobra.Command, limit *time.Duration, otherwise string) {
	cmd.Flags().DurationVar(limit, "shrink-time", 0, "the most time to spend on shrinking one case (default: "+otherwise+")")
}

func (f *runFlags) options(cmd *cobra.Command) (campaign.Options, error) {
	opt, changed := f.opt, cmd.Flags().Changed
	spec, err := f.spec(target.Default())
	switch {
	case err != nil:
		return opt, err
	case opt.Jobs < 1:
		return opt, errors.New("--jobs must be at least 1")
	case changed("cases") && opt.Cases == 0:
		return opt, errors.New("--cases must be at least 1")
	case changed("duration") && opt.Duration <= 0, changed("shrink-time") && opt.ShrinkTime <= 0:
		return opt, errors.New("--duration and --shrink-time must be positive")
	}
	config := &opt.Config
	if opt.Shard, config.Shards, err = parseShard(f.shard); err != nil {
		return opt, err
	}
	if opt.AnySeed = !changed("seed"); opt.AnySeed {
		if config.Shards > 1 {
			return opt, errors.New("--shard needs --seed, the same for every shard")
		}
		config.Seed = rand.Uint64N(1_000_000_000)
	}
	if opt.Cases == 0 && opt.Duration == 0 {
		opt.Duration = time.Minute
	}
	if opt.ShrinkTime == 0 {
		opt.ShrinkTime = spec.ShrinkTime()
	}
	config.Planfuzz, config.Strict, config.Settings = version.Version, f.strict, spec.Pinned()
	config.Faults, config.Disable = spec.Faults, spec.Disable
	if strings.Contains(spec.Name, "@") {
		opt.Build = spec.Name
	}
	opt.Running = spec.DSN != ""
	if spec.Builtin() {
		config.Enable = spec.Enable
	}
	if spec.OnHost() {
		config.Executor = spec.Executor
	}
	return opt, nil
}

func parseShard(text string) (shard, shards int, err error) {
	i, n, _ := strings.Cut(text, "/")
	shard, errI := strconv.Atoi(i)
	shards, errN := strconv.Atoi(n)
	if errI != nil || errN != nil || shard < 0 || shard >= shards || shards > 100_000 {
		return 0, 0, fmt.Errorf("--shard %q is not of the form I/N, with I from 0 to N-1", text)
	}
	return shard, shards, nil
}

func (f *runFlags) run(cmd *cobra.Command) error {
	opt, err := f.options(cmd)
	if err != nil {
		return err
	}
	spec, _ := f.spec(target.Default()) // checked above
	var loader replay.Loader
	defer loader.Close()
	opt.Open = spec.Opener(loader.TextReference)
	if opt.Known, err = loader.Known(cmd.Context(), f.known, spec); err != nil {
		return err
	}
	folder, discard, err := lockOut(f.out, cmp.Or(spec.Target(), "worker"))
	if err != nil {
		return err
	}
	defer folder.Close()
	progress := newProgress(cmd.ErrOrStderr(), folder)
	opt.Watcher = progress
	state, err := campaign.Run(cmd.Context(), folder, opt)
	progress.clear()
	if state == nil {
		discard()
		return err
	}
	// Even a run that broke shows what it found.
	if reportErr := finish(cmd, folder, state, f.json); err == nil {
		err = reportErr
	}
	return err
}

// lockOut opens the run's folder, or a new one, which discard removes if it holds no run.
func lockOut(out, name string) (folder *runfolder.Folder, discard func(), err error) {
	if out != "" {
		folder, err = runfolder.Lock(out)
		return folder, func() {}, err
	}
	if out, err = newFolder(name); err != nil {
		return nil, nil, err
	}
	folder, err = runfolder.Lock(out)
	return folder, func() {
		if _, err := folder.Load(); errors.Is(err, runfolder.ErrNoRun) {
			_ = os.RemoveAll(out) // it is only clutter
			_ = os.Remove(filepath.Dir(out))
		}
	}, err
}

func newFolder(name string) (string, error) {
	base := filepath.Join("planfuzz-out", name+time.Now().Format("-20060102-150405"))
	err := os.MkdirAll(filepath.Dir(base), 0o777)
	for n, dir := 2, base; err == nil; n, dir = n+1, fmt.Sprint(base, "-", n) {
		if err = os.Mkdir(dir, 0o777); err == nil {
			return dir, nil
		} else if errors.Is(err, os.ErrExist) {
			err = nil
		}
	}
	return "", fmt.Errorf("cannot make a folder for the results; name one with --out: %w", err)
}

// finish writes the reports, prints the summary, and returns the exit status.
func finish(cmd *cobra.Command, folder *runfolder.Folder, state *runfolder.State, json bool) error {
	r, err := report.New(folder, state)
	if err != nil {
		return err
	}
	writeErr := r.WriteFiles()
	if json {
		err = printJSON(cmd.OutOrStdout(), folder.Summary(state))
	} else {
		_, err = fmt.Fprint(cmd.OutOrStdout(), r.Text())
	}
	switch {
	case err != nil || writeErr != nil:
		return errors.Join(err, writeErr)
	case len(r.Findings) > 0:
		return exitFindings
	case r.Problem != "":
		return errors.New(r.Problem)
	}
	return nil
}
