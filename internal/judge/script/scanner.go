package script

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/internal/engines/profile"
	"github.com/planfuzz/planfuzz/internal/sqlread/outline"
	"github.com/planfuzz/planfuzz/plan"
)

// scanner finds the nondeterminism of scripts in one dialect.
type scanner struct {
	reader  *outline.Reader
	reading *profile.Reading
	// setup is that of the last script. The next one often starts with the same statements.
	setup []summary
}

func newScanner(r *outline.Reader) *scanner {
	return &scanner{reader: r, reading: readingOf(r.Dialect)}
}

// definition is a view, a macro or a prepared statement: SQL that runs when it is used.
type definition struct {
	statement
	name string
}

// scan reads a script. keepsOrder is set if the engine promises to keep the order of insertion.
func (s *scanner) scan(ctx context.Context, c *plan.Case, keepsOrder bool) (*nondeterminism, error) {
	sql, err := s.reader.Read(ctx, c.SQL)
	if err != nil {
		return nil, err
	}
	s.summarizeSetup(c.Setup)
	definitions, err := s.definitions(ctx)
	if err != nil {
		return nil, err
	}
	whole := s.total(c)
	d := &nondeterminism{reading: s.reading, top: outline.Seq{}.Query(), collates: whole.collates}
	parts := sql.Split(";")
	if keepsOrder && !whole.dropsOrder && probesSeeTheData(parts) {
		d.order = &insertionOrder{definitions, s.setup}
	}
	d.scanSQL(parts, len(c.Setup), whole)
	d.scanUsed(definitions)
	d.defined = s.created(definitions, parts)
	if !probesSeeTheData(parts) {
		d.dropProbes()
	}
	if whole.anyScalarRow {
		d.untestable = "a scalar subquery may return any of its rows"
	}
	if s.buildsOtherData(definitions) {
		d.unstableSetup = true
		d.volatile = cmp.Or(d.volatile, "the setup builds other data each time")
	}
	meaning := s.reading.Meaning
	d.floats = whole.floats || meaning == nil || meaning.FloatFractions
	d.Floats = true
	return d, nil
}

func (s *scanner) definitions(ctx context.Context) (all []definition, err error) {
	for i, st := range s.setup {
		if !st.defines {
			continue
		}
		nodes, err := s.reader.Read(ctx, st.text)
		if err != nil {
			return nil, err
		}
		_, name := nodes.Object()
		if nodes.At(0).Is("PREPARE") {
			name = outline.Seq{nodes.At(1)}
		}
		all = append(all, definition{statement{nodes, i}, name.Last().Name()})
	}
	return all, nil
}

func (s *scanner) created(definitions []definition, parts []outline.Seq) (names []string) {
	for _, def := range definitions {
		names = append(names, def.name)
	}
	for _, st := range s.setup {
		if st.table != "" {
			names = append(names, st.table)
		}
	}
	for _, part := range parts {
		_, name := part.Object()
		names = append(names, name.Last().Name())
	}
	return names
}

// buildsOtherData reports whether the setup stores a draw or the time.
// A view's draws are made anew by each query, unless a table stores them.
func (s *scanner) buildsOtherData(definitions []definition) bool {
	var drawing []string
	usesDrawing := func(text string) bool {
		return slices.ContainsFunc(drawing, func(name string) bool { return hasWord(text, name) })
	}
	for _, def := range definitions {
		if st := s.setup[def.position]; st.draws || usesDrawing(st.text) {
			drawing = append(drawing, def.name)
		}
	}
	return slices.ContainsFunc(s.setup, func(st summary) bool {
		return !st.defines && (st.draws || usesDrawing(st.text))
	})
}

func (s *scanner) summarizeSetup(setup []string) {
	known := 0
	for known < min(len(setup), len(s.setup)) && s.setup[known].text == setup[known] {
		known++
	}
	if known < len(s.setup) {
		s.setup = slices.Clone(s.setup[:known]) // an earlier scan still reads the rest
	}
	for _, text := range setup[known:] {
		s.setup = append(s.setup, summarize(text, s.reading.Probing))
	}
}

// total is the summary of a whole script, with its settings.
func (s *scanner) total(c *plan.Case) summary {
	text := []string{c.SQL}
	for name := range c.Settings {
		text = append(text, name)
	}
	whole := summarize(strings.Join(text, "\n"), s.reading.Probing)
	for _, st := range s.setup {
		whole.collates = whole.collates || st.collates
		whole.floats = whole.floats || st.floats
		whole.numbersRows = whole.numbersRows || st.numbersRows
		whole.hasKey = whole.hasKey || st.hasKey
		whole.dropsOrder = whole.dropsOrder || st.dropsOrder
		whole.anyScalarRow = whole.anyScalarRow || st.anyScalarRow
	}
	return whole
}
