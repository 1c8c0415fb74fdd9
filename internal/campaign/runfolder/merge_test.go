package runfolder_test

import (
	"os"
	"testing"

	"github.com/planfuzz/planfuzz/internal/campaign/runfolder"
)

// shard saves a run with that seed and one entry.
func shard(t *testing.T, seed uint64, e *runfolder.Entry) []string {
	folder, state := &runfolder.Folder{Dir: t.TempDir()}, runfolder.NewState(runfolder.Config{Seed: seed, Shards: 1}, 0)
	state.Put(e)
	save(t, folder, state)
	return []string{folder.Dir}
}

func save(t *testing.T, folder *runfolder.Folder, state *runfolder.State) {
	encoded, err := state.Encode()
	if err == nil {
		err = folder.WriteCase(state.Entries[0], []byte("SELECT 1;\n"), runfolder.Plans{})
	}
	if err == nil {
		err = folder.Save(encoded)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func withID(id string) *runfolder.Entry {
	e := calling("day")
	e.ID = id
	return e
}

func TestAMergeReplacesANoteThatItsRunHasReplaced(t *testing.T) {
	out, note, found := &runfolder.Folder{Dir: t.TempDir()}, withID("aaaaaaaaaa"), calling("hour")
	note.Note, note.Provisional, note.Origin, found.ID = true, true, 7, "bbbbbbbbbb"
	if _, err := runfolder.Merge(out, shard(t, 1, note)); err != nil {
		t.Fatal(err)
	}
	if _, err := runfolder.Merge(out, shard(t, 2, found)); err == nil {
		t.Error("another run's merge drops the note")
	}
	state, err := runfolder.Merge(out, shard(t, 1, found))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(out.Path(note.File())); err == nil || len(state.Entries) != 1 || state.Entries[0].ID != found.ID {
		t.Errorf("the note's file: %v; the entries: %+v", err, state.Entries)
	}
}

func TestAMergeKeepsTheIDThatAnEarlierOneGave(t *testing.T) {
	out := &runfolder.Folder{Dir: t.TempDir()}
	if _, err := runfolder.Merge(out, shard(t, 1, withID("aaaaaaaaaa"))); err != nil {
		t.Fatal(err)
	}
	state, err := runfolder.Merge(out, shard(t, 1, withID("bbbbbbbbbb")))
	if err != nil || len(state.Entries) != 1 || state.Entries[0].ID != "aaaaaaaaaa" {
		t.Errorf("got %+v, %v", state, err)
	}
}
