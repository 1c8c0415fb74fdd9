package postgres

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/plan"
)

// catalog is what a server says of itself.
type catalog struct {
	info     engine.Info
	switches switches
}

// lastResorts are the methods that a plan falls back on. They are varied, but no switches.
var lastResorts = []string{"enable_seqscan", "enable_nestloop", "enable_sort", "enable_material"}

// idleMethods matches those that generated cases seldom reach, and that would only clutter its settings.
var idleMethods = regexp.MustCompile(`tidscan|async|parallel|gather`)

// costKnobs lead tiny tables to the plans that large ones get.
var costKnobs = []engine.Knob{
	{Name: "from_collapse_limit", Values: []string{"1"}},
	{Name: "join_collapse_limit", Values: []string{"1"}},
	{Name: "geqo_threshold", Values: []string{"2"}},
	{Name: "work_mem", Values: []string{"64kB"}},
	{Name: "random_page_cost", Values: []string{"0.1", "100"}},
	{Name: "cpu_operator_cost", Values: []string{"0", "1"}},
	{Name: "constraint_exclusion", Values: []string{"on"}},
	// Those costs can put a Gather inside a nested loop. To start its workers for each of a thousand rows would pass for a hang.
	{Name: "max_parallel_workers", Values: []string{"0"}, Always: "large"},
	// A table that was never analyzed counts as ten pages, and three of them as billions of rows. To size a
	// shared hash table for those takes many seconds, which would pass for a hang too.
	{Name: "enable_parallel_hash", Values: []string{"off"}, Always: "many_joins"},
	// Without it, the first five runs of a prepared statement are planned with constants for its parameters.
	{Name: "plan_cache_mode", Values: []string{"force_generic_plan"}, Always: "prepared"},
}

func readCatalog(ctx context.Context, s *session) (*catalog, error) {
	ask := func(text string) ([]plan.Row, error) {
		answers, err := s.query(ctx, nil, "", text, 1)
		if err != nil {
			return nil, err
		}
		return answers[0], nil
	}
	version, _, _ := strings.Cut(s.conn.ParameterStatus("server_version"), " ")
	c := &catalog{switches: slices.Clone(rewrites)}
	c.info = engine.Info{Name: name, Version: version, Dialect: name, Narrow: []string{rescanSwitch}, Presets: map[string]string{}}
	c.info.Restores = true
	settings, err := ask(`SELECT name, setting FROM pg_catalog.pg_settings ORDER BY name`)
	if err != nil {
		return nil, err
	}
	c.addSettings(settings)
	bytewise, err := ask(`SELECT 'B' < 'a' AND 'z' < 'é' AND 'a c' < 'ab'`)
	if err != nil {
		return nil, err
	}
	if !bytewise[0][0].Identical(plan.Bool(true)) {
		c.info.DialectChanges = `{"traits":{"locale_order":true}}`
	}
	functions, _ := ask(functionsQuery) // another engine's catalog may not tell
	c.info.Functions = safeFunctions(functions, c.info.DialectChanges == "")
	aggregates, _ := ask(aggregatesQuery)
	c.info.Aggregates = safeAggregates(aggregates, c.info.DialectChanges == "")
	return c, nil
}

func (c *catalog) addSettings(rows []plan.Row) {
	var methods switches
	for _, row := range rows {
		name, value := row[0].Text(), row[1].Text()
		if preset, ok := presets()[name]; ok {
			c.info.Presets[name] = preset
		}
		if i := slices.IndexFunc(costKnobs, func(k engine.Knob) bool { return k.Name == name }); i >= 0 {
			c.info.Knobs = append(c.info.Knobs, costKnobs[i])
		}
		if strings.HasSuffix(name, "_collapse_limit") {
			c.switches = append(c.switches, toggle{name: name, value: "1"})
		}
		if !strings.HasPrefix(name, "enable_") || value != "on" && value != "off" {
			continue
		}
		if !slices.Contains(lastResorts, name) {
			methods = append(methods, toggle{name: name, value: "false"})
		}
		if !idleMethods.MatchString(name) {
			other := map[string]string{"on": "false", "off": "true"}[value]
			c.info.Knobs = append(c.info.Knobs, engine.Knob{Name: name, Values: []string{other}})
		}
	}
	c.switches = slices.Concat(c.switches, methods, drawRewrites)
	for _, t := range c.switches {
		c.info.Switches = append(c.info.Switches, t.name)
	}
}

