package judge

import (
	"context"

	"github.com/planfuzz/planfuzz/plan"
)

const (
	// flakyTries is how often a question is asked whose fault may not show each time.
	flakyTries = 8
	// RaceSample is how many runs tell how often a race shows.
	RaceSample = 16
	// missedSteps is the share of a search's steps that may be refused although they keep a race.
	missedSteps = 0.01
)

// ForRaces tests whether a fault on c comes and goes, as it may under a setting such as two threads.
// If so it returns a judge that seeks a fault several times before it takes a case for passing, and else j.
func (j *Judge) ForRaces(ctx context.Context, c *plan.Case, fault Judgement) (*Judge, error) {
	if j.Insists() {
		return j, nil
	}
	misses, err := j.Misses(ctx, c, fault)
	if misses == 0 || err != nil {
		return j, err
	}
	return &Judge{Target: j.Target, Second: j.Second, stepTries: triesAfter(misses)}, nil
}

// Misses returns how many of [RaceSample] runs of a faulty case are right. It is 0 if the fault is not taken for a race.
func (j *Judge) Misses(ctx context.Context, c *plan.Case, fault Judgement) (misses int, err error) {
	if len(c.Settings) == 0 || fault.Verdict == Hang || fault.Open {
		return 0, nil
	}
	for run := range RaceSample {
		if run == flakyTries && misses == 0 {
			break
		}
		got, err := j.Seek(ctx, Question{Case: c, Hasty: true}, fault)
		if err != nil {
			return 0, err
		}
		if got.Verdict == OK {
			misses++
		}
	}
	return misses, nil
}

// triesAfter returns the tries that a step needs, for a race that its sample has missed so often.
// Each miss is as likely as Laplace's rule of succession says.
func triesAfter(misses int) (tries int) {
	for allMiss := 1.0; allMiss > missedSteps && tries < flakyTries; tries++ {
		allMiss *= float64(misses+tries+1) / float64(RaceSample+tries+2)
	}
	return tries
}

// Insists reports whether [Judge.ForRaces] has found a race.
func (j *Judge) Insists() bool { return j.stepTries > 0 }

// raceTries returns how often the question's case must pass before a race is ruled out.
func (j *Judge) raceTries(q Question) int {
	switch {
	case !j.Insists(), len(q.Case.Settings) == 0, q.Hasty && q.Effort == Quick:
		return 1
	case q.Hasty:
		return j.stepTries
	}
	return flakyTries
}
