package cue

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/encoding/openapi"
)

// Schemas is the OpenAPI document of a module's top-level definitions, with references left in.
type Schemas struct {
	Document json.RawMessage `json:"document,omitempty"`
	Error    string          `json:"error,omitempty"`
}

func (m *Module) Schemas() Schemas {
	document, err := m.openAPI()
	if err != nil {
		return Schemas{Error: err.Error()}
	}
	return Schemas{Document: document}
}

func (m *Module) openAPI() ([]byte, error) {
	context := m.value.Context()
	fields, err := m.value.Fields(cue.Definitions(true))
	if err != nil {
		return nil, err
	}
	// The generator refuses regular fields.
	definitions := context.CompileString("{}")
	for fields.Next() {
		if fields.Selector().IsDefinition() {
			definitions = definitions.FillPath(cue.MakePath(fields.Selector()), fields.Value())
		}
	}
	if err := definitions.Err(); err != nil {
		return nil, err
	}
	file, err := openapi.Generate(definitions, &openapi.Config{Info: map[string]string{"title": "module", "version": "v0"}})
	if err != nil {
		return nil, err
	}
	return context.BuildFile(file).MarshalJSON()
}

// SchemaKey is a digest of all the source that the top-level definitions can depend on.
func (m *Module) SchemaKey() string {
	others := maps.Clone(m.sources.Files)
	passages := map[string][]passage{}
	for _, file := range m.instance.Files {
		name := strings.TrimPrefix(file.Filename, scenarioRoot+"/")
		for _, p := range split(file, others[name]) {
			passages[p.name] = append(passages[p.name], p)
		}
		delete(others, name)
	}
	digest := sha256.New()
	var include func(name string)
	include = func(name string) {
		included := passages[name]
		delete(passages, name)
		for _, p := range included {
			fmt.Fprint(digest, len(p.text), " ", p.text)
			eachName(p.node, include)
		}
	}
	include("")
	for _, name := range slices.Sorted(maps.Keys(others)) {
		fmt.Fprint(digest, name, " ", len(others[name]), " ", others[name])
	}
	return hex.EncodeToString(digest.Sum(nil))
}

// passage is a top-level declaration with the comments on both sides. Only a field that is no definition has a name.
type passage struct {
	name, text string
	node       ast.Node
}

func split(file *ast.File, text string) (passages []passage) {
	start := 0
	for i, declaration := range file.Decls {
		end := len(text)
		if i+1 < len(file.Decls) {
			end = max(start, min(end, file.Decls[i+1].Pos().Offset()))
		}
		p := passage{text: text[start:end], node: declaration}
		if field, ok := declaration.(*ast.Field); ok && field.Alias == nil {
			if label, plain := field.Label.(*ast.Ident); plain && !strings.HasPrefix(label.Name, "#") {
				p.name = label.Name
			}
		}
		passages = append(passages, p)
		start = max(start, min(end, declaration.End().Offset()))
	}
	return passages
}
