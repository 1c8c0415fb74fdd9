package rules

import (
	"slices"

	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
)

// adaptScanPredicateRule plans a scan of Parquet files whose schemas differ
// from the table's, and moves the filter above it into each file.
//
// A scan means: adapt each stored row to the table's schema, then filter. The
// rule writes the adaptation down as one expression for each column, and gets
// the file's predicate by putting those very expressions in place of the
// columns, so the two cannot disagree. What follows keeps the set of rows for
// which the predicate is TRUE (see fileFilter), and skips a row group only if
// its statistics prove that set empty (see groupPruner).
//
// It must not skip a file that lacks b for
//
//	SELECT * FROM t WHERE b IS NULL
//
// nor, where a is stored as text, trust the stored maximum '2' of {'100', '2'} in
//
//	SELECT * FROM t WHERE a > 50
func adaptScanPredicateRule() optimizer.Rule {
	return optimizer.Rule{
		Name: "adapt_scan_predicate",
		Doc:  "Adapts each Parquet file to the table's schema, rewrites the filter for it, and prunes its row groups.",
		Guards: []optimizer.Guard{
			{Name: "same_name", Faults: []string{"C9"}, Doc: "A stored column or field stands for the table's only if it has the same name, whatever its position."},
			{Name: "struct_not_null", Faults: []string{"C10"}, Doc: "A rebuilt struct needs the stored one's null mask, unless the column is NOT NULL."},
			{Name: "whole_filter", Faults: []string{"C3"}, Doc: "The filter above the scan goes only if the scan has taken every conjunct."},
			{Name: "no_default", Faults: []string{"C4"}, Doc: "A missing column is NULL only if it has no partition value and no default."},
			{Name: "rejects_missing", Faults: []string{"C2"}, Doc: "A file that lacks a column is skipped only if the filter cannot be TRUE without it."},
			{Name: "null_as_false", Faults: []string{"C1"}, Doc: "NULL counts as FALSE only where nothing but AND and OR lies above it."},
			{Name: "cast_injective", Faults: []string{"C7"}, Doc: "A cast moves to the literal only if it keeps stored values apart and in order."},
			{Name: "literal_fits", Faults: []string{"C5"}, Doc: "A literal outside the stored type's range has no stored value to stand for it."},
			{Name: "literal_exact", Faults: []string{"C6"}, Doc: "A literal that the stored type rounds would be another literal."},
			{Name: "cast_monotone", Faults: []string{"C8"}, Doc: "Stored bounds stay bounds only through a cast that is total and keeps their order."},
			{Name: "no_nan", Doc: "A stored maximum ignores NaN, which is greater than every number."},
			{Name: "null_count_known", Faults: []string{"C11"}, Doc: "An absent null count does not prove that there is no NULL."},
			{Name: "no_residual", Faults: []string{"D11"}, Doc: "A shredded member's statistics say nothing of the values that did not fit its typed column."},
		},
		Rewrite: func(c *optimizer.Context, n plan.Node) plan.Node {
			f, filtered := n.(*plan.Filter)
			if !filtered {
				return adaptScan(c, n)
			}
			input := adaptScan(c, f.Input)
			scan, ok := input.(*plan.FileScan)
			if !ok {
				return nil
			}
			return filterFiles(c, scan, f.Cond, input != f.Input)
		},
	}
}

// filterFiles moves the conjuncts that depend on nothing but the row into the
// scan. Each sees the rows that it saw before, or fewer.
func filterFiles(c *optimizer.Context, scan *plan.FileScan, cond *plan.Expr, fresh bool) plan.Node {
	own := plan.SetOf(scan.Cols...)
	taken, kept := splitConjuncts(cond, func(e *plan.Expr) bool {
		return e.Free().SubsetOf(own) && !e.Volatile() && !e.HasSubquery()
	})
	if len(taken) == 0 && !fresh {
		return nil
	}
	out := &plan.FileScan{Table: scan.Table, Cols: scan.Cols, Reads: slices.Clone(scan.Reads)}
	files, filter := scan.Table.StoredFiles(), plan.And(taken...)
	for i := range out.Reads {
		filterFile(c, &files[i], &out.Reads[i], scan.Cols, filter)
	}
	if c.Guard("whole_filter", len(kept) == 0) {
		return out
	}
	return plan.Where(out, kept...)
}

func filterFile(c *optimizer.Context, f *plan.File, read *plan.FileRead, cols []plan.Column, cond *plan.Expr) {
	rewriter := fileFilter{c: c, cols: cols, items: read.Items}
	cond = rewriter.rewrite(cond, true)
	if cond.Fallible() && !read.Filter.Value().IsTrue() {
		// The earlier filter has dropped rows on which this one may fail.
		read.Filter = plan.Call(plan.OpCase, read.Filter, cond, plan.BoolLit(false))
	} else {
		read.Filter = junction(plan.OpAnd, read.Filter, cond)
	}
	if rewriter.readsMissing && c.Guard("rejects_missing", cond.Value().IsFalse()) {
		read.Keep = plan.BoolLit(false)
		return
	}
	p := groupPruner{c, f, read}
	read.Keep = junction(plan.OpAnd, read.Keep, p.mayBe(true, cond))
}

// junction joins terms by AND or OR, without the constants that change
// nothing. A constant that decides it drops the others, unless they can fail.
func junction(op plan.Op, terms ...*plan.Expr) *plan.Expr {
	split, join := plan.Conjuncts, plan.And
	if op == plan.OpOr {
		split, join = plan.Disjuncts, plan.Or
	}
	var flat []*plan.Expr
	for _, e := range terms {
		flat = append(flat, split(e)...)
	}
	decisive := plan.Bool(op == plan.OpOr)
	i := slices.IndexFunc(flat, func(e *plan.Expr) bool { return e.Value().Identical(decisive) })
	if i >= 0 && !slices.ContainsFunc(flat, (*plan.Expr).Fallible) {
		return flat[i]
	}
	return join(flat...)
}
