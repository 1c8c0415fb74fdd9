package script

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/internal/sqlread/outline"
	"github.com/planfuzz/planfuzz/plan"
)

// secondOpinion holds an answer against the second engine, if that is sure to read the script
// in the same way and agrees with itself, optimized or not. Else there is no verdict.
func (t *trial) secondOpinion(ctx context.Context, got []plan.Row) judge.Judgement {
	// A case with a plan comes here if the evaluator has abstained, as it does where engines differ.
	if t.c.Query != nil || t.writes || t.volatile != "" || t.untestable != "" || t.outer.Support != nil {
		return judge.Judgement{}
	}
	second := t.outer.SecondOpinion(ctx, t.c, true)
	if second == nil || !t.meansTheSame(ctx, second.Info()) {
		return judge.Judgement{}
	}
	t.reference = second
	want, failure := t.recall(ctx, second, t.c)
	if failure != nil || !sameKinds(got, want) {
		return judge.Judgement{}
	}
	j := t.compare(ctx, got, want)
	if !j.Verdict.Judged() || j.Verdict.Faulty() && !t.agreesWithItself(ctx, second, want) {
		return judge.Judgement{}
	}
	j.Reference, j.Reason = judge.BySecondEngine, joinReasons(j.Reason, "the reference is "+second.Name)
	return j
}

func (t *trial) agreesWithItself(ctx context.Context, second *judge.Runner, unoptimized []plan.Row) bool {
	optimizer := second.With("its optimized run", func(req *engine.Request) { req.Unoptimized = false })
	optimized, failure := t.recall(ctx, optimizer, t.c)
	if failure != nil || len(optimized) != len(unoptimized) {
		return false
	}
	return t.limitChooses() || t.SameBag(optimized, unoptimized)
}

var (
	// stableCalls are the functions, types and keywords ahead of a bracket
	// that have meant the same in every release of the second engine.
	stableCalls = words(`select from where and or not in exists any all some as on using join lateral by having qualify
		over filter values union except intersect distinct when then else case between like is materialized rollup cube
		sets limit offset key unique cast try_cast decimal numeric varchar struct row
		count sum min max avg bool_and bool_or string_agg list array_agg first last arg_min arg_max grouping count_if
		row_number rank dense_rank ntile lag lead first_value last_value nth_value
		coalesce nullif ifnull if abs lower upper length len ascii starts_with contains unnest range generate_series`)
	// portableCalls mean the same in another engine too, on ASCII text, if [sqlread.Front.Portable] takes them.
	portableCalls = words(`power pow sqrt trim ltrim rtrim ends_with greatest least`)
)

// meansTheSame reports whether the second engine is known to read the script as the subject does.
func (t *trial) meansTheSame(ctx context.Context, second engine.Info) bool {
	foreign := t.info.Dialect != second.Dialect
	if !foreign && slices.Compare(release(t.info.Version), release(second.Version)) > 0 {
		return false // where a later release differs, it has more likely mended a bug than made one
	}
	defined := map[string]bool{}
	var statements []outline.Seq
	for _, text := range append(slices.Clip(t.c.Setup), t.c.SQL) {
		// Engines disagree on the case of other letters, and on what is a space.
		if foreign && strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
			return false
		}
		s, err := t.scanner.reader.Read(ctx, text)
		_, name := s.Object()
		if err != nil || len(name) == 0 && len(statements) < len(t.c.Setup) {
			return false
		}
		statements, defined[name.Last().Name()] = append(statements, s), true
	}
	known := func(name string) bool { return defined[name] || stableCalls[name] || foreign && portableCalls[name] }
	stable := all(statements, func(s outline.Seq) bool { return isStable(s, known) })
	// What a cast makes of odd text, and how it rounds, is each engine's own.
	casts := foreign && slices.ContainsFunc(t.read, func(s statement) bool { return castsValues(s.nodes) })
	return stable && !casts && t.Front.Portable(ctx, t.c, t.info.Dialect) == nil
}

// isStable reports whether a statement has only known calls, and none of the operators and types that have changed.
func isStable(s outline.Seq, known func(name string) bool) bool {
	stable := true
	outline.Visitor{Run: func(run outline.Seq, scope outline.Scope) {
		for i, n := range run {
			alias := scope.Clause == "FROM" && run.At(i-1).Is("(", "AS")
			unknownCall := run.At(i+1).Is("(") && n.Name() != "" && !alias && !known(n.Name())
			toText := n.Is("::", "AS") && run.At(i+1).Is("VARCHAR", "TEXT", "STRING", "JSON", "VARIANT")
			changed := n.Is("/", "//", "%", "||", "->", "->>", "INTERVAL", "COLLATE", "TIMESTAMPTZ", "PIVOT", "UNPIVOT")
			stable = stable && !unknownCall && !toText && !changed
		}
	}}.Walk(s)
	return stable
}

// castsValues reports whether a statement casts anything but NULL.
func castsValues(s outline.Seq) bool {
	for i, n := range s {
		cast := n.Is("CAST", "TRY_CAST") && !s.At(i+1).Inner.At(0).Is("NULL") || n.Is("::") && !s.At(i-1).Is("NULL")
		if cast || castsValues(n.Inner) {
			return true
		}
	}
	return false
}

var digits = regexp.MustCompile(`\d+`)

// release returns the numbers in a version.
func release(version string) (numbers []int) {
	for _, text := range digits.FindAllString(version, 3) {
		n, _ := strconv.Atoi(text) // one that is too large counts as the largest
		numbers = append(numbers, n)
	}
	return numbers
}

// sameKinds reports whether two engines gave each column the same kind of value.
func sameKinds(a, b []plan.Row) bool {
	kinds := map[int]plan.Kind{}
	for _, row := range slices.Concat(a, b) {
		for i, v := range row {
			if v.IsNull() {
				continue
			}
			if kind, seen := kinds[i]; seen && kind != v.Kind() {
				return false
			}
			kinds[i] = v.Kind()
		}
	}
	return len(a) == 0 || len(b) == 0 || len(a[0]) == len(b[0])
}
