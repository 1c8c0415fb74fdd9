// Package engine says what planfuzz needs from a SQL engine, and speaks to
// engines that run in worker processes.
package engine

import (
	"context"
	"fmt"
	"time"

	"github.com/planfuzz/planfuzz/plan"
)

// Engine runs SQL with some of its optimizer's switches off. One goroutine
// uses it at a time.
type Engine interface {
	// Describe starts the engine, if need be, and says what it is.
	Describe(ctx context.Context) (Info, error)
	// Run answers one request. What the engine did wrong, or refused, is an
	// [*Error], after which it can be used again. A deadline on ctx gives a
	// [Timeout]. Any other error means that the set-up is broken.
	Run(ctx context.Context, req Request) (Response, error)
	Close() error
}

// Info describes an engine.
type Info struct {
	// Name is the target's name, as findings show it.
	Name    string `json:"name"`
	Version string `json:"version"`
	// Core names the library inside the engine and its version, if that is not Version.
	Core string `json:"core,omitempty"`
	// Dialect names a built-in dialect, such as "standard".
	Dialect string `json:"dialect"`
	// DialectChanges, if set, is a JSON object that says how the engine's SQL
	// differs from that dialect. docs/dialects.md lists its keys.
	DialectChanges string `json:"-"`
	// Lacks names the features (see [plan.Feature]) not to send to the engine.
	Lacks []string `json:"lacks,omitempty"`
	// Switches are the rules and settings that can be turned off.
	Switches []string `json:"switches"`
	// Mandatory rules cannot be turned off. They can only be suspected.
	Mandatory []string `json:"mandatory,omitempty"`
	// Narrow switches each hold back one rewrite that has no cases of its own.
	// All wrong answers that first show at such a step are one finding.
	Narrow []string `json:"narrow,omitempty"`
	// Knobs are settings that must not change an answer, for cases to vary.
	Knobs []Knob `json:"knobs,omitempty"`
	// Functions are deterministic scalar functions from the engine's catalog.
	Functions []Function `json:"functions,omitempty"`
	// Aggregates are its aggregates and window functions, but for those that estimate. All the types
	// "ANY" of a signature stand for one type. planfuzz finds out how each must be called.
	Aggregates []Function `json:"aggregates,omitempty"`
	// Presets are the settings in which the engine, as run here, differs from
	// its own shell. A repro may need them.
	Presets map[string]string `json:"presets,omitempty"`
	// Measure, if set, is SQL in which {query} stands for a query. In little memory, it
	// answers with one row of integers: the number of the query's rows, of which it
	// may stop counting past [MaxRows], and then sizes that add up to their bytes.
	Measure string `json:"measure,omitempty"`
	// Watches is set if a trace costs much less with [Request.Watch]. No other engine is sent that.
	Watches bool `json:"watches,omitempty"`
	// FixedSteps is set if the rules and the stops of [Response.Steps] are the same for every query that does not fail.
	FixedSteps bool `json:"fixed_steps,omitempty"`
	// Restores is set if each request starts from what its setup built, whatever the last one changed,
	// prepared or aborted. No other engine is sent a generated case with a [plan.Form] or an open transaction.
	Restores bool `json:"restores,omitempty"`
	// Renews is set if [Request.Renew] is much quicker than to start the engine again. No other engine is sent that.
	Renews bool `json:"renews,omitempty"`
}

// Function is one signature of a function that is called as name(args).
type Function struct {
	Name   string      `json:"name"`
	Params []plan.Type `json:"params"`
	Result plan.Type   `json:"result"`
	// Constants is set on an aggregate that has been found to need literals after its first argument.
	Constants bool `json:"-"`
}

// Knob is a setting and the values, other than its default, worth trying.
type Knob struct {
	Name   string   `json:"name"`
	Values []string `json:"values"`
	// Always, if set, names a feature that is much cheaper under the first value. Every
	// generated case with that feature has the value, and no other case has the setting.
	Always string `json:"always,omitempty"`
}

