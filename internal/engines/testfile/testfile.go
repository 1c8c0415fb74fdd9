// Package testfile holds what the formats of engines' own test suites share.
package testfile

import (
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/plan"
)

// Test is a script with the one result that passes.
type Test struct {
	// Name is fit for a file. Title says what is wrong, and Origin where it was found.
	Name, Title, Origin string
	// Notes say how the query checks the answer, if it is not the case's own.
	Notes []string
	// Statements come before Query. None has a closing semicolon.
	Statements []string
	Query      string
	// Changed names the settings that the statements set.
	Changed []string
	// Fails is set if the query must raise an error. Otherwise it must give Rows.
	Fails bool
	// Types may be empty where only values tell, and those are NULL.
	Types   []plan.Type
	Rows    []plan.Row
	Ordered bool
}

// Comments returns all that there is to say of the test, one sentence each.
func (t *Test) Comments() []string { return slices.Concat([]string{t.Title, t.Origin}, t.Notes) }

// Lines spells the rows. If their order is free, they are sorted as the runners sort: as text, cell by cell.
func (t *Test) Lines(separator string, spell func(plan.Value) string) []string {
	rows := make([][]string, len(t.Rows))
	for i, row := range t.Rows {
		for _, v := range row {
			rows[i] = append(rows[i], spell(v))
		}
	}
	if !t.Ordered {
		slices.SortFunc(rows, slices.Compare)
	}
	lines := make([]string, len(rows))
	for i, cells := range rows {
		lines[i] = strings.Join(cells, separator)
	}
	return lines
}

// Cell spells a value as most runners do.
func Cell(v plan.Value) string {
	if v.Kind() != plan.KindText {
		return v.String()
	}
	if v.Text() == "" {
		return "(empty)"
	}
	return v.Text()
}

// Commented puts a marker before each line.
func Commented(marker string, lines ...string) string {
	return marker + strings.Join(lines, "\n"+marker)
}

// Terminated closes a statement, on a new line if a comment could swallow the semicolon.
func Terminated(statement string) string {
	statement = strings.TrimSpace(statement)
	last := statement[strings.LastIndexByte(statement, '\n')+1:]
	if strings.Contains(last, "--") {
		return statement + "\n;"
	}
	return strings.TrimSuffix(statement, ";") + ";"
}
