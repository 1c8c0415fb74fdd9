package report

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"slices"
	"strings"
	"time"

	"github.com/planfuzz/planfuzz/internal/report/casetext"
)

var (
	//go:embed report.html.tmpl
	page string
	//go:embed report.css
	style string
	//go:embed report.js
	script string
)

func (r *Report) html() ([]byte, error) {
	t, err := template.New("report").Funcs(template.FuncMap{
		"name": knownName, "status": knownStatus, "link": webLink, "count": count, "blame": casetext.Blame,
		"hasRows": casetext.HasRows, "step": casetext.Step,
		"cutShort":   func() string { return casetext.CutShort },
		"style":      func() template.CSS { return template.CSS(style) },
		"script":     func() template.JS { return template.JS(script) },
		"scriptHash": scriptHash,
	}).Parse(page)
	if err != nil {
		return nil, err
	}
	var b bytes.Buffer
	err = t.Execute(&b, r)
	return b.Bytes(), err
}

// scriptHash lets the page's policy allow its own script and no other.
func scriptHash() string {
	sum := sha256.Sum256([]byte(script))
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}

// All lists the findings, and then the notes.
func (r *Report) All() []*Finding { return slices.Concat(r.Findings, r.Notes) }

// Verdicts counts the findings and notes with each verdict.
func (r *Report) Verdicts() []Share {
	return r.tally(func(f *Finding) string { return string(f.Signature.Verdict) })
}

// Places counts the findings and notes with each guilty step.
func (r *Report) Places() []Share { return r.tally((*Finding).Place) }

func (r *Report) tally(key func(*Finding) string) []Share {
	all, counts := r.All(), map[string]int{}
	for _, f := range all {
		counts[key(f)]++
	}
	return ranked(counts, len(all))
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
