package scratch

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// maxStaged is the most bytes that a script may read from its own folder.
const maxStaged = 2 << 30

// Stage empties Data and copies the source's files into it. A script works on
// the copies, so it cannot harm the originals.
func (f *Folder) Stage(source *Source) error {
	dir, files := source.Dir, source.Files
	if err := f.empty(); err != nil || len(files) == 0 {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	left := int64(maxStaged)
	for _, name := range files {
		n, err := copyFile(root, name, filepath.Join(f.Data, name), left)
		if err != nil {
			return fmt.Errorf("cannot copy %s: %w", filepath.Join(dir, name), err)
		}
		left -= n
	}
	return nil
}

func copyFile(root *os.Root, name, to string, limit int64) (int64, error) {
	in, err := root.Open(name)
	if err != nil {
		return 0, err
	}
	defer in.Close()
	if info, err := in.Stat(); err == nil && info.Size() > limit {
		return 0, fmt.Errorf("the script names more than %d GiB of files", maxStaged>>30)
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return 0, err
	}
	out, err := os.Create(to)
	if err != nil {
		return 0, err
	}
	n, err := io.Copy(out, in)
	return n, errors.Join(err, out.Close())
}
