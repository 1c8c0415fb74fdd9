// Package fuzztest runs planfuzz under `go test`: it fuzzes your rules or your
// SQL engine, audits your guards, and replays your corpus.
//
//	func FuzzRules(f *testing.F) {
//		fuzztest.Fuzz(f, fuzztest.Rules(myRule))
//	}
//
// Plain `go test` replays the saved cases and a few hundred seeded ones.
// `go test -fuzz` goes on until it finds a bug, prints the shrunk case, and
// saves it under testdata/planfuzz/NAME/, where later runs replay it. To let
// fuzzing go on past an open bug, add a line `-- known: why` to its file.
package fuzztest

import (
	"context"
	"slices"
	"testing"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/plan"
)

// Subject is an optimizer to test. [Rules], [Optimizer] and [Engine] make one,
// and its fields adjust it.
type Subject struct {
	// Focus and Without name the features that cases favour and leave out.
	Focus, Without []plan.Feature
	// Cases is how many seeded cases a plain `go test` runs. The default is 300.
	Cases int
	// Known lists folders of case files of open bugs, beside those that are
	// marked with a known comment.
	Known []string
	// Strict fails an engine on wrong odds, new and lost errors, and answers
	// that are wrong with and without its optimizer too. An engine with no
	// switches is always held to the evaluator's answers.
	Strict bool
	// Faults names guards, as RULE/GUARD, to drop from the rules.
	Faults []string

	batches []optimizer.Batch
	engine  engine.Engine
}

// Rules returns rules that run together, to a fixed point, as a subject.
func Rules(rules ...optimizer.Rule) Subject {
	return Optimizer([]optimizer.Batch{{Name: "rules", Rules: rules}})
}

// Optimizer returns batches of rules as a subject.
func Optimizer(batches []optimizer.Batch) Subject { return Subject{batches: slices.Clone(batches)} }

// Engine returns a SQL engine as a subject. The test closes it when it ends.
func Engine(e engine.Engine) Subject { return Subject{engine: e} }

// start returns the subject's oracle, or ends the test.
func (s Subject) start(tb testing.TB) *oracle.Oracle {
	tb.Helper()
	if s.engine == nil {
		if len(s.batches) == 0 {
			tb.Fatal("planfuzz: the subject has no rules and no engine; make it with Rules, Optimizer or Engine")
		}
		if err := (optimizer.Options{Faults: s.Faults}).Check(s.batches); err != nil {
			tb.Fatal("planfuzz: ", err)
		}
		return s.plant(s.Faults)
	}
	if len(s.Faults) > 0 {
		tb.Fatal("planfuzz: Faults drops the guards of rules, and an engine has none")
	}
	tb.Cleanup(func() {
		if err := s.engine.Close(); err != nil {
			tb.Error("planfuzz: closing the engine: ", err)
		}
	})
	var opt oracle.EngineOptions
	if inFuzzWorker() {
		opt.Timeout = queryTime
	}
	target, err := oracle.Engine(context.Background(), s.engine, opt)
	if err != nil {
		tb.Fatal("planfuzz: ", err)
	}
	return &oracle.Oracle{Target: target}
}

func (s Subject) plant(faults []string) *oracle.Oracle {
	return &oracle.Oracle{Target: oracle.Builtin(s.batches, optimizer.Options{Faults: faults}, nil)}
}
