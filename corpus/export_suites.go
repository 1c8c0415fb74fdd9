package corpus

import (
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/plan/sqltext"
)

// mostListed is how many rows a test spells out.
const mostListed = 1000

// listable reports whether a test runner would read the rows back as they are.
func listable(rows []plan.Row, d *sqltext.Dialect) bool {
	return len(rows) <= mostListed && !slices.ContainsFunc(slices.Concat(rows...), func(v plan.Value) bool {
		switch text := v.Text(); v.Kind() {
		case plan.KindText:
			special := text == "NULL" || text == "(empty)" || strings.IndexAny(text, "#<") == 0 || strings.HasPrefix(text, "----")
			return special || text != strings.TrimSpace(text) || strings.ContainsFunc(text, unicode.IsControl)
		case plan.KindDouble:
			// DataFusion's runner rounds to twelve places; DuckDB's sorts by its own spelling.
			f := v.Float()
			return d.Name() != "duckdb" && !math.IsInf(f, 0) && math.Abs(f) >= 1e7
		}
		return v.Kind() >= plan.KindStruct
	})
}

// lines spells the rows. If their order is free, they are sorted as the runners sort: as text, cell by cell.
func (t *test) lines(separator string, spell func(plan.Value) string) []string {
	rows := make([][]string, len(t.rows))
	for i, row := range t.rows {
		for _, v := range row {
			rows[i] = append(rows[i], spell(v))
		}
	}
	if !t.ordered {
		slices.SortFunc(rows, slices.Compare)
	}
	lines := make([]string, len(rows))
	for i, cells := range rows {
		lines[i] = strings.Join(cells, separator)
	}
	return lines
}

func plainCell(v plan.Value) string {
	if v.Kind() != plan.KindText {
		return v.String()
	}
	if v.Text() == "" {
		return "(empty)"
	}
	return v.Text()
}

// records writes the blocks that both sqllogictest dialects share.
type records struct {
	blocks []string
	err    error
}

// add appends a directive with its SQL, which a blank line, # or ---- would cut short.
func (r *records) add(directive, sql string, after ...string) {
	lines, quoted := []string{directive}, false
	for line := range strings.SplitSeq(strings.TrimSpace(sql), "\n") {
		trimmed := strings.TrimSpace(line)
		switch ends := trimmed == "" || line[0] == '#' || strings.HasPrefix(line, "----"); {
		case quoted && ends:
			r.err = errors.New("a string in the SQL has a line that would end a sqllogictest record")
		case !quoted && (trimmed == "" || isComment(line)):
			continue
		case ends:
			line = " " + line
		}
		lines, quoted = append(lines, line), quoted != (strings.Count(line, "'")%2 == 1)
	}
	r.blocks = append(r.blocks, strings.Join(append(lines, after...), "\n"))
}

func (r *records) statements(statements ...string) {
	for _, statement := range statements {
		r.add("statement ok", statement)
	}
}

func (r *records) query(t *test, letter func(plan.Type) string, rows []string) {
	directive := "query "
	for _, typ := range t.types {
		directive += letter(typ)
	}
	if !t.ordered && len(rows) > 1 {
		directive += " rowsort"
	}
	r.add(directive, t.query, append([]string{"----"}, rows...)...)
}

func (r *records) text() (string, error) { return strings.Join(r.blocks, "\n\n") + "\n", r.err }

func commented(marker string, lines []string) string {
	return marker + strings.Join(lines, "\n"+marker)
}

func duckTest(t *test) (string, error) {
	r := records{blocks: []string{commented("# ", []string{
		"name: test/optimizer/" + t.name + ".test", "description: " + t.notes[0], "group: [optimizer]"})}}
	if len(t.notes) > 1 {
		r.blocks = append(r.blocks, commented("# ", t.notes[1:]))
	}
	setup := strings.ToLower(strings.Join(t.setup, "\n"))
	if strings.Contains(setup, "parquet") {
		r.blocks = append(r.blocks, "require parquet")
	}
	if strings.Contains(setup+strings.ToLower(t.query), " as json)") {
		r.blocks = append(r.blocks, "require json")
	}
	r.statements(slices.Concat(t.setup, t.settings)...)
	if t.fails {
		r.add("statement error", t.query, "----", "Error")
		return r.text()
	}
	r.query(t, func(plan.Type) string { return "I" }, t.lines("\t", func(v plan.Value) string {
		if v.Kind() == plan.KindBool {
			return strconv.FormatInt(v.Int(), 10)
		}
		return plainCell(v)
	}))
	return r.text()
}

func fusionTest(t *test) (string, error) {
	r := records{blocks: []string{commented("# ", t.notes)}}
	r.statements(slices.Concat(t.setup, t.settings)...)
	if t.fails {
		r.add("query error", t.query)
	} else {
		r.query(t, fusionLetter, t.lines(" ", fusionCell))
	}
	// The runner fails a file that leaves a setting changed.
	for _, name := range t.changed {
		if name == "datafusion.execution.target_partitions" {
			r.statements("SET " + name + " = 4") // The runner's own value is not the default.
		} else {
			r.statements("RESET " + name)
		}
	}
	return r.text()
}

func fusionLetter(t plan.Type) string {
	letters := map[plan.Kind]string{plan.KindBool: "B", plan.KindInt: "I", plan.KindDouble: "R", plan.KindDecimal: "R",
		plan.KindText: "T", plan.KindDate: "D", plan.KindTimestamp: "P"}
	if letter, ok := letters[t.Kind()]; ok {
		return letter
	}
	return "?"
}

var trailingZeros = regexp.MustCompile(`\.?0*$`)

func fusionCell(v plan.Value) string {
	switch v.Kind() {
	case plan.KindDouble:
		text := strings.NewReplacer("+Inf", "Infinity", "-Inf", "-Infinity").Replace(strconv.FormatFloat(v.Float(), 'f', 12, 64))
		if text = trailingZeros.ReplaceAllString(text, ""); text == "-0" {
			return "0"
		}
		return text
	case plan.KindTimestamp:
		layout := "2006-01-02T15:04:05"
		if v.Int()%1000 != 0 {
			layout += ".000000"
		} else if v.Int()%1_000_000 != 0 {
			layout += ".000"
		}
		return v.Time().Format(layout)
	}
	return plainCell(v)
}

// sparkTest writes an input of SQLQueryTestSuite. That suite keeps results in a
// golden file, which a faulty build would fill with its wrong rows, so the right
// ones go in a comment to check it against.
func sparkTest(t *test) (string, error) {
	notes := append(t.notes, "In the golden file, the last query must raise an error.")
	if !t.fails {
		notes = append(t.notes, "In the golden file, the last query must give "+countRows(len(t.rows))+":")
		for _, line := range t.lines("\t", plainCell) {
			notes = append(notes, "  "+line)
		}
	}
	blocks := []string{commented("-- ", notes)}
	for _, statement := range slices.Concat(t.setup, t.settings, []string{t.query}) {
		if statement = terminated(statement); strings.Count(statement, ";") > 1 {
			statement = "--QUERY-DELIMITER-START\n" + statement + "\n--QUERY-DELIMITER-END"
		}
		blocks = append(blocks, statement)
	}
	return strings.Join(blocks, "\n\n") + "\n", nil
}
