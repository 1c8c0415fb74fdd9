package sqlite

import (
	"slices"

	lib "modernc.org/sqlite/lib"

	"github.com/planfuzz/planfuzz/engine"
)

// mask has a bit for each optimization that is off. The low 32 are SQLite's own.
type mask uint64

const (
	// automaticIndex is switched by a pragma, and not by a bit of SQLite's.
	automaticIndex mask = 1 << 32
	allOff              = automaticIndex | lib.SQLITE_AllOpts
)

type optimization struct {
	name string
	bit  mask
}

// optimizations lists each bit that this release's source tests, by its name
// there, roughly in the order in which a query meets them.
var optimizations = []optimization{
	{"WindowFunc", lib.SQLITE_WindowFunc},
	{"SimplifyJoin", lib.SQLITE_SimplifyJoin},
	{"OmitOrderBy", lib.SQLITE_OmitOrderBy},
	{"QueryFlattener", lib.SQLITE_QueryFlattener},
	{"FlttnUnionAll", lib.SQLITE_FlttnUnionAll},
	{"UnionLimit", lib.SQLITE_UnionLimit},
	{"BalancedMerge", lib.SQLITE_BalancedMerge},
	{"ExistsToJoin", lib.SQLITE_ExistsToJoin},
	{"PropagateConst", lib.SQLITE_PropagateConst},
	{"CountOfView", lib.SQLITE_CountOfView},
	{"PushDown", lib.SQLITE_PushDown},
	{"NullUnusedCols", lib.SQLITE_NullUnusedCols},
	{"Coroutines", lib.SQLITE_Coroutines},
	{"GroupByOrder", lib.SQLITE_GroupByOrder},
	{"MinMaxOpt", lib.SQLITE_MinMaxOpt},
	{"Transitive", lib.SQLITE_Transitive},
	{"DistinctOpt", lib.SQLITE_DistinctOpt},
	{"automatic_index", automaticIndex},
	{"CoverIdxScan", lib.SQLITE_CoverIdxScan},
	{"SkipScan", lib.SQLITE_SkipScan},
	{"SeekScan", lib.SQLITE_SeekScan},
	{"Stat4", lib.SQLITE_Stat4},
	{"StarQuery", lib.SQLITE_StarQuery},
	{"OrderByIdxJoin", lib.SQLITE_OrderByIdxJoin},
	{"OrderBySubq", lib.SQLITE_OrderBySubq},
	{"OmitNoopJoin", lib.SQLITE_OmitNoopJoin},
	{"BloomFilter", lib.SQLITE_BloomFilter},
	{"OnePass", lib.SQLITE_OnePass},
	{"IndexedExpr", lib.SQLITE_IndexedExpr},
}

// beforeAll is the stop at which no optimization is on.
const beforeAll = "start"

func maskOf(list []optimization) (m mask) {
	for _, o := range list {
		m |= o.bit
	}
	return m
}

func position(name string) (int, error) {
	i := slices.IndexFunc(optimizations, func(o optimization) bool { return o.name == name })
	if i < 0 {
		return 0, engine.Errorf(engine.BadSetup, `SQLite has no optimization %q: "planfuzz list rules" names them`, name)
	}
	return i, nil
}

// requestedOff returns what a request turns off.
func requestedOff(req engine.Request) (off mask, err error) {
	for _, name := range req.Off {
		i, err := position(name)
		if err != nil {
			return 0, err
		}
		off |= optimizations[i].bit
	}
	switch {
	case req.Unoptimized || req.Stop == beforeAll:
		return allOff, nil
	case req.Stop != "":
		last, err := position(req.Stop)
		return off | maskOf(optimizations[last+1:]), err
	}
	return off, nil
}
