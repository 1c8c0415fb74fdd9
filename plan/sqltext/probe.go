package sqltext

import "github.com/planfuzz/planfuzz/plan"

// Probe is a small case that tells whether a build of an engine can express
// something. If the engine rejects it, use the dialect [Dialect.Without] its Name.
type Probe struct {
	Name string
	Case *plan.Case
	// CheckAnswer is set where builds differ, by design, in what the case
	// means. An answer that is not legal then counts as a rejection.
	CheckAnswer bool
}

// Probes returns the cases to run, unoptimized, when an engine starts.
func (d *Dialect) Probes() []Probe { return d.probes() }

func duckProbes() []Probe     { return nil }
func fusionProbes() []Probe   { return nil }
func sparkProbes() []Probe    { return nil }
func standardProbes() []Probe { return nil }
