package rules

import (
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
)

const pushVariantName = "push_variant_into_scan"

// pushVariantIntoScanRule makes a scan compute the extractions of the filter
// and the projection above it, and read only the members that they name.
//
// A slot of the scan sees the rows that the filter saw, or the projection if
// there is no filter, so it fails where the extraction failed. An extraction
// cannot tell a variant from one that is cut down to the members it names. So
// one that has to stay still reads little, and its error is deferred to its use.
//
// It must read the whole variant, since one without p still counts, in
//
//	SELECT count(v), max(CAST(v.p AS INT)) FROM t
func pushVariantIntoScanRule() optimizer.Rule {
	return optimizer.Rule{
		Name: pushVariantName,
		Doc:  "Makes a scan compute variant extractions, and read only the members that they need.",
		Guards: slotGuards(
			optimizer.Guard{Name: "no_filter", Faults: []string{"D2"}, Doc: "A failing extraction stays above a filter, which drops rows."},
			optimizer.Guard{Name: "raw_unused", Faults: []string{"D9"}, Doc: "A variant is cut down to its extracted members only if nothing else reads it."},
		),
		Rewrite: pushVariant,
	}
}

func pushVariant(c *optimizer.Context, n plan.Node) plan.Node {
	var input plan.Node
	switch n := n.(type) {
	case *plan.Project:
		input = n.Input
	case *plan.Aggregate:
		input = n.Input
	default:
		return nil
	}
	var cond *plan.Expr
	if f, ok := input.(*plan.Filter); ok {
		input, cond = f.Input, f.Cond
	}
	scan := variantScan(input)
	if scan == nil {
		return nil
	}
	s, own := slots{c: c}, plan.SetOf(scan.Cols...)
	into := func(noMoreRows func() bool) mover {
		return func(e *plan.Expr, conditional bool) *plan.Expr {
			if !isExtraction(e) || !e.Free().SubsetOf(own) {
				return nil
			}
			return s.take(e, conditional, noMoreRows)
		}
	}
	cond = into(nil).offer(cond, false)
	if _, ok := n.(*plan.Project); ok {
		n = into(func() bool { return c.Guard("no_filter", cond == nil) }).offerAll(n)
	}
	out := narrowScan(c, scan, s.items, append(plan.Exprs(n), plan.Conjuncts(cond)...))
	if out == nil {
		return nil
	}
	return withInput(n, plan.Where(out, plan.Conjuncts(cond)...))
}

// variantScan returns n as a planned scan, if it is a scan with a variant in it.
// Parquet files may have drifted, so adapt_scan_predicate plans those first.
func variantScan(n plan.Node) *plan.FileScan {
	holdsVariant := func(c plan.Column) bool { return !c.Type.Comparable() }
	switch n := n.(type) {
	case *plan.FileScan:
		if slices.ContainsFunc(n.Cols, holdsVariant) {
			return n
		}
	case *plan.Scan:
		if len(n.Table.Files) == 0 && n.Table.Repeat <= 1 && slices.ContainsFunc(n.Cols, holdsVariant) {
			return planFiles(n, readStored)
		}
	}
	return nil
}

// narrowScan returns a scan with the slots and with what the expressions above
// still read, or nil if that saves nothing.
func narrowScan(c *optimizer.Context, scan *plan.FileScan, slots []plan.Item, above []*plan.Expr) *plan.FileScan {
	var uses variantUses
	needed := columnsRead(above)
	for _, e := range above {
		uses.add(e)
	}
	for _, it := range slots {
		uses.add(it.Expr)
	}
	out := &plan.FileScan{Table: scan.Table, Reads: slices.Clone(scan.Reads)}
	out.Cols = slices.DeleteFunc(slices.Clone(scan.Cols), func(col plan.Column) bool { return !needed.Has(col.ID) })
	for _, it := range slots {
		out.Cols = append(out.Cols, it.Col)
	}
	placeholder := len(out.Cols) == 0 // SQL has no empty select list.
	if placeholder {
		out.Cols = scan.Cols[:1]
	}
	saves := len(slots) > 0
	for i, old := range scan.Reads {
		read := &out.Reads[i]
		read.Items, read.Filter = nil, cutExtractions(read, old.Filter)
		saves = saves || read.Filter != old.Filter
		stored := make(map[plan.ColumnID]*plan.Expr, len(scan.Cols))
		for j, col := range scan.Cols {
			item := old.Items[j]
			if stored[col.ID] = item; !needed.Has(col.ID) {
				continue
			}
			if members := uses.members[col.ID]; members != nil && c.Guard("raw_unused", !uses.raw.Has(col.ID)) {
				item = cutVariant(read, item, members...)
			}
			read.Items, saves = append(read.Items, item), saves || item != old.Items[j]
		}
		for _, it := range slots {
			read.Items = append(read.Items, cutExtractions(read, it.Expr.Substitute(stored)))
		}
		if placeholder {
			read.Items = []*plan.Expr{nullOf(out.Cols[0].Type)}
		}
	}
	if !saves {
		return nil
	}
	return out
}

// variantUses says how expressions read columns: by these members, or raw.
type variantUses struct {
	members map[plan.ColumnID][]string
	raw     plan.ColumnSet
}

func (u *variantUses) add(e *plan.Expr) {
	if member, ok := extractedMember(e); ok {
		if u.members == nil {
			u.members = map[plan.ColumnID][]string{}
		}
		if id := e.Arg(0).Column().ID; !slices.Contains(u.members[id], member) {
			u.members[id] = append(u.members[id], member)
		}
		return
	}
	if e.Op() == plan.OpColumn || e.Query() != nil {
		u.raw = u.raw.Union(e.Free())
	}
	for _, a := range e.Args() {
		u.add(a)
	}
}

// extractedMember returns the top-level member, if e extracts one from a column.
func extractedMember(e *plan.Expr) (string, bool) {
	if !isExtraction(e) || e.Arg(0).Op() != plan.OpColumn || e.Name() == "" {
		return "", false
	}
	member, _, _ := strings.Cut(e.Name(), ".")
	return member, true
}

// cutExtractions makes each extraction in one of read's expressions read only its member.
func cutExtractions(read *plan.FileRead, e *plan.Expr) *plan.Expr {
	return e.Transform(func(e *plan.Expr) *plan.Expr {
		if member, ok := extractedMember(e); ok {
			return e.WithArgs(cutVariant(read, e.Arg(0), member))
		}
		return e
	})
}

// cutVariant reads only these members, if variant is a whole stored column.
func cutVariant(read *plan.FileRead, variant *plan.Expr, members ...string) *plan.Expr {
	if variant.Op() != plan.OpColumn {
		return variant
	}
	stored := read.Stored[variant.Column().ID-1]
	if len(stored.Members) > 0 {
		return variant
	}
	stored.Members = members
	return read.Ref(stored)
}
