package report

import (
	"bytes"
	_ "embed"
	"fmt"
	"html/template"
	"slices"
	"strings"
	"time"

	"github.com/planfuzz/planfuzz/internal/report/casetext"
	"github.com/planfuzz/planfuzz/plan"
)

//go:embed report.html.tmpl
var page string

func (r *Report) html() ([]byte, error) {
	t, err := template.New("report").Funcs(template.FuncMap{
		"byBlame": byBlame, "status": knownStatus, "link": webLink, "count": count, "blame": casetext.Blame,
		"hasRows": casetext.HasRows,
	}).Parse(page)
	if err != nil {
		return nil, err
	}
	var b bytes.Buffer
	err = t.Execute(&b, r)
	return b.Bytes(), err
}

// group is the findings with one blame.
type group struct {
	Blame    string
	Findings []*Finding
}

func byBlame(findings []*Finding) (groups []group) {
	for _, f := range findings {
		blame := f.Blame()
		i := slices.IndexFunc(groups, func(g group) bool { return g.Blame == blame })
		if i < 0 {
			i, groups = len(groups), append(groups, group{Blame: blame})
		}
		groups[i].Findings = append(groups[i].Findings, f)
	}
	return groups
}

// DiffLine is one row of a diff. Kind is "missing", "extra" or "same".
type DiffLine struct{ Kind, Text string }

// maxSame is how many rows that both answers have are shown, and maxChanged how many of each other kind.
const (
	maxSame    = 10
	maxChanged = 50
)

// Diff compares the expected rows with the actual ones: as bags, or, if they
// differ only in order, place by place.
func (f *Finding) Diff() (lines []DiffLine) {
	expected, actual := f.Case.Expected, f.Case.Actual
	key := func(row plan.Row) string { return string(plan.AppendKey(nil, row...)) }
	shown := map[string]int{}
	add := func(kind string, row plan.Row) {
		if shown[kind]++; shown[kind] <= maxSame || kind != "same" && shown[kind] <= maxChanged {
			lines = append(lines, DiffLine{kind, casetext.Row(row)})
		}
	}
	spare := map[string]int{}
	for _, row := range actual {
		spare[key(row)]++
	}
	for _, row := range expected {
		if spare[key(row)]--; spare[key(row)] < 0 {
			add("missing", row)
		} else {
			add("same", row)
		}
	}
	for _, row := range actual {
		if spare[key(row)]--; spare[key(row)] >= 0 {
			add("extra", row)
		}
	}
	if shown["missing"]+shown["extra"] == 0 && f.Case.Ordered {
		lines, shown = nil, map[string]int{}
		for i, row := range expected {
			if key(row) == key(actual[i]) {
				add("same", row)
			} else {
				add("missing", row)
				add("extra", actual[i])
			}
		}
	}
	if hidden := shown["same"] + shown["missing"] + shown["extra"] - len(lines); hidden > 0 {
		lines = append(lines, DiffLine{"same", "and " + count(hidden, "more row")})
	}
	return lines
}

// Plot is the number of findings over time, as a step line in a 600 by 120 box.
type Plot struct {
	Points, End string
	Top         int
}

// Plot draws the findings over time.
func (r *Report) Plot() Plot {
	const width, height = 600.0, 120.0
	var times []float64
	for _, f := range r.Findings {
		times = append(times, f.At)
	}
	slices.Sort(times)
	top, end := max(len(times), 1), max(r.Seconds, 0.001)
	var points strings.Builder
	point := func(seconds float64, n int) {
		fmt.Fprintf(&points, "%.1f,%.1f ", min(seconds/end, 1)*width, height-height*float64(n)/float64(top))
	}
	point(0, 0)
	for i, at := range times {
		point(at, i)
		point(at, i+1)
	}
	point(end, len(times))
	return Plot{Points: points.String(), Top: top, End: time.Duration(end * float64(time.Second)).Round(time.Second).String()}
}
