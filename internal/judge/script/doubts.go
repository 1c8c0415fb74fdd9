package script

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/internal/judge/rows"
	"github.com/planfuzz/planfuzz/internal/sqlread/outline"
	"github.com/planfuzz/planfuzz/plan"
)

// doubts is what a script's syntax shows of the ways in which its answer is not fixed.
type doubts struct {
	rows.Tolerance
	dialect string
	top     *outline.Query
	// read holds the query, and the views and macros that it uses.
	read  []outline.Seq
	sites []site
	// varies says why the answer may change from run to run, and opaque why
	// it may change with the plan in a way that no run can test.
	varies, opaque string
	// unstable is set if the setup builds other data each time, and stateful if a query may change it.
	unstable, stateful bool
	// floats and collates are set if the script may hold floats, or a collation.
	floats, collates bool
}

const (
	drawNames  = `random rand randn uniform randstr uuid uuidv4 uuidv7 gen_random_uuid shuffle`
	clockNames = `now today get_current_time get_current_timestamp transaction_timestamp current_localtime
		current_localtimestamp unix_timestamp curdate age current_date current_time current_timestamp localtime localtimestamp`
)

var (
	draws, clocks = words(drawNames), words(clockNames)
	// planBound functions tell of the plan, the session or the order of work.
	planBound = words(`stats vector_type current_setting current_query current_query_id current_connection_id txid_current
		current_transaction_id currval setval setseed query json_execute_serialized_sql json_serialize_plan
		monotonically_increasing_id spark_partition_id input_file_name reflect java_method count_min_sketch
		reservoir_quantile percentile_approx histogram_numeric`)

	definition    = regexp.MustCompile(`(?is)^\s*CREATE\b[^(]*?\b(VIEW|MACRO|FUNCTION)\b`)
	unstableSetup = regexp.MustCompile(`(?i)\b(` + strings.Join(strings.Fields(drawNames+" "+clockNames), "|") +
		`)\s*\(|\b(current_(date|time|timestamp)|localtime(stamp)?|tablesample|using\s+sample)\b`)
	// intervalValue is an interval that is not just added to a date.
	intervalValue = regexp.MustCompile(`(?i)[^-+\s]\s*\binterval\b`)
	intervalUnits = []*regexp.Regexp{
		regexp.MustCompile(`(?i)(\b|\d)(year|quarter|month|mon)s?\b`),
		regexp.MustCompile(`(?i)(\b|\d)(week|day)s?\b`),
		regexp.MustCompile(`(?i)(\b|\d)(hour|minute|\w*second)s?\b|'\d+:\d\d`),
	}
	floatSource = regexp.MustCompile(`(?i)double|float|real|/|\*\*|\^|\de[-+]?\d|\d[df]\b|read_|parquet|csv|json|` +
		`\b(avg|mean|median|quantile\w*|std\w*|var\w*|sqrt|cbrt|pow\w*|exp|ln|log\w*|a?(sin|cos|tan)\w*|pi|rand\w*|epoch|\w+_(rank|dist))\s*\(`)
)

