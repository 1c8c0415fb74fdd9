package gen

import (
	"github.com/planfuzz/planfuzz/internal/engines/trait"
	"github.com/planfuzz/planfuzz/plan"
)

// weight says how many times in a hundred the generator takes one turn.
type weight struct {
	// feature, if set, is what the turn writes. A focus raises the weight, and going without makes it 0.
	feature plan.Feature
	// The figures for planfuzz's own rules, for an engine, and for one with the trait Slow.
	own, engine, slow int
}

// The table of weights.
var (
	// Databases and their tables.
	parquetDatabase    = weight{"parquet", 22, 22, 10}
	parquetVariants    = weight{"parquet", 35, 35, 35}
	laterParquetTable  = weight{"parquet", 50, 50, 50}
	themed             = weight{"", 20, 65, 40}
	largeDatabase      = weight{"large", 3, 3, 3}
	largeWithoutEngine = weight{"large", 5, 5, 5}
	middlingDatabase   = weight{"", 0, 6, 0}
	inexactDoubles     = weight{"", 12, 0, 0}
	oneSpelling        = weight{"", 25, 55, 55}
	keyedTable         = weight{"keys", 50, 40, 20}
	engineView         = weight{"view", 6, 6, 6}
	anyView            = weight{"view", 1, 1, 1}
	partitioned        = weight{"", 30, 30, 30}
	pastRowGroup       = weight{"", 22, 33, 22}
	wideDatabase       = weight{"", 35, 30, 0}
	engineTyped        = weight{"engine_type", 0, 25, 20}
	tableWithPast      = weight{"past", 0, 28, 0}
	openTransaction    = weight{"transaction", 0, 15, 0}
	largeWithPast      = weight{"past", 0, 60, 0}
	declaredOrder      = weight{"sort_order", 0, 40, 0}
	disjointGroups     = weight{"", 0, 80, 0}
	closingEvent       = weight{"", 0, 40, 0}
	fewKindsOfEvent    = weight{"", 0, 65, 0}
	hivePaths          = weight{"hive", 20, 20, 20}

	// Forms other than a SELECT. Each costs an engine a new database.
	preparedForm        = weight{"prepared", 0, 2, 0}
	insertForm          = weight{"insert", 0, 1, 0}
	deleteForm          = weight{"delete", 0, 1, 0}
	updateForm          = weight{"update", 0, 1, 0}
	changedAfterPrepare = weight{"past", 0, 75, 0}
	updateBySubquery    = weight{"scalar_subquery", 0, 35, 0}

	// The types of columns. Some come only as a hazard, or in a focus.
	secondInteger   = weight{"", 20, 20, 20}
	booleanColumn   = weight{"", 24, 24, 24}
	textColumn      = weight{"varchar", 30, 30, 30}
	doubleColumn    = weight{"double", 25, 25, 25}
	decimalColumn   = weight{"decimal", 14, 14, 14}
	dateColumn      = weight{"date", 13, 13, 13}
	timestampColumn = weight{"timestamp", 13, 13, 13}
	collatedColumn  = weight{"collation", 0, 0, 0}
	structColumn    = weight{"struct", 18, 18, 18}
	listColumn      = weight{"list", 6, 6, 6}
	variantColumn   = weight{"variant", 0, 0, 0}

	// Hazards. Engines may move errors about, so those count for less there.
	collationHazard  = weight{"collation", 9, 9, 9}
	variantHazard    = weight{"variant", 14, 7, 7}
	failingText      = weight{"", 13, 3, 3}
	signedZeroHazard = weight{"", 4, 4, 4}

	// The query as a whole, and its leaves.
	recursiveQuery   = weight{"recursive_cte", 13, 13, 13}
	volatileQuery    = weight{"volatile", 13, 13, 13}
	nativeQuery      = weight{"native", 14, 14, 14}
	mixedTypesQuery  = weight{"native", 40, 40, 40}
	tellingQuery     = weight{"", 40, 85, 0}
	tellingIfQuick   = weight{"", 0, 25, 0}
	packedQuery      = weight{"", 0, 25, 90}
	drawingCTE       = weight{"volatile_cte", 12, 12, 12}
	summedLargeTable = weight{"aggregate", 85, 85, 85}
	sortedResult     = weight{"sort", 10, 10, 10}
	nestedRecursion  = weight{"nested_cte", 30, 30, 30}
	valuesLeaf       = weight{"values", 4, 4, 4}
	largeLeaf        = weight{"large", 50, 50, 50}
	topOfLarge       = weight{"limit", 35, 35, 35}
	belowTopOfLarge  = weight{"", 0, 50, 0}
	filteredParquet  = weight{"filter", 55, 55, 55}

	// Close-ups.
	plainCloseUp       = weight{"", 14, 16, 0}
	closeUpOfLandmark  = weight{"", 16, 32, 0}
	closeUpOfLarge     = weight{"", 16, 65, 0}
	nativeCloseUp      = weight{"native", 0, 75, 0}
	landmarkUser       = weight{"", 45, 50, 0}
	computedCloseUp    = weight{"", 20, 30, 0}
	keyedCorrelation   = weight{"", 25, 35, 0}
	paddedCloseUp      = weight{"outer_join", 25, 25, 0}
	subqueriesOfPadded = weight{"subquery_in_select", 25, 50, 0}

	// Joins.
	limitedJoinInput  = weight{"limit", 32, 32, 32}
	outerInChain      = weight{"outer_join", 20, 20, 20}
	subqueriesInJoin  = weight{"subquery_in_join", 25, 25, 25}
	distinctJoinSide  = weight{"distinct", 25, 25, 25}
	outerLateral      = weight{"outer_join", 40, 40, 40}
	innerLateral      = weight{"inner_join", 40, 40, 40}
	lateralUnnest     = weight{"unnest", 20, 20, 20}
	correlatedLateral = weight{"correlated", 95, 95, 95}
	subqueryCondition = weight{"subquery_in_join", 12, 12, 12}
	onHotKeys         = weight{"", 10, 45, 30}
	distinctSide      = weight{"distinct", 5, 22, 15}
	outerToGroups     = weight{"outer_join", 18, 45, 35}
	unnestedGroups    = weight{"unnest", 8, 40, 20}
	limitedGroups     = weight{"limit", 60, 60, 60}
	joinedGroups      = weight{"inner_join", 15, 15, 15}

	// Idioms.
	topOfOuterJoin      = weight{"outer_join", 60, 25, 25}
	topOfUnion          = weight{"union", 50, 15, 15}
	semiJoinIdiom       = weight{"semi_join", 35, 35, 35}
	distinctAboveUnread = weight{"distinct", 35, 35, 35}
	distinctUnreadSide  = weight{"distinct", 50, 50, 50}
	outerSubqueryJoin   = weight{"outer_join", 75, 75, 75}
	fullBelowTop        = weight{"full_join", 70, 70, 70}
	fullAmongOuter      = weight{"full_join", 15, 15, 15}
	fullUnmatched       = weight{"full_join", 20, 20, 20}
	fullSubqueryJoin    = weight{"full_join", 45, 45, 45}
	outerBelowTotals    = weight{"outer_join", 25, 25, 25}
	outerInIdiom        = weight{"outer_join", 12, 12, 12}
	correlatedUnnest    = weight{"correlated", 0, 0, 0}
	innerTwin           = weight{"inner_join", 50, 50, 50}

	// Aggregates, windows, limits and set operations.
	groupedBySets    = weight{"grouping_sets", 25, 25, 25}
	offsetArgument   = weight{"arithmetic", 8, 8, 8}
	distinctCall     = weight{"distinct_aggregate", 18, 18, 18}
	filteredCall     = weight{"filtered_aggregate", 12, 12, 12}
	orderedCall      = weight{"ordered_aggregate", 4, 4, 4}
	joinedText       = weight{"ordered_aggregate", 45, 45, 45}
	framedCall       = weight{"window_frame", 50, 50, 50}
	excluding        = weight{"", 15, 15, 15}
	ignoringNulls    = weight{"", 0, 30, 30}
	nativeAggregate  = weight{"native", 0, 55, 55}
	ownOrderInWindow = weight{"", 0, 25, 25}
	computedFrame    = weight{"", 0, 60, 60}
	intervalFrame    = weight{"", 0, 60, 60}
	ornateCall       = weight{"", 20, 35, 0}
	besideRank       = weight{"", 25, 15, 15}
	withOffset       = weight{"offset", 30, 30, 30}
	largeOffset      = weight{"offset", 30, 30, 30}
	intersectAll     = weight{"intersect_all", 40, 40, 40}
	exceptAll        = weight{"except_all", 40, 40, 40}

	// Subqueries.
	layeredSubquery          = weight{"", 5, 22, 22}
	groupedSubquery          = weight{"aggregate", 26, 20, 20}
	scalarItem               = weight{"scalar_subquery", 70, 55, 55}
	limitedExists            = weight{"limit", 3, 12, 12}
	limitedScalar            = weight{"limit", 18, 25, 30}
	correlatedExists         = weight{"correlated", 80, 80, 80}
	correlatedIn             = weight{"correlated", 55, 55, 55}
	correlatedScalar         = weight{"correlated", 75, 75, 75}
	deepColumn               = weight{"deep_correlation", 40, 40, 40}
	limitAboveCorrelation    = weight{"limit", 30, 30, 30}
	distinctAboveCorrelation = weight{"distinct", 12, 12, 12}
	windowAboveCorrelation   = weight{"window", 15, 15, 15}
	groupAboveCorrelation    = weight{"aggregate", 15, 15, 15}

	// CTEs.
	referenceInSubquery = weight{"subquery", 25, 25, 25}
	sharedReference     = weight{"shared_cte", 80, 80, 80}
	statedCTEMode       = weight{"materialized_cte", 65, 65, 65}
	recursiveUnion      = weight{"recursive_union", 35, 35, 35}
	distinctStep        = weight{"distinct", 5, 5, 5}
	outerJoinInStep     = weight{"outer_join", 20, 20, 20}
	semiJoinInStep      = weight{"semi_join", 15, 15, 15}

	// Expressions.
	heldLiteral      = weight{"", 35, 50, 50}
	idleCast         = weight{"cast", 0, 12, 12}
	idleCastOfText   = weight{"cast", 0, 50, 0}
	valueOfCall      = weight{"", 40, 55, 55}
	recastStruct     = weight{"cast", 28, 28, 28}
	textField        = weight{"varchar", 40, 40, 40}
	strictExtraction = weight{"fallible", 65, 65, 65}
	strictCast       = weight{"fallible", 65, 65, 65}
	failingBranch    = weight{"fallible", 6, 6, 6}
	drawInCase       = weight{"case", 30, 30, 30}
	scaledDraw       = weight{"arithmetic", 50, 50, 50}
	castDraw         = weight{"cast", 70, 70, 70}
	doubleArgument   = weight{"double", 25, 25, 25}

	// These are no chances, but counts, shares and factors.
	packedItems      = weight{"", 0, 4, 6}
	packedSubqueries = weight{"", 0, 1, 4}
	extraNulls       = weight{"", 0, 0, 35}
	parquetCuts      = weight{"", 2, 2, 1}
	idiomFactor      = weight{"", 0, 4, 3}
	subqueryFactor   = weight{"", 1, 1, 3}
	swarmDivisor     = weight{"", 1, 1, 2}
)

// usual returns the target's figure.
func (g *Generator) usual(w weight) int {
	switch {
	case g.opt.Dialect == nil:
		return w.own
	case g.slow:
		return w.slow
	}
	return w.engine
}

// has reports whether the cases are for an engine with the trait.
func (g *Generator) has(t trait.Trait) bool { return g.opt.Dialect != nil && g.opt.Dialect.Has(t) }

func (g *Generator) keepsZeroSign() bool { return g.opt.Dialect == nil || g.has(trait.SignedZero) }

// says reports whether the target can express a construct.
func (g *Generator) says(construct plan.Feature) bool {
	return g.opt.Dialect == nil || !g.opt.Dialect.Lacks(construct)
}
