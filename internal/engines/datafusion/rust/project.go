package rust

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

//go:embed worker/Cargo.toml worker/Cargo.lock worker/src/*.rs
var source embed.FS

const (
	manifestFile = "Cargo.toml"
	lockFile     = "Cargo.lock"
)

var (
	crateVersion = regexp.MustCompile(`^\d+\.\d+\.\d+(-[0-9A-Za-z.]+)?$`)
	crateName    = regexp.MustCompile(`(?m)^name\s*=\s*"datafusion"`)
	subcrateName = regexp.MustCompile(`(?m)^name = "(datafusion-[a-z0-9-]+)"`)
)

// project holds the files of a cargo project, by their paths inside it.
type project map[string][]byte

// embedded returns the worker, with origin as the key of its manifest that says where DataFusion comes from.
func embedded(origin string) (project, error) {
	files := project{}
	err := fs.WalkDir(source, "worker", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[strings.TrimPrefix(path, "worker/")], err = source.ReadFile(path)
		}
		return err
	})
	files[manifestFile] = bytes.Replace(files[manifestFile], []byte(exactly(defaultVersion)), []byte(origin), 1)
	return files, err
}

func exactly(version string) string { return `version = "=` + version + `"` }

func forRelease(version string) (project, error) {
	if !crateVersion.MatchString(version) {
		return nil, fmt.Errorf("%s@%s: give the crate's whole version, such as %s", name, version, defaultVersion)
	}
	return embedded(exactly(version))
}

// forCheckout takes the root of DataFusion's repository, or the folder of its main crate.
func forCheckout(root string) (project, error) {
	for _, crate := range []string{filepath.Join(root, "datafusion", "core"), root} {
		manifest, err := os.ReadFile(filepath.Join(crate, manifestFile))
		if err != nil || !crateName.Match(manifest) {
			continue
		}
		quoted, err := json.Marshal(crate) // JSON's escapes are TOML's too
		if err != nil {
			return nil, err
		}
		files, err := embedded("path = " + string(quoted))
		if err != nil {
			return nil, err
		}
		// A checkout is known to build with the dependencies of its own lock file.
		lock, err := os.ReadFile(filepath.Join(root, lockFile))
		if err == nil {
			files[lockFile] = lock
		}
		return files, nil
	}
	return nil, fmt.Errorf("%s has no datafusion/core/Cargo.toml; give the root of a checkout of DataFusion", root)
}

// pins returns the end of a manifest that holds every subcrate in a lock file at one version.
// No platform matches the table, so it bounds versions and turns on no feature.
func pins(lock, version string) string {
	var subcrates []string
	for _, match := range subcrateName.FindAllStringSubmatch(lock, -1) {
		subcrates = append(subcrates, match[1])
	}
	table := "\n[target.'cfg(any())'.dependencies]\n"
	for _, subcrate := range slices.Compact(subcrates) {
		table += fmt.Sprintf("%s = { %s, default-features = false }\n", subcrate, exactly(version))
	}
	return table
}

// digest changes with the source, so that a new planfuzz does not run an old worker.
func (p project) digest() string {
	hash := sha256.New()
	for _, path := range slices.Sorted(maps.Keys(p)) {
		fmt.Fprintf(hash, "%s %d\n%s", path, len(p[path]), p[path])
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:6])
}

// write leaves alone the files that are as they should be, since cargo goes by their times.
func (p project) write(dir string) error {
	for path, content := range p {
		path = filepath.Join(dir, filepath.FromSlash(path))
		old, err := os.ReadFile(path)
		if err == nil && bytes.Equal(old, content) {
			continue
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, content, 0o644); err != nil {
			return err
		}
	}
	return nil
}
