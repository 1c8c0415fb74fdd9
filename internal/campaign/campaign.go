// Package campaign is the fuzz loop: generate, judge, group, shrink, save.
package campaign

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/gen"
	"github.com/planfuzz/planfuzz/internal/campaign/runfolder"
	"github.com/planfuzz/planfuzz/internal/finding"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/plan"
)

// Options describes a run.
type Options struct {
	// Config's Version is filled in from the target, and its Seed from the
	// folder if AnySeed is set and the folder holds a run.
	Config  runfolder.Config
	AnySeed bool
	// Build is the target as the user named it, if that was with a release or a path.
	Build string
	// Running is set if the target is a server that --dsn names.
	Running bool
	Shard   int
	// Cases, if not 0, is the number of cases of all shards together.
	Cases    uint64
	Duration time.Duration
	Jobs     int
	// ShrinkTime bounds the shrinking of one case.
	ShrinkTime time.Duration
	Open       finding.Opener
	Known      []finding.KnownCase
	Watcher    Watcher
}

// Watcher is told how a run goes. Calls do not overlap, and must not keep the state.
type Watcher interface {
	Started(s *runfolder.State)
	Tick(s *runfolder.State)
	// Found is called once the entry is safely on disk.
	Found(e *runfolder.Entry)
}

// windDown is how long a job may still take to save a finding after an interrupt.
const windDown = 8 * time.Second

// Run fuzzes until the cases or the time run out, or ctx ends. It carries on
// the run that the folder holds, if any. The state is saved even after an error.
func Run(ctx context.Context, folder *runfolder.Folder, opt Options) (*runfolder.State, error) {
	first, err := opt.Open(ctx)
	if err != nil {
		return nil, err
	}
	r, err := prepare(ctx, folder, opt, first)
	if err != nil {
		first.Close()
		return nil, err
	}
	stop, cancel := context.WithCancel(ctx)
	defer cancel()
	release := r.setClocks(stop)
	defer release()

	var jobs errgroup.Group
	for i := range opt.Jobs {
		jobs.Go(func() (err error) {
			session := first
			if i > 0 {
				session, err = opt.Open(stop)
			}
			if err == nil {
				defer session.Close()
				if i == 0 {
					err = r.triageNearKnown(session)
				}
			}
			if err == nil {
				err = r.work(stop, session)
			}
			if err != nil && !errors.Is(err, context.Canceled) {
				cancel()
				return err
			}
			return nil
		})
	}
	done := make(chan error, 1)
	go func() { done <- jobs.Wait() }()
	var failure error
	for tick := time.Tick(time.Second); ; {
		select {
		case <-tick:
			if failure == nil {
				if failure = r.ledger.checkpoint(opt.Watcher.Tick); failure != nil {
					cancel()
				}
			}
		case err := <-done:
			if failure != nil {
				return nil, failure
			}
			r.ledger.state.Finished = err == nil && ctx.Err() == nil
			if saveErr := r.ledger.checkpoint(nil); err == nil {
				err = saveErr
			}
			return r.ledger.state, err
		}
	}
}

// run is what the jobs share.
type run struct {
	Options
	generate gen.Options
	info     engine.Info
	ledger   *ledger
	guide    *guide // nil without a rule to favour
	// nearKnown has the [finding.Standing.Others] of the known cases.
	nearKnown []finding.Fault
	// No case starts after deadline. Shrinking ends with shrinking, and the
	// rest of the work on a fault with saving.
	deadline          time.Time
	shrinking, saving context.Context
}

func prepare(ctx context.Context, folder *runfolder.Folder, opt Options, s *finding.Session) (*run, error) {
	target := s.Judge.Target
	r := &run{Options: opt, info: target.Info()}
	r.Config.Target, r.Config.Version = r.info.Name, r.info.Version
	if s.Baseline != nil {
		r.Config.Baseline = s.Baseline.Target.Info().Version
	}
	if rules := slices.Concat(r.info.Switches, r.info.Mandatory); opt.Config.Rule != "" {
		var err error
		if r.Config.Rule, err = judge.FindRule(opt.Config.Rule, rules); err != nil {
			return nil, err
		}
	}
	var err error
	if r.generate, err = s.GeneratorOptions(ctx, features(opt.Config.Without)); err != nil {
		return nil, err
	}
	r.generate.Knobs = slices.DeleteFunc(r.generate.Knobs, func(k engine.Knob) bool {
		_, pinned := r.Config.Settings[k.Name]
		return pinned || r.Config.DefaultSettings && finding.OffByDefault(k.Values)
	})
	r.generate.Focus = features(opt.Config.Focus)
	g, err := gen.New(r.generate)
	if err != nil {
		return nil, err
	}
	state, err := r.resume(folder)
	if err != nil {
		return nil, err
	}
	if r.Config.Rule != "" {
		r.guide = newGuide(r.Config.Rule, s.Judge)
	}
	r.ledger = newLedger(folder, state, uint64(g.PerDatabase()), opt.Cases)
	state.Build, state.Running = opt.Build, opt.Running
	state.Core, state.Dropped = r.info.Core, target.Dropped()
	if err := r.checkKnown(ctx, r.pipeline(s)); err != nil {
		return nil, err
	}
	if err := r.checkEntries(ctx, r.pipeline(s)); err != nil {
		return nil, err
	}
	r.ledger.startClock()
	return r, r.ledger.checkpoint(opt.Watcher.Started)
}

func features(names []string) []plan.Feature {
	out := make([]plan.Feature, len(names))
	for i, name := range names {
		out[i] = plan.Feature(name)
	}
	return out
}

func (r *run) resume(folder *runfolder.Folder) (*runfolder.State, error) {
	state, err := folder.Load()
	if errors.Is(err, runfolder.ErrNoRun) {
		return runfolder.NewState(r.Config, r.Shard), nil
	} else if err != nil {
		return nil, err
	}
	if r.AnySeed {
		r.Config.Seed = state.Config.Seed
	}
	difference := state.Config.Differs(r.Config)
	switch {
	case state.Merged:
		return nil, fmt.Errorf("%s holds merged runs, which cannot be carried on; use another --out", folder.Dir)
	case difference == "" && state.Shards[0] != r.Shard:
		difference = fmt.Sprintf("shard %d, not %d", state.Shards[0], r.Shard)
	}
	if difference != "" {
		return nil, fmt.Errorf("%s holds a run with %s; use another --out", folder.Dir, difference)
	}
	if state.Finished {
		state.Began, state.Finished = state.Seconds, false
	}
	return state, nil
}

// setClocks starts what is left of the duration. A shrink under way may overrun it a little.
func (r *run) setClocks(stop context.Context) (release func()) {
	r.shrinking = stop
	endShrinking := func() {}
	if state := r.ledger.state; r.Duration > 0 {
		r.deadline = time.Now().Add(r.Duration - time.Duration((state.Seconds-state.Began)*float64(time.Second)))
		r.shrinking, endShrinking = context.WithDeadline(stop, r.deadline.Add(max(3*time.Second, r.Duration/20)))
	}
	var endSaving context.CancelFunc
	r.saving, endSaving = context.WithCancel(context.WithoutCancel(stop))
	forget := context.AfterFunc(stop, func() { time.AfterFunc(windDown, endSaving) })
	return func() { forget(); endShrinking(); endSaving() }
}
