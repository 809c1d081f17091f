package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"kcl-lang.io/lib/go/api"
)

const keptPrograms = 64

type loadRequest struct {
	// Program is the name that run asks for it by.
	Program string
	// Code is inline source. Without it, Entries are the files or folders to compile.
	Code    *string
	Entries []string
	Files   map[string]string
	// Packages are the folders of the dependencies, by the name that imports them.
	Packages  map[string]string
	Overrides []string
	// Appended is more code for the end of the last entry.
	Appended string
}

type program struct {
	loadRequest
	workspace *workspace
	entries   []string
	packages  []*api.ExternalPkg
	// The text of each entry, when it is not what is on disk.
	texts []string
}

type sourceFile struct {
	Name string          `json:"name"`
	Main bool            `json:"main"`
	Tree json.RawMessage `json:"tree,omitempty"`
}

type loadResult struct {
	Refused *refusal `json:"refused,omitempty"`
	// Files are those that the program compiles. Only the user's own code has a tree.
	Files []sourceFile `json:"files"`
}

// load makes a program ready to run, unless it could reach outside its own files.
func (e *engine) load(request loadRequest) (loadResult, error) {
	w, err := e.workspaceFor(request.Files)
	if err != nil {
		return loadResult{}, err
	}
	if err := w.write(request.Files); err != nil {
		return loadResult{}, err
	}
	p := &program{loadRequest: request, workspace: w}
	if err := e.resolve(p); err != nil {
		return loadResult{}, err
	}
	delete(e.programs, request.Program)
	refused, files, err := e.prepare(p)
	if err != nil || refused != nil {
		return loadResult{Refused: refused, Files: []sourceFile{}}, err
	}
	if len(e.programs) >= keptPrograms {
		clear(e.programs)
	}
	e.programs[request.Program] = p
	result := loadResult{Files: make([]sourceFile, len(files))}
	for i, file := range files {
		result.Files[i] = sourceFile{Name: file.name, Main: slices.Contains(p.entries, file.path)}
		if !strings.HasPrefix(file.name, cachePrefix) {
			result.Files[i].Tree = file.tree
		}
	}
	return result, nil
}

// resolve finds the entries and packages on disk.
func (e *engine) resolve(p *program) error {
	for name, folder := range p.Packages {
		found, err := e.onDisk(p.workspace, folder)
		if err != nil {
			return err
		}
		p.packages = append(p.packages, &api.ExternalPkg{PkgName: name, PkgPath: found})
	}
	slices.SortFunc(p.packages, func(a, b *api.ExternalPkg) int { return strings.Compare(a.PkgName, b.PkgName) })
	if p.Code != nil {
		p.entries, p.texts = []string{inlineName}, []string{*p.Code + p.Appended}
		return nil
	}
	for _, entry := range p.Entries {
		found, err := e.onDisk(p.workspace, entry)
		if err != nil {
			return err
		}
		for _, file := range codeAt(found) {
			if _, inside := e.nameOf(p.workspace, file); !inside {
				return fmt.Errorf("there is no file %s", entry)
			}
			p.entries = append(p.entries, file)
		}
	}
	if len(p.entries) == 0 {
		return fmt.Errorf("there is no .k file in %s", strings.Join(p.Entries, ", "))
	}
	for i := 0; p.Appended != "" && i < len(p.entries); i++ {
		text, err := os.ReadFile(p.entries[i])
		if err != nil {
			return err
		}
		p.texts = append(p.texts, string(text))
	}
	if len(p.texts) > 0 {
		p.texts[len(p.texts)-1] += p.Appended
	}
	return nil
}

// codeAt is a file itself, or the files of a folder that KCL takes for its package.
func codeAt(place string) (files []string) {
	entries, err := os.ReadDir(place)
	if err != nil {
		return []string{place}
	}
	for _, entry := range entries {
		name := entry.Name()
		if !entry.IsDir() && strings.HasSuffix(name, ".k") && !strings.HasSuffix(name, "_test.k") && !strings.HasPrefix(name, "_") {
			files = append(files, filepath.Join(place, name))
		}
	}
	return files
}

// A reach is what the engine compiles for some entries. It holds for as long as no file's imports change.
type reach struct {
	paths   []string
	imports []string
}

// prepare puts the program's files on disk, and checks all that the engine will compile.
func (e *engine) prepare(p *program) (*refusal, []*parsedFile, error) {
	if err := p.workspace.write(p.Files); err != nil {
		return nil, nil, err
	}
	key := fmt.Sprintf("%q %q", p.entries, p.Packages)
	var files []*parsedFile
	if known := p.workspace.reached[key]; known != nil {
		files, _ = e.parseAll(p, known.paths)
		if !slices.Equal(importsOf(files), known.imports) {
			files = nil
		}
	}
	if files == nil {
		parsed, err := e.client.ParseProgram(&api.ParseProgramArgs{Paths: p.entries, Sources: p.texts, ExternalPkgs: p.packages})
		if err != nil {
			return &refusal{Message: e.plain(p, err.Error())}, nil, nil
		}
		var paths []string
		for _, path := range slices.Concat(p.entries, parsed.Paths) {
			if !slices.Contains(paths, path) {
				paths = append(paths, path)
			}
		}
		var outside *refusal
		if files, outside = e.parseAll(p, paths); outside != nil {
			// The import that leads outside is the better thing to point at.
			return firstOf(e.refuse(p, files), outside), nil, nil
		}
		p.workspace.reached[key] = &reach{paths: paths, imports: importsOf(files)}
	}
	return e.refuse(p, files), files, nil
}

func importsOf(files []*parsedFile) (all []string) {
	for _, file := range files {
		all = append(all, file.path)
		for _, imported := range file.imports {
			all = append(all, imported.written)
		}
	}
	return all
}

// parseAll gives the files that it may read, and why it could not check any other.
func (e *engine) parseAll(p *program, paths []string) (files []*parsedFile, unchecked *refusal) {
	for _, path := range paths {
		name, inside := inlineName, true
		if p.Code == nil || path != inlineName {
			name, inside = e.nameOf(p.workspace, path)
		}
		if !inside {
			unchecked = &refusal{Message: "an import " + leadsOutside}
			continue
		}
		file, err := e.parseAt(p, name, path)
		if err != nil {
			unchecked = firstOf(unchecked, &refusal{File: name, Message: e.plain(p, err.Error())})
			continue
		}
		files = append(files, file)
	}
	return files, unchecked
}

func (e *engine) parseAt(p *program, name, path string) (*parsedFile, error) {
	text, given := p.Files[name]
	if i := slices.Index(p.entries, path); i >= 0 && i < len(p.texts) {
		text = p.texts[i]
	} else if !given {
		read, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		text = string(read)
	}
	key := [2]string{path, text}
	if known := e.parsed[key]; known != nil {
		return known, nil
	}
	file, err := e.parse(name, path, text)
	if err == nil {
		e.parsed[key] = file
	}
	return file, err
}
