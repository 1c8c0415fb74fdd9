package runfolder

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/gofrs/flock"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/internal/sys/atomicfile"
)

const (
	stateFile   = "state.json"
	lockFile    = ".lock"
	findingsDir = "findings"
	notesDir    = "notes"
	plansDir    = "plans"
)

// Folder is a run's folder.
type Folder struct {
	Dir  string
	lock *flock.Flock
}

// Lock makes the folder if need be, and keeps other runs out of it until Close
// or the death of this process.
func Lock(dir string) (*Folder, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, fmt.Errorf("cannot make the run folder: %w", err)
	}
	lock := flock.New(filepath.Join(dir, lockFile))
	switch locked, err := lock.TryLock(); {
	case err != nil:
		return nil, fmt.Errorf("cannot write to the run folder %s: %w", dir, err)
	case !locked:
		return nil, fmt.Errorf("another planfuzz is using %s; give each run its own --out", dir)
	}
	f := &Folder{Dir: dir, lock: lock}
	f.sweep()
	return f, nil
}

// sweep removes the half-written temporary files that a kill has left.
func (f *Folder) sweep() {
	for _, dir := range []string{".", findingsDir, notesDir, plansDir} {
		names, _ := fs.Glob(os.DirFS(f.Path(dir)), atomicfile.TempPattern) // the pattern is well formed
		for _, name := range names {
			_ = os.Remove(f.Path(dir + "/" + name)) // it is only clutter
		}
	}
}

// Close releases the lock, if there is one.
func (f *Folder) Close() error {
	if f.lock == nil {
		return nil
	}
	return f.lock.Unlock()
}

// Path returns the path of a file in the folder.
func (f *Folder) Path(name string) string { return filepath.Join(f.Dir, filepath.FromSlash(name)) }

// ErrNoRun is wrapped by [Folder.Load] for a folder without a run.
var ErrNoRun = errors.New("holds no planfuzz run")

// Load reads the state. It takes up case files that were written just before a
// kill, and so are missing from it.
func (f *Folder) Load() (*State, error) {
	path := f.Path(stateFile)
	data, err := os.ReadFile(path)
	if errors.Is(err, syscall.ENOTDIR) {
		return nil, fmt.Errorf("%s is a file; name a run's folder", f.Dir)
	} else if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s %w: there is no %s", f.Dir, ErrNoRun, stateFile)
	} else if err != nil {
		return nil, err
	}
	var s State
	err = json.Unmarshal(data, &s)
	switch {
	case s.Format > formatVersion:
		return nil, fmt.Errorf("%s has format %d, and this planfuzz reads up to %d; use a newer one", path, s.Format, formatVersion)
	case err != nil:
		return nil, fmt.Errorf("%s is damaged: %w", path, err)
	}
	if err := s.check(); err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", path, err)
	}
	s.Counts.init()
	return &s, f.adopt(&s)
}

func (s *State) check() error {
	if s.Format < 1 || s.Config.Shards < 1 || len(s.Shards) == 0 {
		return errors.New("it lacks the format version or the shard")
	}
	for _, e := range s.Entries {
		if e == nil || !isID(e.ID) {
			return errors.New("a finding has no valid id")
		}
	}
	for _, k := range s.Known {
		if k == nil {
			return errors.New("a known case is null")
		}
	}
	return nil
}

func isID(id string) bool { return id != "" && strings.Trim(id, "0123456789abcdef") == "" }

func (f *Folder) adopt(s *State) error {
	for _, dir := range []string{findingsDir, notesDir} {
		files, err := os.ReadDir(f.Path(dir))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		for _, file := range files {
			id, isCase := strings.CutSuffix(file.Name(), ".sql")
			if !isCase || !isID(id) || s.Entry(id) != nil {
				continue
			}
			saved, err := corpus.Read(filepath.Join(f.Dir, dir, file.Name()))
			if err != nil {
				return err
			}
			if saved.Case != nil {
				e := NewEntry(saved, dir == notesDir)
				e.ID, e.At = id, s.Seconds
				s.Put(e)
			}
		}
	}
	return nil
}

// Encode returns the state as [Folder.Save] takes it.
func (s *State) Encode() ([]byte, error) { return json.MarshalIndent(s, "", " ") }

// Save replaces the state atomically.
func (f *Folder) Save(encoded []byte) error { return f.Write(stateFile, encoded) }

// Write replaces a file in the folder atomically.
func (f *Folder) Write(name string, data []byte) error {
	path := f.Path(name)
	err := os.MkdirAll(filepath.Dir(path), 0o777)
	if err == nil {
		err = atomicfile.Write(path, data)
	}
	if err != nil {
		return fmt.Errorf("cannot save the run in %s: %w", f.Dir, err)
	}
	return nil
}

// Plans are the target's own accounts of a finding's plan.
type Plans struct {
	Unoptimized string `json:"unoptimized"`
	Optimized   string `json:"optimized"`
}

func plansFile(e *Entry) string { return plansDir + "/" + e.ID + ".json" }

// WriteCase saves an entry's case file, given as its bytes, and its plans.
func (f *Folder) WriteCase(e *Entry, file []byte, plans Plans) error {
	data, err := json.Marshal(plans)
	if err != nil {
		return err
	}
	if err := f.Write(plansFile(e), data); err != nil {
		return err
	}
	return f.Write(e.File(), file)
}

// RemoveCase removes an entry's files, if they are there.
func (f *Folder) RemoveCase(e *Entry) error {
	return cmp.Or(os.RemoveAll(f.Path(e.File())), os.RemoveAll(f.Path(plansFile(e))))
}

// ReadPlans returns an entry's plans. They only illustrate its case, so they are empty if their file is gone.
// If it is damaged they are empty too, and the error names the remedy.
func (f *Folder) ReadPlans(e *Entry) (plans Plans, err error) {
	path := f.Path(plansFile(e))
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Plans{}, nil
	}
	if err == nil {
		err = json.Unmarshal(data, &plans)
	}
	if err != nil {
		return Plans{}, fmt.Errorf("cannot read %s (delete it to go without the plans): %w", path, err)
	}
	return plans, nil
}
