package main

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Every path that crosses to TypeScript starts with one of these, or is the name of inline code.
const (
	scenarioPrefix = "scenario/"
	cachePrefix    = "cache/"
	inlineName     = "prog.k"
)

const keptWorkspaces = 16

// A workspace is a folder with a copy of a program's files.
type workspace struct {
	folder  string
	written map[string]string
	// By a program's entries and packages.
	reached map[string]*reach
}

func (e *engine) workspaceFor(files map[string]string) (*workspace, error) {
	key := strings.Join(slices.Sorted(maps.Keys(files)), "\x00")
	if found := e.workspaces[key]; found != nil {
		return found, nil
	}
	if len(e.workspaces) >= keptWorkspaces {
		for _, old := range e.workspaces {
			os.RemoveAll(old.folder)
		}
		clear(e.workspaces)
		clear(e.programs)
		clear(e.parsed)
	}
	folder, err := os.MkdirTemp(e.scratch, "files")
	if err != nil {
		return nil, err
	}
	e.workspaces[key] = &workspace{folder: folder, written: map[string]string{}, reached: map[string]*reach{}}
	return e.workspaces[key], nil
}

func (w *workspace) write(files map[string]string) error {
	for name, text := range files {
		if old, found := w.written[name]; found && old == text {
			continue
		}
		relative, inScenario := strings.CutPrefix(name, scenarioPrefix)
		if !inScenario || !filepath.IsLocal(relative) {
			return fmt.Errorf("%q is not a path inside the scenario", name)
		}
		target := filepath.Join(w.folder, relative)
		if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(target, []byte(text), 0o600); err != nil {
			return err
		}
		w.written[name] = text
	}
	return nil
}

func (e *engine) roots(w *workspace) map[string]string {
	return map[string]string{scenarioPrefix: w.folder, cachePrefix: e.cache}
}

// onDisk is where a path from TypeScript is on this machine.
func (e *engine) onDisk(w *workspace, name string) (string, error) {
	for prefix, root := range e.roots(w) {
		if relative, found := strings.CutPrefix(name, prefix); found && (relative == "" || filepath.IsLocal(relative)) {
			return filepath.Join(root, relative), nil
		}
	}
	return "", fmt.Errorf("%q is neither in the scenario nor in the module cache", name)
}

// nameOf is the reverse of onDisk. It follows symbolic links, which may lead out of the cache.
func (e *engine) nameOf(w *workspace, file string) (name string, inside bool) {
	resolved, err := filepath.EvalSymlinks(file)
	if err != nil {
		return "", false
	}
	for prefix, root := range e.roots(w) {
		if relative, err := filepath.Rel(root, resolved); err == nil && filepath.IsLocal(relative) {
			return prefix + filepath.ToSlash(relative), true
		}
	}
	return "", false
}

// cached gives the kcl.mod files in the cache's folders for a module, which are named <name> or <name>_<version>.
func (e *engine) cached(module string) (map[string]string, error) {
	manifests := map[string]string{}
	cache := os.DirFS(e.cache)
	folders, _ := fs.ReadDir(cache, ".")
	for _, folder := range folders {
		if folder.Name() != module && !strings.HasPrefix(folder.Name(), module+"_") {
			continue
		}
		fs.WalkDir(cache, folder.Name(), func(name string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.IsDir() {
				return nil
			}
			// A git repository may hold several modules, but a module holds none that can be asked for.
			if text, err := fs.ReadFile(cache, path.Join(name, "kcl.mod")); err == nil {
				manifests[cachePrefix+name+"/kcl.mod"] = string(text)
				return fs.SkipDir
			}
			if entry.Name() == ".git" {
				return fs.SkipDir
			}
			return nil
		})
	}
	return manifests, nil
}
