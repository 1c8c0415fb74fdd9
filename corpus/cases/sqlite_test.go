package cases

import (
	"path/filepath"
	"testing"

	"github.com/planfuzz/planfuzz/internal/engines/sqlite"
	"github.com/planfuzz/planfuzz/oracle"
)

func TestKnownSQLiteBugsStillShow(t *testing.T) {
	e := sqlite.New()
	t.Cleanup(func() { e.Close() })
	target, err := oracle.Engine(t.Context(), e, oracle.EngineOptions{})
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range list(t, "known/sqlite") {
		t.Run(filepath.Base(path), func(t *testing.T) { stillShows(t, &oracle.Oracle{Target: target}, path) })
	}
}
