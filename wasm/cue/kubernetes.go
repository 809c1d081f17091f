package cue

import (
	"io/fs"
	"maps"
	"slices"
	"strings"
)

var kubernetesSchemas = &schemaLibrary{bundled, "modules/generated/k8s.io", map[string]*schemaPackage{}}

// schemaLibrary reads the files that cmd/k8s-schemas writes. It treats them as text, which is far cheaper than parsing.
type schemaLibrary struct {
	files    fs.FS
	root     string
	packages map[string]*schemaPackage
}

type schemaPackage struct {
	clause string
	// imports has each package by its alias.
	imports     map[string]string
	definitions map[string]string
}

func (l *schemaLibrary) read(pkg string) *schemaPackage {
	if known := l.packages[pkg]; known != nil {
		return known
	}
	text, err := fs.ReadFile(l.files, l.root+"/"+pkg+"/schema.cue")
	if err != nil {
		return nil
	}
	paragraphs := strings.Split(string(text), "\n\n")
	header := strings.Split(paragraphs[0], "\n")
	read := &schemaPackage{header[0], map[string]string{}, map[string]string{}}
	for _, line := range header[1:] {
		words := strings.Fields(line)
		read.imports[words[1]] = strings.TrimPrefix(strings.Trim(words[2], `"`), kubernetesModule+"/")
	}
	for _, definition := range paragraphs[1:] {
		read.definitions[definition[:strings.Index(definition, ":")]] = definition
	}
	l.packages[pkg] = read
	return read
}

// prune gives the packages that the sources import, with only the definitions that the sources can reach.
// CUE has no way to compute a definition's name, so one that is never spelled out is never used.
func (l *schemaLibrary) prune(sources map[string]string) map[string]string {
	named := map[string]bool{}
	for _, source := range sources {
		eachDefinitionName(source, func(_, name string) { named[name] = true })
	}
	reached := reach{l, map[string]map[string]bool{}, map[string]map[string]bool{}}
	for _, source := range sources {
		for _, rest := range strings.Split(source, `"`+kubernetesModule+"/")[1:] {
			pkg := rest[:max(0, strings.IndexAny(rest, `"@:`))]
			if l.read(pkg) == nil {
				continue
			}
			reached.enter(pkg)
			for name := range named {
				reached.add(pkg, name)
			}
		}
	}
	files := map[string]string{}
	for pkg := range reached.definitions {
		files[pkg+"/schema.cue"] = reached.file(pkg)
	}
	return files
}

// reach has, by package, the definitions that are needed and the imports that those use.
type reach struct {
	library     *schemaLibrary
	definitions map[string]map[string]bool
	aliases     map[string]map[string]bool
}

func (r reach) enter(pkg string) {
	if r.definitions[pkg] == nil {
		r.definitions[pkg], r.aliases[pkg] = map[string]bool{}, map[string]bool{}
	}
}

func (r reach) add(pkg, name string) {
	schemas := r.library.read(pkg)
	if schemas.definitions[name] == "" || r.definitions[pkg][name] {
		return
	}
	r.enter(pkg)
	r.definitions[pkg][name] = true
	eachDefinitionName(schemas.definitions[name], func(alias, used string) {
		if alias == "" {
			r.add(pkg, used)
			return
		}
		r.aliases[pkg][alias] = true
		r.add(schemas.imports[alias], used)
	})
}

func (r reach) file(pkg string) string {
	schemas := r.library.read(pkg)
	lines := []string{schemas.clause}
	for _, alias := range slices.Sorted(maps.Keys(r.aliases[pkg])) {
		lines = append(lines, "import "+alias+` "`+kubernetesModule+"/"+schemas.imports[alias]+`"`)
	}
	for _, name := range slices.Sorted(maps.Keys(r.definitions[pkg])) {
		lines = append(lines, schemas.definitions[name])
	}
	return strings.Join(lines, "\n")
}

// eachDefinitionName finds each `#Name`, with the word before it when it is spelled `word.#Name`.
func eachDefinitionName(text string, visit func(qualifier, name string)) {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
	pieces := strings.Split(text, "#")
	for i, after := range pieces[1:] {
		qualifier := ""
		if before, dotted := strings.CutSuffix(pieces[i], "."); dotted {
			qualifier = before[len(strings.TrimRight(before, letters)):]
		}
		visit(qualifier, "#"+strings.TrimSuffix(after, strings.TrimLeft(after, letters)))
	}
}
