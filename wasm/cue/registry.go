package cue

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"testing/fstest"

	"cuelang.org/go/cue/load"
	"cuelang.org/go/mod/modfile"
	"cuelang.org/go/mod/module"
)

//go:embed modules
var bundled embed.FS

const (
	contractModule   = "github.com/meigma/crossplane-cuefn/contract"
	kubernetesModule = "cue.dev/x/k8s.io"
	moduleFile       = "cue.mod/module.cue"
)

var contractVersions = []string{"v0.1", "v0.2", "v0.3"}

// registry serves the scenario's own modules at any version, then the bundled ones.
type registry struct {
	sources Sources
	files   fstest.MapFS
}

func newRegistry(sources Sources) *registry {
	r := &registry{sources, fstest.MapFS{}}
	for name, text := range sources.Files {
		addFile(r.files, path.Join(scenarioRoot, name), text)
	}
	if sources.mention(contractModule) {
		for _, version := range contractVersions {
			text, _ := bundled.ReadFile("modules/contract/" + version + "/contract.cue")
			r.bundle("contract/"+version, contractModule, map[string]string{"contract.cue": string(text)})
		}
	}
	if sources.mention(kubernetesModule) {
		r.bundle("k8s.io", kubernetesModule, kubernetesSchemas.prune(sources.Files))
	}
	return r
}

func (r *registry) bundle(folder, name string, files map[string]string) {
	description := fmt.Sprintf("module: \"%s@v0\"\nlanguage: version: \"v0.16.0\"\n", name)
	addFile(r.files, path.Join(bundledRoot, folder, moduleFile), description)
	for file, text := range files {
		addFile(r.files, path.Join(bundledRoot, folder, file), text)
	}
}

func (r *registry) overlay() map[string]load.Source {
	overlay := make(map[string]load.Source, len(r.files))
	for name, file := range r.files {
		overlay["/"+name] = load.FromBytes(file.Data)
	}
	return overlay
}

func (r *registry) locate(m module.Version) (root string, err error) {
	if folder, ok := r.sources.Dependencies[m.Path()]; ok {
		return path.Join(scenarioRoot, folder), nil
	}
	for _, name := range slices.Sorted(maps.Keys(r.sources.Dependencies)) {
		if strings.HasPrefix(name, m.BasePath()+"@") {
			return path.Join(scenarioRoot, r.sources.Dependencies[name]), nil
		}
	}
	if m.BasePath() == kubernetesModule {
		return bundledRoot + "/k8s.io", nil
	}
	for _, version := range contractVersions {
		if m.BasePath() == contractModule && strings.HasPrefix(m.Version(), version+".") {
			return bundledRoot + "/contract/" + version, nil
		}
	}
	return "", fmt.Errorf("Fixpoint works offline and does not bundle %s: "+
		"copy that module's folder, with its cue.mod/module.cue, into the scenario", m)
}

// Requirements passes over a module that is not here, which matters only once something imports it.
func (r *registry) Requirements(_ context.Context, m module.Version) ([]module.Version, error) {
	root, err := r.locate(m)
	if err != nil || strings.HasPrefix(root, bundledRoot) {
		return nil, nil
	}
	name := path.Join(root, moduleFile)
	text, err := r.files.ReadFile(name[1:])
	if err != nil {
		return nil, err
	}
	description, err := modfile.ParseNonStrict(text, name)
	if err != nil {
		return nil, err
	}
	return description.DepVersions(), nil
}

func (r *registry) Fetch(_ context.Context, m module.Version) (module.SourceLoc, error) {
	root, err := r.locate(m)
	if err != nil {
		return module.SourceLoc{}, err
	}
	files, err := fs.Sub(r.files, root[1:])
	return module.SourceLoc{FS: rootedFS{files, root}, Dir: "."}, err
}

func (r *registry) ModuleVersions(context.Context, string) ([]string, error) {
	return nil, nil
}

// rootedFS tells the loader where in the overlay it will find the same files.
type rootedFS struct {
	fs.FS
	root string
}

func (f rootedFS) OSRoot() string { return f.root }