// functionsQuery lists the built-in scalar functions that give one result for the same arguments.
// Those that carry out an operator or a cast, or are an aggregate's parts, are not for calling.
const functionsQuery = `SELECT proname, oidvectortypes(proargtypes), format_type(prorettype, NULL)
FROM pg_catalog.pg_proc AS p
WHERE pronamespace = 'pg_catalog'::regnamespace AND prokind = 'f' AND provolatile = 'i'
  AND NOT proretset AND provariadic = 0 AND pronargs BETWEEN 1 AND 4
  AND oid NOT IN (SELECT oprcode::oid FROM pg_catalog.pg_operator UNION SELECT castfunc FROM pg_catalog.pg_cast
    UNION SELECT amproc::oid FROM pg_catalog.pg_amproc UNION SELECT aggtransfn::oid FROM pg_catalog.pg_aggregate
    UNION SELECT aggfinalfn::oid FROM pg_catalog.pg_aggregate)
ORDER BY 1, 2`

var (
	planTypes = map[string]plan.Type{
		"boolean": plan.Boolean, "smallint": plan.SmallInt, "integer": plan.Integer, "bigint": plan.BigInt,
		"double precision": plan.Double, "text": plan.Varchar, "date": plan.Date,
		"timestamp without time zone": plan.Timestamp,
	}
	unsafe = regexp.MustCompile(`^(` + strings.Join([]string{
		// Internal ones.
		`_?pg_.*|.*hash.*|int[248].*|float[48].*|text.*|bool.*|d(exp|log1|log10|round|trunc)|.*_(cmp|larger|smaller).*`,
		// A small argument can ask for a huge result.
		`repeat|[lr]pad`,
		// Keywords with a syntax of their own.
		`position|overlay|overlaps|substring|normalize|extract|.*like.*|similar_.*|xml.*`,
	}, "|") + `)$`)
)

// safeFunctions returns the rows of [functionsQuery] that have plan types only.
// A function's text has the database's collation, so it is of use only if that is bytewise.
func safeFunctions(rows []plan.Row, bytewise bool) (safe []engine.Function) {
	for _, row := range rows {
		f := engine.Function{Name: row[0].Text(), Result: planTypes[row[2].Text()]}
		for param := range strings.SplitSeq(row[1].Text(), ", ") {
			f.Params = append(f.Params, planTypes[param])
		}
		typed := f.Result != "" && !slices.Contains(f.Params, "")
		if typed && !unsafe.MatchString(f.Name) && (bytewise || f.Result != plan.Varchar) {
			safe = append(safe, f)
		}
	}
	return safe
}

// aggregatesQuery lists the built-in aggregates and window functions. A hypothetical-set aggregate takes
// a row to place among the others. any_value may return any input, even under an ORDER BY.
const aggregatesQuery = `SELECT proname, CASE aggkind WHEN 'h' THEN '"any", "any"' ELSE oidvectortypes(proargtypes) END,
  format_type(prorettype, NULL), coalesce(aggkind = 'o', false)
FROM pg_catalog.pg_proc AS p LEFT JOIN pg_catalog.pg_aggregate ON aggfnoid = p.oid
WHERE pronamespace = 'pg_catalog'::regnamespace AND prokind IN ('a', 'w') AND pronargs BETWEEN 1 AND 3 AND proname <> 'any_value'
ORDER BY 1, 2`

// safeAggregates returns the rows of [aggregatesQuery] in the terms of [engine.Info].
func safeAggregates(rows []plan.Row, bytewise bool) (safe []engine.Function) {
	params := map[string]plan.Type{`"any"`: "ANY", "anyelement": "ANY", "anynonarray": "ANY", "anycompatible": "ANY"}
	maps.Copy(params, planTypes)
	results := map[string]plan.Type{"anyarray": "ANY[]", "numeric": plan.Double, "json": plan.Varchar, "jsonb": plan.Varchar}
	maps.Copy(results, params)
	for _, row := range rows {
		f := engine.Function{Name: row[0].Text(), Result: results[row[2].Text()]}
		for param := range strings.SplitSeq(row[1].Text(), ", ") {
			f.Params = append(f.Params, params[param])
		}
		if row[3].IsTrue() { // an ordered-set aggregate lists its values last
			slices.Reverse(f.Params)
		}
		maybeText := f.Result == plan.Varchar || strings.HasPrefix(string(f.Result), "ANY")
		if f.Result != "" && !slices.Contains(f.Params, "") && (bytewise || !maybeText) {
			safe = append(safe, f)
		}
	}
	return safe
}
