package sqltext

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/planfuzz/planfuzz/plan"
)

// Check returns nil if the dialect can express the case with the plan's
// meaning, and else an error that names the first construct that it cannot.
// A case that has its own SQL always passes.
func (d *Dialect) Check(c *plan.Case) error {
	if c.SQL != "" || c.Query == nil {
		return nil
	}
	k := checker{Dialect: d}
	for _, t := range c.Tables {
		k.table(t)
	}
	k.node(c.Query)
	k.use(signedNaN, k.nonFinite && k.floatMath)
	k.use(nonFiniteDouble, k.nonFinite)
	k.use(orderedNaN, k.nan || k.nonFinite && (k.floatMath || k.floatSum))
	k.use(floatOverflow, k.extremeFloat && (k.floatMath || k.floatSum))
	k.use(overflowError, k.headroom > 0 && k.largest > k.headroom)
	k.use(wideSum, k.integerSum && k.largest > largestSummand)
	k.use(wideCase, k.wideText && k.changesCase)
	for _, col := range c.Query.Columns() {
		k.require(engineResult, col.Type.Kind() != plan.KindRanked)
		k.use(booleanResult, col.Type == plan.Boolean)
		k.use(timeResult, col.Type.Kind().Temporal())
	}
	k.use(negativeZero, k.signedZero)
	k.use(likeBackslash, k.backslashes && k.computedPattern)
	k.use(variantFraction, k.variantNumbers && k.variantCast)
	for _, f := range plan.Features(c) {
		k.use(construct(f), true)
	}
	if k.missing != "" {
		return fmt.Errorf("the %s dialect cannot express %s", d.name, strings.ReplaceAll(string(k.missing), "_", " "))
	}
	return nil
}

// largestSummand fits in 64 bits a million times over.
const largestSummand = 1 << 43

// safeExponent is that of a DOUBLE which can be squared three times over.
const safeExponent = 37

// checker looks for the first construct that a dialect lacks.
type checker struct {
	*Dialect
	missing construct
	// Some differences show only where certain values meet certain functions.
	nonFinite, floatMath, signedZero bool
	nan                              bool
	backslashes, computedPattern     bool
	variantNumbers, variantCast      bool
	wideText, changesCase            bool
	integerSum                       bool
	extremeFloat, floatSum           bool
	// largest is the largest integer in sight, and headroom the largest that all arithmetic is safe on.
	largest, headroom float64
}

func (k *checker) use(c construct, present bool) {
	if present && k.missing == "" && k.lacks[string(c)] {
		k.missing = c
	}
}

func (k *checker) require(c construct, ok bool) {
	if !ok && k.missing == "" {
		k.missing = c
	}
}

func (k *checker) table(t *plan.Table) {
	k.require(oddName, printable(t.Name))
	for i, c := range t.Columns {
		twice := slices.ContainsFunc(t.Columns[:i], func(o plan.TableColumn) bool { return sameName(o.Name, c.Name) })
		k.require(oddName, printable(c.Name) && !twice)
		k.typ(c.Type)
		k.use("engine_type", c.Type.Kind() == plan.KindRanked)
	}
	k.use("past", len(t.Past) > 0)
	k.use("transaction", happened(t, plan.Begun))
	k.use("parquet", k.inFile != nil && happened(t, plan.Reopened)) // an engine that has those can write files
}

func (k *checker) typ(t plan.Type) {
	if !t.Kind().Scalar() {
		k.require(oddName, printable(string(t)))
		k.use(nestedList, t.Kind() == plan.KindList && t.Elem().Kind() == plan.KindList)
		k.require(engineResult, !strings.Contains(string(t), "ENGINE("))
		k.require(nestedCollation, !strings.Contains(string(t), string(plan.NoCase)))
	}
}

