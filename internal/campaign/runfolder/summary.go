package runfolder

import (
	"fmt"
	"math"

	"github.com/planfuzz/planfuzz/internal/nesting"
	"github.com/planfuzz/planfuzz/oracle"
)

// Summary is what `run --json` prints. Scripts depend on its keys.
type Summary struct {
	Target       string                 `json:"target"`
	Version      string                 `json:"version"`
	Seed         uint64                 `json:"seed"`
	Out          string                 `json:"out"`
	Finished     bool                   `json:"finished"`
	Seconds      float64                `json:"seconds"`
	Cases        int                    `json:"cases"`
	Judged       int                    `json:"judged"`
	Nonempty     int                    `json:"nonempty"`
	Inconclusive int                    `json:"inconclusive"`
	Unsupported  int                    `json:"unsupported"`
	Inherited    int                    `json:"inherited"`
	Statements   int                    `json:"statements"`
	Triage       float64                `json:"triage_seconds"`
	Digest       string                 `json:"digest"`
	Verdicts     map[oracle.Verdict]int `json:"verdicts"`
	Reasons      map[string]int         `json:"reasons"`
	Features     map[string]int         `json:"features"`
	Pairs        Pairs                  `json:"pairs"`
	Traced       int                    `json:"traced"`
	Rules        map[string]int         `json:"rules"`
	RuleCases    int                    `json:"rule_cases,omitempty"`
	Findings     []Finding              `json:"findings"`
	Notes        []Finding              `json:"notes"`
	Known        []*Known               `json:"known"`
	Fixed        []string               `json:"fixed"`
	// Core names the library inside the target's package, if that has a version of its own.
	Core string `json:"core,omitempty"`
	// Dropped says why each feature that probes took away is gone.
	Dropped map[string]string `json:"dropped,omitempty"`
	// MissingShards are those that a merge was not given.
	MissingShards []int `json:"missing_shards,omitempty"`
}

// Pairs says which functions and operators stood directly under which, in the cases that were judged.
type Pairs struct {
	Functions nesting.Coverage `json:"functions"`
	Operators nesting.Coverage `json:"operators"`
}

// Finding is one bug in a [Summary].
type Finding struct {
	ID            string         `json:"id"`
	Verdict       oracle.Verdict `json:"verdict"`
	Blame         []string       `json:"blame"`
	Kinds         []string       `json:"kinds"`
	File          string         `json:"file"`
	Variants      []string       `json:"variants"`
	Hits          int            `json:"hits"`
	Operators     int            `json:"operators"`
	Rows          int            `json:"rows"`
	FirstSeconds  float64        `json:"first_seconds"`
	ShrinkSeconds float64        `json:"shrink_seconds"`
	Step          string         `json:"step"`
	StepBasis     string         `json:"step_basis"`
	Needs         []string       `json:"needs"`
	FailsWith     []string       `json:"fails_with,omitempty"`
	Minimal       bool           `json:"minimal"`
	Nearest       string         `json:"nearest"`
}

// Summary sums up the run that the folder holds.
func (f *Folder) Summary(s *State) Summary {
	c := &s.Counts
	findings, notes := s.Bugs()
	out := Summary{
		Target: s.Config.Target, Version: s.Config.Version, Seed: s.Config.Seed, Out: f.Dir, Finished: s.Finished,
		Seconds: millis(s.Seconds), Cases: c.Cases, Judged: c.Judged(), Nonempty: c.Nonempty,
		Inconclusive: c.Verdicts[oracle.Inconclusive], Unsupported: c.Verdicts[oracle.Unsupported],
		Inherited: c.Inherited, Statements: c.Statements, Triage: millis(c.TriageSeconds), Digest: fmt.Sprintf("%016x", c.Digest),
		Verdicts: c.Verdicts, Reasons: c.Reasons, Features: c.Features, Traced: c.Traced, Rules: c.Rules,
		Findings: f.findings(findings), Notes: f.findings(notes), Known: append([]*Known{}, s.Known...), Fixed: []string{},
		Core: s.Core, Dropped: s.Dropped, RuleCases: s.RuleCases(),
		Pairs: Pairs{c.Pairs.Functions.Coverage(), c.Pairs.Operators.Coverage()},
	}
	if s.Merged {
		out.MissingShards = s.MissingShards()
	}
	for _, k := range s.Known {
		if k.Fixed() {
			out.Fixed = append(out.Fixed, k.File)
		}
	}
	return out
}

func (f *Folder) findings(bugs []*Bug) []Finding {
	out := make([]Finding, len(bugs))
	for i, b := range bugs {
		out[i] = Finding{
			ID: b.ID, Verdict: b.Signature.Verdict, Blame: append([]string{}, b.Signature.Blame...), Kinds: b.Signature.Kinds,
			File: f.Path(b.File()), Variants: []string{}, Hits: b.Hits, Operators: b.Operators, Rows: b.Rows,
			FirstSeconds: millis(b.At), ShrinkSeconds: millis(b.ShrinkSeconds),
			Needs: append([]string{}, b.Needs...), Minimal: !b.CutShort, Nearest: b.Nearest,
		}
		if b.Cause != nil {
			out[i].Step, out[i].StepBasis, out[i].FailsWith = b.Cause.Step, b.Cause.Basis, b.Cause.FailsWith
		}
		for _, v := range b.Variants {
			out[i].Variants = append(out[i].Variants, f.Path(v.File()))
		}
	}
	return out
}

func millis(seconds float64) float64 { return math.Round(seconds*1000) / 1000 }