// Request is one query, with everything that its answer depends on.
type Request struct {
	// Setup builds the data in an empty database. The engine may keep that
	// database while Setup stays the same or only grows, unless Fresh is set.
	Setup []string `json:"setup"`
	Fresh bool     `json:"fresh,omitempty"`
	// Dir is a folder whose files the statements may read by relative path.
	// They write only to the engine's scratch folder.
	Dir string `json:"dir,omitempty"`
	// Settings hold for this request's query only, not for Setup.
	Settings map[string]string `json:"settings,omitempty"`
	// Off lists switches to turn off. It overrides Settings. A rule without
	// which this query cannot run at all stays on.
	Off []string `json:"off,omitempty"`
	// Unoptimized turns off all that the engine can do without for this query.
	Unoptimized bool `json:"unoptimized,omitempty"`
	// SQL is a query, or a statement that changes the data, ";\n" and a query that shows the change.
	// It may also run from a PREPARE to an EXECUTE.
	SQL string `json:"sql"`
	// Repeat, if above 1, runs the query that many times, with new draws.
	Repeat int `json:"repeat,omitempty"`
	// Seed, if not 0, seeds the draws before the first run, if the engine can.
	Seed uint64 `json:"seed,omitempty"`
	// Trace asks for Response.Fired, and Explain for Response.Plan.
	Trace   bool `json:"trace,omitempty"`
	Explain bool `json:"explain,omitempty"`
	// Watch, if set, is the one switch that a trace need tell of.
	Watch string `json:"watch,omitempty"`
	// Steps asks for Response.Steps. The query need not be run then, so its
	// answer may be empty.
	Steps bool `json:"steps,omitempty"`
	// Stop, if set, is the [Step.Stop] of the last optimizer step to take. Only
	// the steps that the query cannot run without follow it.
	Stop string `json:"stop,omitempty"`
	// Renew asks, in place of a query, that a process which has run nothing takes over. The answer has no rows.
	Renew bool `json:"renew,omitempty"`
}

// Step is one application of an optimizer's rule that changed the plan. An engine
// whose plans do not show every change also lists the rules that left the text as it was.
type Step struct {
	// Rule is empty for the first step, whose plan is the one that the optimizer was given.
	Rule string `json:"rule"`
	// Plan is the plan after the step, or the error if the step failed.
	Plan string `json:"plan"`
	// Failed is set if Plan is an error.
	Failed bool `json:"failed,omitempty"`
	// Stop is what to send as [Request.Stop], in an otherwise equal request, to
	// end the optimizer here. It is empty if the engine cannot.
	Stop string `json:"stop,omitempty"`
	// Mandatory is set if the step is taken even after an earlier stop.
	Mandatory bool `json:"mandatory,omitempty"`
}

// Response is what the engine answered.
type Response struct {
	// Answers holds the rows of each run, in the order returned.
	Answers [][]plan.Row
	// Fired names the rules that changed the plan. It is nil if the engine
	// was not asked or cannot tell.
	Fired []string
	// Plan is the engine's own account of its plan.
	Plan string
	// Steps lists what the optimizer did, in order. It is nil if the engine was
	// not asked or cannot tell.
	Steps []Step
	// Kept names the switches that were asked to be off, and stayed on because
	// the query cannot run without them.
	Kept []string
	// Statements counts what the engine ran for this request, setup and
	// settings included, and Busy is the time that took. Both are also set
	// beside an [*Error], unless the engine died.
	Statements int
	Busy       time.Duration
}

// ErrorKind classifies an engine's failure.
type ErrorKind string

// The kinds of failure.
const (
	// BadSetup: a setup statement or a setting was refused.
	BadSetup ErrorKind = "setup"
	// Rejected: the query does not parse or bind, or is not implemented.
	Rejected ErrorKind = "rejected"
	// Failed: the query raised an error on its data.
	Failed ErrorKind = "failed"
	// Crashed: the engine died, panicked or reported an internal error.
	Crashed ErrorKind = "crashed"
	// Timeout: the deadline passed.
	Timeout ErrorKind = "timeout"
	// TooLarge: the answer has more than [MaxRows] rows, or takes more than 256 MiB.
	TooLarge ErrorKind = "too-large"
)

// MaxRows is the most rows that an answer may have.
const MaxRows = 1_000_000

// Error is an engine's failure on one request.
type Error struct {
	Kind    ErrorKind `json:"kind"`
	Message string    `json:"message"`
}

func (e *Error) Error() string { return e.Message }

// Errorf returns an [*Error] of the given kind.
func Errorf(kind ErrorKind, format string, args ...any) error {
	return &Error{Kind: kind, Message: fmt.Sprintf(format, args...)}
}
