// Package corpus writes, reads and exports case files.
//
// A case file is a SQL script that runs as it stands. Its leading comments say
// what was found. Its last comment holds the case as JSON, with a hash of the
// SQL, so that it replays with no parser. If the SQL was edited, the SQL wins.
package corpus

import (
	"path/filepath"

	"github.com/planfuzz/planfuzz/internal/sys/atomicfile"
	"github.com/planfuzz/planfuzz/internal/sys/textfile"
	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/plan"
)

// File is a case with what is known about it.
type File struct {
	// Case is nil if Script is set.
	Case *plan.Case
	// Script is the whole text of a file that holds no case, or whose SQL was edited.
	Script string

	// Target and Version name what was tested. Dialect may be empty if the target implies it.
	Target, Version, Dialect string
	// Core names the library inside the target's package, if that has a version of its own.
	Core string
	// DialectChanges is how a worker's SQL differs from Dialect, as JSON.
	DialectChanges string
	Verdict        oracle.Verdict
	// Blame is the switches that show the fault; Suspects, the mandatory rules that fired.
	Blame, Suspects []string
	// Step is the optimizer's step that broke the plan, or empty. StepBasis says what is known
	// of it: "proved", "suspected", "before the optimizer", "after the optimizer" or
	// "outside the optimizer". StepDiff shows the plan before and after the step.
	Step, StepBasis, StepDiff string
	// Needs lists, in words, the conditions without which the case passes.
	Needs []string
	// FailsWith names the engine's functions that each show the fault in the case's call, its own among them.
	FailsWith []string
	// CutShort is set if shrinking ended before the case was minimal.
	CutShort bool
	// Nearest is the path of the most alike known case.
	Nearest string
	// Baseline says what a second build made of the case.
	Baseline string
	// Faults, Enable and Disable are the guards and rules that the run changed.
	Faults, Enable, Disable []string
	// Presets are the settings in which the target differs from its stock
	// shell. The SQL sets them first. They are no part of the case.
	Presets map[string]string
	// ID names the finding. Seed and Index give the case from which it was shrunk.
	ID          string
	Seed, Index uint64
	// Reason says what is wrong, and Error is the target's message if it gave no rows.
	Reason, Error string
	// Expected is a legal answer, and Actual the target's. A Script has neither.
	Expected, Actual []plan.Row
	// Ordered is set if the order of rows counts, and Open if other answers are legal too.
	Ordered, Open bool
	// Known says why an open bug is let pass, and Issue where it is tracked.
	Known, Issue string
}

// Read reads the case file or the plain script at path.
func Read(path string) (*File, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	f, err := parse(path, text)
	if err == nil && f.Case != nil && (len(f.Case.Setup) > 0 || f.Case.SQL != "") {
		f.Case.Dir, err = filepath.Abs(filepath.Dir(path))
	}
	return f, err
}

// Write saves the file at path. A reader never sees a part of it.
func Write(path string, f *File) error {
	data, err := f.Marshal()
	if err != nil {
		return err
	}
	return atomicfile.Write(path, data)
}
