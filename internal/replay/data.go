package replay

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/planfuzz/planfuzz/internal/sys/atomicfile"
	"github.com/planfuzz/planfuzz/internal/sys/scratch"
	"github.com/planfuzz/planfuzz/plan"
)

// DataFiles lists the files in a script's folder that it reads.
func DataFiles(c *plan.Case) []string { return scratch.SourceOf(c.Dir, c.Setup, c.SQL).Files }

// CopyData copies the files that a script reads to the folder where it is saved. It replaces none.
func CopyData(c *plan.Case, folder string) error {
	for _, name := range DataFiles(c) {
		data, err := os.ReadFile(filepath.Join(c.Dir, name))
		if err != nil {
			return err
		}
		to := filepath.Join(folder, name)
		there, err := os.ReadFile(to)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			err = atomicfile.Write(to, data)
		case err == nil && !bytes.Equal(there, data):
			err = fmt.Errorf("the case reads %s, and %s is another file; save the case in another folder", name, to)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
