package script

import (
	"cmp"
	"strings"

	"github.com/planfuzz/planfuzz/internal/sqlread/outline"
)

// scanSQL scans the statements under test: a query, or changes and prepared statements ahead of one.
func (d *nondeterminism) scanSQL(parts []outline.Seq, position int, whole summary) {
	for _, part := range parts {
		_, prepared := part.Prepared()
		runs := part
		if prepared != nil {
			runs = prepared
		}
		change, isChange := runs.Change()
		isTop := len(parts) == 1 && part.IsQuery() && !isChange
		if isTop {
			d.top = part.Query()
		}
		d.writes = d.writes || len(parts) > 1 || isChange
		d.scanStatement(statement{part, position}, isTop)
		if isChange {
			d.scanChange(change, position, whole)
		}
	}
}

// scanChange notes the choices that lie in the order in which rows are written.
func (d *nondeterminism) scanChange(c outline.Change, position int, whole summary) {
	computed := c.Verb == "INSERT" && !c.Query.At(0).Is("VALUES")
	resolvesConflicts := c.Body.At(1).Is("OR") || c.Body.Index("CONFLICT") >= 0
	takesDefaults := computed || c.Verb == "MERGE" || c.Set.Has("DEFAULT")
	// An engine may number the rows of a key that an INSERT leaves out.
	omitsKey := c.Body.Before("SELECT", "FROM", "WITH").Last().Is("(") && whole.hasKey
	ch := choice{place: place{position: position}, untestable: true}
	switch {
	case resolvesConflicts && (computed || c.Verb == "UPDATE"):
		ch.why = "any of the rows with one key may win a conflict"
	case takesDefaults && whole.numbersRows, computed && omitsKey:
		ch.why = "the new rows may be numbered in any order"
	case c.Verb != "DELETE" && len(c.From) > 0:
		ch.why = "a row that matches several others may take the values of any"
		partners := "SELECT count(*) FROM " + c.From.String() + " WHERE " + cmp.Or(c.Condition.String(), "TRUE")
		ch.probe = strings.TrimSpace(c.With.String() + " SELECT (" + partners + ") > 1 FROM " + c.Target.String())
	default:
		return
	}
	d.choices = append(d.choices, ch)
}

// probesSeeTheData reports whether all that may leave a choice runs on the data as the setup left it.
// That is so for one statement, and for a change ahead of a query that only lists a table.
func probesSeeTheData(parts []outline.Seq) bool {
	if len(parts) != 2 {
		return len(parts) < 2
	}
	change, isChange := parts[0].Change()
	_, table, lists := strings.Cut(parts[1].String(), "SELECT * FROM ")
	return isChange && lists && table == change.Table.String()
}

// dropProbes leaves every choice open, whatever the data.
func (d *nondeterminism) dropProbes() {
	for i := range d.choices {
		d.choices[i].probe, d.choices[i].limit = "", nil
	}
	for i := range d.sums {
		d.sums[i].probe = ""
	}
}
