package sqlfront

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/internal/sqlfront/bind"
)

var (
	// changesMeaning matches the settings under which DuckDB's SQL means something else.
	changesMeaning = regexp.MustCompile(`(?i)null_order|default_order|collation|division|ieee|scalar_subquery|implicit_cast|` +
		`legacy|dialect|deprecated|identifier|non_integer|search_path|^schema$|binary_as_string`)
	// planSetting matches the other engines' settings that only steer the plan.
	planSetting = regexp.MustCompile(`(?i)^(datafusion\.(optimizer|explain|execution\.parquet)\.|` +
		`datafusion\.execution\.(target_partitions|batch_size|coalesce_batches|collect_statistics)$|` +
		`spark\.sql\.(optimizer|adaptive|codegen|shuffle|exchange|join|cbo|subexpressionElimination|constraintPropagation)\.|` +
		`spark\.sql\.(autoBroadcastJoinThreshold|optimizeNullAwareAntiJoin|execution\.reuseSubquery|parquet\.filterPushdown|variant\.pushVariantIntoScan)$)`)
)

func tunesPlans(setting string) bool { return planSetting.MatchString(setting) }

// checkSetup refuses a script whose data may come out differently when another
// engine builds it, or whose settings change what its query means.
func (f *Front) checkSetup(ctx context.Context, s *script) error {
	for _, name := range slices.Sorted(maps.Keys(s.Settings)) {
		if s.dialect == "duckdb" && changesMeaning.MatchString(name) || s.dialect != "duckdb" && !tunesPlans(name) {
			return bind.Unsupportedf("the setting %s, which may change the query's meaning", name)
		}
	}
	// A sequence counts the same way each time that the setup runs.
	unstable, err := f.list(ctx, `SELECT DISTINCT function_name FROM duckdb_functions()
		WHERE stability <> 'CONSISTENT' AND function_name NOT IN ('nextval', 'currval', 'setval', 'setseed', 'getvariable', 'error')`)
	if err != nil {
		return err
	}
	for _, statement := range s.setup {
		if s.dialect != "duckdb" {
			err = checkForeignStatement(statement, s.dialect)
		} else {
			err = checkStatement(statement, unstable)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func checkStatement(s Statement, unstable []string) error {
	tokens := s.Tokens
	if tokens[0].Is("SET", "PRAGMA") {
		for _, t := range tokens[1:min(3, len(tokens))] {
			if t.Kind != String && changesMeaning.MatchString(t.plain()) {
				return bind.Unsupportedf("the setting %s, which may change the query's meaning", t.plain())
			}
		}
	}
	// An earlier query builds nothing. A view is bound where the query uses it,
	// but a later statement may also store its rows.
	if s.IsQuery() {
		return nil
	}
	for i, t := range tokens {
		called := starts(tokens[i+1:], "(") && slices.Contains(unstable, strings.ToLower(t.plain()))
		if called || t.Is("current_date", "current_time", "current_timestamp", "localtime", "localtimestamp", "TABLESAMPLE") || starts(tokens[i:], "USING", "SAMPLE") {
			return bind.Unsupportedf("a setup that uses %s, and so builds other data each time", strings.TrimSpace(t.Text+" "+sampleWord(t)))
		}
	}
	if has(tokens, "LIMIT", "OVER") && has(tokens, "GROUP", "JOIN", "DISTINCT", "UNION") && !has(tokens, "VIEW") {
		return bind.Unsupportedf("a setup whose data may depend on the order of rows")
	}
	return nil
}

func sampleWord(t Token) string {
	if t.Is("USING") {
		return "SAMPLE"
	}
	return ""
}
