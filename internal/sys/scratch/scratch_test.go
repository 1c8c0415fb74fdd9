package scratch

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

func TestSourceListsOnlyNamedFilesInside(t *testing.T) {
	top := t.TempDir()
	dir := filepath.Join(top, "script")
	for _, name := range []string{"outside.csv", "script/a.csv", "script/it's.csv", "script/b.txt", "script/h/k=1/p.parquet"} {
		path := filepath.Join(top, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, nil, 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Symlink(filepath.Join(top, "outside.csv"), filepath.Join(dir, "link.csv")); err != nil {
		t.Fatal(err)
	}
	for query, want := range map[string]string{
		"FROM './a.csv'":                    "a.csv",
		"FROM 'it''s.csv' -- 'a.csv'":       "it's.csv",
		"FROM '*.csv'":                      "a.csv it's.csv",
		"FROM 'h/**/*.parquet'":             "h/k=1/p.parquet",
		"SELECT * FROM parquet.`h`":         "h/k=1/p.parquet",
		"FROM '../outside.csv', 'link.csv'": "",
	} {
		if got := strings.Join(SourceOf(dir, nil, query).Files, " "); got != want {
			t.Errorf("%s: got %q, want %q", query, got, want)
		}
	}
}

func TestNewSweepsOnlyAbandonedFolders(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("folders cannot be locked here")
	}
	t.Setenv("TMPDIR", t.TempDir())
	var folders [3]*Folder
	for i := range folders {
		f, err := New()
		if err == nil {
			err = os.Chtimes(f.Root, time.Time{}, time.Now().Add(-time.Hour))
		}
		if err != nil {
			t.Fatal(err)
		}
		if folders[i] = f; i == 1 {
			f.held.Close()
		}
	}
	for i, f := range folders {
		if _, err := os.Stat(f.Root); (err == nil) != (i != 1) {
			t.Errorf("folder %d: %v", i, err)
		}
	}
}
