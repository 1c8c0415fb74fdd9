package statementlog

import (
	"io"
	"slices"
	"strings"
	"testing"
)

func TestAReplayTakesOnlyItsOwnEnginesLogs(t *testing.T) {
	dir := t.TempDir()
	t.Setenv(Env, dir)
	for _, engine := range []string{"duckdb", "postgres", "postgres"} {
		log, err := Start(engine)
		if err != nil {
			t.Fatal(err)
		}
		log.Add(Entry{SQL: "sent to " + engine})
		if err := log.Close(); err != nil {
			t.Fatal(err)
		}
	}
	var got []string
	collect := func(log io.Reader) error {
		return Read(log, func(e Entry) error {
			got = append(got, e.SQL)
			return nil
		})
	}
	if err := EachIn(dir, "postgres", collect); err != nil || !slices.Equal(got, []string{"sent to postgres", "sent to postgres"}) {
		t.Errorf("got %q, %v", got, err)
	}
	if err := EachIn(dir, "sqlite", collect); err == nil || !strings.Contains(err.Error(), "no statement log of sqlite") {
		t.Errorf("a folder without the engine's log: got %v", err)
	}
}
