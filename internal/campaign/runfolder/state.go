// Package runfolder keeps a run on disk, so that it survives being killed and
// can be merged with other shards.
package runfolder

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/planfuzz/planfuzz/internal/nesting"
	"github.com/planfuzz/planfuzz/oracle"
)

// formatVersion is the version of the folder's layout and of state.json.
const formatVersion = 1

// State is all that a run has done.
type State struct {
	Format int    `json:"format"`
	Config Config `json:"config"`
	// Shards lists the shards held: one, or several after a merge.
	Shards []int `json:"shards"`
	Merged bool  `json:"merged,omitempty"`
	// Parts holds the seed and the shard of each run that was merged.
	Parts [][2]uint64 `json:"parts,omitempty"`
	// Seconds is the time run so far, and Began its value when the present
	// --duration began. Finished is set once that duration, or the cases, ran out.
	Seconds  float64 `json:"seconds"`
	Began    float64 `json:"began"`
	Finished bool    `json:"finished"`
	// Next is the first case that no job has taken, and Open lists the cases
	// before it that are not done.
	Next    uint64   `json:"next"`
	Open    []Span   `json:"open"`
	Counts  Counts   `json:"counts"`
	Entries []*Entry `json:"entries"`
	Known   []*Known `json:"known"`
	// Build is the release or the path that --target named, if it named one.
	Build string `json:"build,omitempty"`
	// Running is set if --dsn named the server. The DSN itself is never stored.
	Running bool `json:"running,omitempty"`
	// Core names the library inside the target's package, if that has a version of its own.
	Core string `json:"core,omitempty"`
	// Dropped says, by name, why each feature that probes took away is gone.
	Dropped map[string]string `json:"dropped,omitempty"`
}

// Config is what decides a run's cases and verdicts. A folder holds one.
type Config struct {
	Planfuzz string            `json:"planfuzz"`
	Target   string            `json:"target"`
	Version  string            `json:"version"`
	Seed     uint64            `json:"seed"`
	Shards   int               `json:"shards"`
	Focus    []string          `json:"focus,omitempty"`
	Without  []string          `json:"without,omitempty"`
	Rule     string            `json:"rule,omitempty"`
	Faults   []string          `json:"fault,omitempty"`
	Enable   []string          `json:"enable,omitempty"`
	Disable  []string          `json:"disable,omitempty"`
	Settings map[string]string `json:"set,omitempty"`
	Executor string            `json:"executor,omitempty"`
	Baseline string            `json:"baseline,omitempty"`
	Strict   bool              `json:"strict,omitempty"`
	// DefaultSettings leaves alone the settings that are off by default.
	DefaultSettings bool `json:"default-settings,omitempty"`
}

// Differs names the first thing in which c and other differ, or returns "".
func (c Config) Differs(other Config) string {
	fields := func(c Config) map[string]json.RawMessage {
		var m map[string]json.RawMessage
		data, _ := json.Marshal(c) // plain strings and numbers always encode
		_ = json.Unmarshal(data, &m)
		return m
	}
	show := func(value json.RawMessage) string {
		if value == nil {
			return "unset"
		}
		return string(value)
	}
	a, b := fields(c), fields(other)
	for _, name := range slices.Concat([]string{"target"}, slices.Sorted(maps.Keys(a)), slices.Sorted(maps.Keys(b))) {
		if string(a[name]) != string(b[name]) {
			return fmt.Sprintf("%s %s, not %s", name, show(a[name]), show(b[name]))
		}
	}
	return ""
}

// Span is the cases from From up to, but without, To.
type Span struct {
	From uint64 `json:"from"`
	To   uint64 `json:"to"`
}

// Counts are a run's tallies.
type Counts struct {
	Cases    int                    `json:"cases"`
	Nonempty int                    `json:"nonempty"`
	Verdicts map[oracle.Verdict]int `json:"verdicts"`
	// Reasons counts why cases were not judged.
	Reasons  map[string]int `json:"reasons"`
	Features map[string]int `json:"features"`
	// Pairs holds what has been nested in the cases that were judged.
	Pairs nesting.Record `json:"pairs,omitzero"`
	// Rules counts the cases in which each rule fired, out of Traced.
	Rules  map[string]int `json:"rules"`
	Traced int            `json:"traced"`
	// Watched counts the cases that fired the run's rule, among those that were not traced.
	Watched int `json:"watched,omitempty"`
	// Inherited counts the faults that the baseline has too.
	Inherited int `json:"inherited"`
	// Statements counts what engines ran to judge cases, shrinking aside.
	Statements int `json:"statements"`
	// TriageSeconds is the jobs' time spent on recognising, blaming and shrinking.
	TriageSeconds float64 `json:"triage_seconds"`
	// Digest sums a hash of each case, so two runs of the same cases have the same.
	Digest uint64 `json:"digest,string"`
}

// maxReasons keeps the state small however long a run lasts.
const maxReasons = 100

// AddReason counts n cases that were not judged.
func (c *Counts) AddReason(reason string, n int) {
	if _, seen := c.Reasons[reason]; !seen && len(c.Reasons) >= maxReasons {
		reason = "other reasons"
	}
	c.Reasons[reason] += n
}

// Judged counts the cases whose verdict says something about the target.
func (c *Counts) Judged() int {
	return c.Cases - c.Verdicts[oracle.Inconclusive] - c.Verdicts[oracle.Unsupported]
}

func (c *Counts) init() {
	if c.Verdicts == nil {
		c.Verdicts = map[oracle.Verdict]int{}
	}
	for _, m := range []*map[string]int{&c.Reasons, &c.Features, &c.Rules} {
		if *m == nil {
			*m = map[string]int{}
		}
	}
}

// Known is an open bug that the run was told about.
type Known struct {
	File  string `json:"file"`
	Issue string `json:"issue,omitempty"`
	// Bug is what a person has marked the case with: the bug's name, or why it is let pass.
	Bug string `json:"bug,omitempty"`
	// Changed is set if its fault has become another, so that it stands for no bug.
	Changed bool `json:"changed,omitempty"`
	// Verdict is what the case gave at the start of the run.
	Verdict oracle.Verdict `json:"verdict"`
	Blame   []string       `json:"blame"`
	Hits    int            `json:"hits"`
}

// Fixed reports whether the case no longer fails.
func (k *Known) Fixed() bool { return k.Verdict == oracle.OK }

// NewState returns the state of a run that has done nothing.
func NewState(config Config, shard int) *State {
	s := &State{Format: formatVersion, Config: config, Shards: []int{shard}}
	s.Counts.init()
	return s
}

// RuleCases counts the cases that fired the rule that the run favours.
func (s *State) RuleCases() int { return s.Counts.Rules[s.Config.Rule] + s.Counts.Watched }
