package replay

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/planfuzz/planfuzz/internal/finding"
	"github.com/planfuzz/planfuzz/internal/finding/textshrink"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/internal/target"
	"github.com/planfuzz/planfuzz/plan"
)

// maxHosts is how many targets stay open. A folder of audit results has one for each file, and each has a worker.
const maxHosts = 8

// host is a started target.
type host struct {
	*finding.Pipeline
	spec target.Spec
	// known holds the known cases that still fail.
	known []*finding.Bug
}

func (r *Replayer) host(ctx context.Context, spec target.Spec) (*host, error) {
	key := fmt.Sprintf("%#v", spec)
	if h := r.hosts[key]; h != nil {
		return h, nil
	}
	known, err := r.Known(ctx, r.KnownFolders, spec)
	if err != nil {
		return nil, err
	}
	open := spec.Opener(r.TextReference)
	session, err := open(ctx)
	if err != nil {
		return nil, err
	}
	h := &host{spec: spec, Pipeline: &finding.Pipeline{Session: session, Fresh: open, Strict: r.Strict}}
	h.Text = func(s *finding.Search, c *plan.Case) []*plan.Case { return textshrink.Shrink(r.sql(), s, c) }
	h.Bugs = func() []*finding.Bug { return h.known }
	// One file is worth shrinking in full before it is called known.
	h.LookCloser = func(*finding.Bug) bool { return true }
	r.keep(key, h)
	for _, k := range known {
		standing, err := h.Learn(ctx, k.Path, k.File)
		if err != nil {
			return nil, err
		}
		if standing.Bug != nil {
			h.known = append(h.known, standing.Bug)
		}
	}
	return h, nil
}

func (r *Replayer) keep(key string, h *host) {
	if r.hosts == nil {
		r.hosts = map[string]*host{}
	}
	for key, old := range r.hosts {
		if len(r.hosts) > maxHosts && old.spec.Builtin() {
			old.Close()
			delete(r.hosts, key)
		}
	}
	r.hosts[key] = h
}

// judge gives one case its result: the verdict, the cause of a fault, and whether that is new.
func (s *source) judge(ctx context.Context, c Prepared) (*Result, error) {
	h, path, saved := s.host, s.path, s.saved
	c.Case = finding.Pin(c.Case, h.spec.Pinned())
	j, err := s.verdict(ctx, c.Case)
	if err != nil {
		return nil, err
	}
	if s.outOfSight(j) {
		j = judge.Unjudged(judge.Inconclusive, "the recorded fault needs no rule, and this script can only be held against its unoptimized run")
	}
	c.Case = cmp.Or(j.Planned, c.Case) // shrinking and export need the plan too
	if h.spec.Builtin() && c.Unbound != nil {
		j.Reason = c.Unbound.Error()
	}
	f := h.NewFile()
	f.Case, f.Enable, f.Disable = c.Case, h.spec.Enable, h.spec.Disable
	f.Seed, f.Index, f.Known, f.Issue = saved.Seed, saved.Index, saved.Known, saved.Issue
	if saved.Dialect == f.Dialect && saved.Case != nil {
		f.DialectChanges = cmp.Or(saved.DialectChanges, f.DialectChanges)
	}
	finding.SetEvidence(&f, j)
	result := &Result{Path: path, File: &f, Judgement: j, Minimal: finding.Minimal(saved), host: h}
	listed := finding.Listed(path, saved, s.KnownFolders)
	if !j.Verdict.Faulty() {
		result.Fixed = listed && j.Verdict.Judged()
		return result, nil
	}
	f.Blame = saved.Blame
	found, err := h.Describe(ctx, finding.Fault{Case: c.Case, Judgement: j, Base: f}, result.Minimal)
	if err != nil {
		return nil, err
	}
	result.File = found.File
	result.ID, result.CutShort = saved.ID, saved.CutShort
	result.Changed = listed && h.Changed(saved, j)
	if listed && !result.Changed {
		result.KnownAs = path
	} else if err := h.match(ctx, result, found); err != nil {
		return nil, err
	}
	result.Inherited, result.Baseline, err = h.Inherited(ctx, c.Case, j)
	result.Fails = found.Fails && result.KnownAs == "" && !result.Inherited
	return result, err
}

// outOfSight reports whether an edited case has passed only for want of its plan: both runs may be wrong alike.
func (s *source) outOfSight(j judge.Judgement) bool {
	blameless := judge.Verdict(s.saved.Verdict) == judge.WrongResult && len(s.saved.Blame) == 0
	return s.saved.Case == nil && blameless && j.Verdict == judge.OK && j.Reference == judge.ByUnoptimized
}

// verdict judges a case, and judges it again if it passes and the next run may go another way.
func (s *source) verdict(ctx context.Context, c *plan.Case) (judge.Judgement, error) {
	j := finding.AsPrinted(s.host.Judge, s.saved)
	if s.steady {
		return j.Ask(ctx, judge.Question{Case: c, Effort: judge.Thorough})
	}
	return finding.Retry(ctx, j, c)
}

// isSteady reports whether the target runs each statement of a text in one way only: on one thread.
func (h *host) isSteady(text string) bool {
	const threads = "threads"
	_, pinned := h.spec.Pinned()[threads]
	return h.Judge.Target.Info().Presets[threads] == "1" && !pinned && !strings.Contains(strings.ToLower(text), threads)
}

// match finds the known case that a result's fault is, or else the nearest.
func (h *host) match(ctx context.Context, result *Result, found *finding.Finding) error {
	if len(h.known) == 0 {
		return nil
	}
	out, err := h.Place(ctx, found)
	if err == nil && !result.Minimal && !found.Cause.Planted() {
		limit, cancel := context.WithTimeout(ctx, h.spec.ShrinkTime())
		defer cancel()
		out, err = h.Identify(ctx, limit, finding.Fault{Case: found.Case, Judgement: found.Judgement, Base: *found.File})
	}
	result.Nearest = ""
	if out.Repeat != nil {
		result.KnownAs = out.Repeat.Path
	} else if out.Finding != nil {
		result.Nearest = out.Finding.Nearest
	}
	return err
}
