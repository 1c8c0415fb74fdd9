package atomicfile

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

func TestWriteReplacesThroughALink(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	path, link := filepath.Join(dir, "a"), filepath.Join(dir, "link")
	for _, err := range []error{Write(path, []byte("old")), os.Chmod(path, 0o600), os.Symlink(path, link), os.Link(path, path+".old"), Write(link, []byte("new"))} {
		if err != nil {
			t.Fatal(err)
		}
	}
	// The hard link stands for a reader that had the file open.
	now, _ := os.ReadFile(path)
	before, _ := os.ReadFile(path + ".old")
	info, _ := os.Stat(path)
	entries, _ := os.ReadDir(dir)
	if string(now) != "new" || string(before) != "old" || info.Mode() != 0o600 || len(entries) != 3 {
		t.Errorf("now %q, before %q, mode %v, folder %v", now, before, info.Mode(), entries)
	}
}

func TestErrorNamesThePathAndTheCause(t *testing.T) {
	dir := t.TempDir()
	if got, want := fmt.Sprint(Write(dir, nil)), "cannot write "+dir+": is a directory"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