func words(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

func findDoubts(ctx context.Context, r *outline.Reader, c *plan.Case) (*doubts, error) {
	query, err := r.Read(ctx, c.SQL)
	if err != nil {
		return nil, err
	}
	d := &doubts{dialect: r.Dialect, top: query.Query()}
	d.scan(query, len(c.Setup))
	unused := map[int]outline.Seq{}
	for i, text := range c.Setup {
		if !definition.MatchString(text) {
			continue
		}
		if unused[i], err = r.Read(ctx, text); err != nil {
			return nil, err
		}
	}
	for more := true; more; {
		more = false
		for i := range c.Setup {
			_, name := unused[i].Object()
			if len(name) > 0 && slices.ContainsFunc(d.read, func(s outline.Seq) bool { return s.Mentions(name.Last().Name()) > 0 }) {
				d.scan(unused[i], i)
				unused[i], more = nil, true
			}
		}
	}
	d.scanText(c, unused)
	return d, nil
}

// scanText looks at the statements that build the data. They may be long, so
// it does not take them apart, and errs on the side of doubt.
func (d *doubts) scanText(c *plan.Case, unused map[int]outline.Seq) {
	sums := slices.ContainsFunc(d.sites, func(s site) bool { return s.snap != nil })
	all := append(slices.Clip(c.Setup), c.SQL)
	for name := range c.Settings {
		all = append(all, name)
	}
	for i, text := range all {
		lower := strings.ToLower(text)
		d.collates = d.collates || strings.Contains(lower, "collat")
		// In DataFusion, 1.5 is a float.
		d.floats = sums && (d.floats || d.dialect != "duckdb" || floatSource.MatchString(text))
		if strings.Contains(lower, "scalar_subquery_error_on_multiple_rows") {
			d.opaque = "a scalar subquery may return any of its rows"
		}
		// A view's draws are made anew by each query, unless a table stores them.
		_, defines := unused[i]
		if i < len(c.Setup) && (!defines || unused[i] != nil && d.stores(c, unused[i])) && mayDraw(lower) {
			d.unstable, d.varies = true, cmp.Or(d.varies, "the setup builds other data each time")
		}
	}
	d.Floats, d.NearZero = true, d.floats
	if d.has("DISTINCT", "GROUP", "UNION", "INTERSECT", "EXCEPT", "MIN", "MAX", "LEAST", "GREATEST") && mixesIntervals(all) {
		d.opaque = "either of two equal intervals, such as 1 month and 30 days, may stand for both"
	}
}

// mixesIntervals reports whether intervals occur as values, and in units that an engine keeps apart.
func mixesIntervals(statements []string) bool {
	if !slices.ContainsFunc(statements, func(text string) bool {
		return strings.Contains(strings.ToLower(text), "interval") && intervalValue.MatchString(text)
	}) {
		return false
	}
	units := 0
	for _, unit := range intervalUnits {
		if slices.ContainsFunc(statements, unit.MatchString) {
			units++
		}
	}
	return units > 1
}

func (d *doubts) stores(c *plan.Case, view outline.Seq) bool {
	_, name := view.Object()
	return slices.ContainsFunc(c.Setup, func(text string) bool {
		return !definition.MatchString(text) && strings.Contains(strings.ToLower(text), name.Last().Name())
	})
}

// mayDraw spares most text the slow pattern.
func mayDraw(lower string) bool {
	return slices.ContainsFunc([]string{"rand", "uni", "uuid", "shuffle", "now", "today", "time", "cur", "age", "sample"},
		func(part string) bool { return strings.Contains(lower, part) }) && unstableSetup.MatchString(lower)
}

func (d *doubts) has(words ...string) bool {
	return slices.ContainsFunc(d.read, func(s outline.Seq) bool { return s.Has(words...) })
}

// scan reads one statement, whose position is that in the setup, or just past it.
func (d *doubts) scan(statement outline.Seq, position int) {
	d.read = append(d.read, statement)
	outline.Visitor{
		Query: func(q *outline.Query, scope outline.Scope) { d.scanQuery(q, scope, position, len(d.read) == 1) },
		Run: func(run outline.Seq, scope outline.Scope) {
			for i := range run {
				if run[i].Name() != "" {
					d.scanWord(statement, run, i, scope, position)
				}
			}
		},
	}.Walk(statement)
}

func (d *doubts) scanWord(statement, run outline.Seq, i int, scope outline.Scope, position int) {
	name, next := run[i].Name(), run.At(i+1)
	called := next.Is("(")
	switch {
	case run.Keyword(i, "TABLESAMPLE"), run[i].Is("USING") && next.Is("SAMPLE"):
		d.opaque = "a sample may hold any rows"
	case run.Keyword(i, "ASOF", "POSITIONAL", "NEAREST"):
		d.opaque = strings.ToUpper(name) + " may pair rows by their order"
	case run.Keyword(i, "LIMIT", "OFFSET"), run.Keyword(i, "TOP") && i == 0 && next.Name() == "" && len(run) > 2 && !next.Is(",", "."):
		d.opaque = strings.ToUpper(name) + " may keep any of the tied rows"
	case called && (planBound[name] || strings.HasPrefix(name, "approx_") || strings.HasPrefix(name, "hll_") || draws[name] && len(next.Inner) > 0),
		strings.HasPrefix(name, "duckdb_"), strings.HasPrefix(name, "pragma_"), name == "df_settings", name == "pg_settings":
		d.opaque, d.stateful = name+" may depend on the plan", d.stateful || strings.HasPrefix(name, "set")
	case called && draws[name]:
		d.varies = name + "() has many right answers"
		if scope.Rerun || scope.Clause == "FROM" || slices.ContainsFunc(scope.Defines, func(cte outline.CTE) bool { return mayRecompute(statement, cte) }) {
			d.opaque = "SQL leaves open how often this " + name + "() is drawn"
		}
	case clocks[name] && (called && (name != "age" || len(next.Inner.Split(",")) == 1) || strings.HasPrefix(name, "current_") || strings.HasPrefix(name, "local")):
		d.varies = name + " changes with the clock"
	case called && name == "nextval":
		d.stateful = true
		d.sites = append(d.sites, site{position: position, why: "nextval() may number the rows in any order",
			shake: []outline.Edit{run[i : i+2].Replace("CAST(random() * 1000000 AS BIGINT)")}})
	case called:
		d.scanCall(run, i, scope, position)
	}
}

func mayRecompute(statement outline.Seq, cte outline.CTE) bool {
	kept := cte.All.At(len(cte.All) - 2).Is("MATERIALIZED")
	return statement.Mentions(cte.Name()) > 2 && (!kept || cte.All.At(len(cte.All)-3).Is("NOT"))
}
