package cue

import (
	"path"
	"strings"
	"testing/fstest"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/build"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/load"
)

// The loader needs absolute paths. Neither folder exists on any disk.
const (
	scenarioRoot = "/fixpoint-scenario"
	bundledRoot  = "/fixpoint-bundled"
)

// Sources are a module and the modules that it may depend on. Paths are relative to the scenario.
type Sources struct {
	Folder string
	// Dependencies has the folder of each other module, by its path with the major version.
	Dependencies map[string]string
	Files        map[string]string
}

// Module is the package at the root of a module, built once and filled many times.
type Module struct {
	sources  Sources
	instance *build.Instance
	value    cue.Value
	// filled is value with the latest data filled in.
	filled, data cue.Value
	// topLevel has the values written for each top-level field. It is made on first use.
	topLevel map[string][]ast.Node
}

// Build loads and evaluates a module. A failure's stage is "load" or "build".
func Build(sources Sources, mount Mount) (*Module, *Failure) {
	m := &Module{sources: sources}
	modules := newRegistry(sources)
	m.instance = load.Instances([]string{"."}, &load.Config{
		Dir:        path.Join(scenarioRoot, sources.Folder),
		ModuleRoot: path.Join(scenarioRoot, sources.Folder),
		Overlay:    modules.overlay(),
		Registry:   modules,
	})[0]
	if m.instance.Err != nil {
		return nil, sources.failure("load", m.instance.Err, nil)
	}
	if mount != nil && sources.mention("@embed") {
		defer mount(modules.files)()
	}
	m.value = cuecontext.New().BuildInstance(m.instance)
	if err := m.value.Err(); err != nil {
		return nil, m.failure("build", err)
	}
	m.filled = m.value
	return m, nil
}

func (s Sources) mention(text string) bool {
	for _, source := range s.Files {
		if strings.Contains(source, text) {
			return true
		}
	}
	return false
}

func addFile(files fstest.MapFS, name, text string) {
	files[strings.TrimPrefix(name, "/")] = &fstest.MapFile{Data: []byte(text)}
}