func (k *checker) value(v plan.Value, inVariant bool) {
	switch v.Kind() {
	case plan.KindInt:
		k.largest = max(k.largest, math.Abs(v.Float()))
	case plan.KindDouble:
		f := v.Float()
		k.nonFinite = k.nonFinite || math.IsNaN(f) || math.IsInf(f, 0)
		k.extremeFloat = k.extremeFloat || f != 0 && !math.IsInf(f, 0) && math.Abs(math.Log10(math.Abs(f))) > safeExponent
		k.nan = k.nan || math.IsNaN(f)
		k.signedZero = k.signedZero || f == 0 && math.Signbit(f)
		k.variantNumbers = k.variantNumbers || inVariant
	case plan.KindDecimal:
		k.variantNumbers = k.variantNumbers || inVariant
	case plan.KindText, plan.KindRanked:
		k.use(nulCharacter, strings.ContainsRune(v.Text(), 0))
		k.backslashes = k.backslashes || strings.Contains(v.Text(), `\`)
		k.wideText = k.wideText || utf8.RuneCountInString(v.Text()) < len(v.Text())
	}
	for _, item := range v.Items() {
		k.value(item, inVariant || v.Kind() == plan.KindVariant)
	}
}

func (k *checker) scan(n *plan.Scan) {
	for _, name := range n.Sources {
		i := n.Table.Index(name)
		for _, row := range n.Table.Rows {
			k.value(row[i], false)
		}
		for _, f := range n.Table.Files {
			stored, ok := field(f.Columns, name)
			k.use(structDrift, ok && stored.Type.Kind() == plan.KindStruct && stored.Type != n.Table.Columns[i].Type)
		}
	}
}

func (k *checker) node(n plan.Node) {
	if k.missing != "" {
		return
	}
	switch n := n.(type) {
	case *plan.Scan:
		k.scan(n)
	case *plan.FileScan:
		k.require("a_file_scan", false)
	case *plan.Join:
		k.join(n)
	case *plan.Aggregate:
		k.calls(n.Aggs, false)
		k.use(emptyGroupingSets, len(n.Keys) == 0 && len(n.Sets) > 1)
	case *plan.Window:
		k.calls(n.Aggs, true)
	case *plan.Sort:
		k.order(n.Order)
	case *plan.Limit:
		k.order(n.Order)
	case *plan.DistinctOn:
		k.order(n.Order)
	case *plan.Unnest:
		k.use(unnestedStruct, n.Col.Type.Kind() == plan.KindStruct)
	case *plan.With:
		if k.lacks[string(recursionFromChoice)] {
			k.use(recursionFromChoice, !plan.Deterministic(n.Def) && readsInRecursion(n.Body, n.ID))
		}
		if (k.lacks[string(rereadDraws)] || k.lacks[string(rereadChoice)]) && n.Mode == plan.PlainCTE && rereadsChoice(n) {
			k.use(rereadDraws, plan.Volatile(n.Def))
			k.use(rereadChoice, !plan.Volatile(n.Def))
		}
	case *plan.Recursive:
		k.recursion(n)
		k.unrolled(n)
	}
	plan.Map(n, plan.Mapper{
		Input: func(in plan.Node) plan.Node { k.node(in); return in },
		Expr:  func(e *plan.Expr) *plan.Expr { k.expr(n, e); return e },
	})
}

func (k *checker) order(keys []plan.SortKey) {
	for _, key := range keys {
		k.use(nestedOrder, !key.Expr.Type().Kind().Scalar())
	}
}

func (k *checker) calls(calls []plan.Agg, window bool) {
	for i := range calls {
		a := &calls[i]
		k.use(construct(a.Func), true)
		k.order(a.Order)
		k.use(nestedOrder, a.Func.Info().Extreme && !a.Col.Type.Kind().Scalar())
		k.use(engineExtreme, a.Func.Info().Extreme && a.Col.Type.Kind() == plan.KindRanked)
		k.use(decimalAverage, a.Func == plan.Avg && a.Args[0].Type().Kind() == plan.KindDecimal)
		k.integerSum = k.integerSum || a.Func == plan.Sum && a.Col.Type == plan.BigInt
		k.floatSum = k.floatSum || (a.Func == plan.Sum || a.Func == plan.Avg) && a.Args[0].Type() == plan.Double
		k.use(distinctWindow, window && a.Distinct)
		k.use(filteredWindow, window && a.Filter != nil)
		k.use(looseStringAgg, a.Func == plan.StringAgg && (window || len(a.Order) == 0))
		k.use(distinctStringAgg, a.Func == plan.StringAgg && a.Distinct)
		foreign := func(key plan.SortKey) bool { return !slices.ContainsFunc(a.Args, key.Expr.Equal) }
		k.require(distinctOrder, !a.Distinct || !slices.ContainsFunc(ownOrderOf(a, window), foreign))
		k.use(ignoreNulls, a.IgnoreNulls)
		k.use(ownOrder, len(a.OwnOrder) > 0)
		k.use(computedDefault, a.Func.WindowOnly() && len(a.Args) == 3 && a.Args[2].Op() != plan.OpLiteral)
		if f := a.Frame; f != nil && a.Func.Info().Framed() {
			k.use(groupsFrame, f.Unit == plan.Groups)
			k.use(unorderedGroups, f.Unit == plan.Groups && len(a.Order) == 0)
			k.use(frameExclusion, f.Exclude != "")
			k.use(intervalOffset, countsDays(a))
			k.use(computedOffset, f.Offset != nil)
			k.use(unorderedRange, f.Unit == plan.Range && len(a.Order) == 0)
		}
	}
}
