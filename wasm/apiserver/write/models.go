package write

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"k8s.io/kube-openapi/pkg/schemaconv"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"sigs.k8s.io/structured-merge-diff/v6/schema"
	"sigs.k8s.io/structured-merge-diff/v6/typed"
)

// ModelPrefix starts a reference to a model.
const ModelPrefix = "#/components/schemas/"

var reference = regexp.MustCompile(ModelPrefix + `([^"]+)`)

// Models holds Kubernetes' OpenAPI models, each parsed when a kind first needs it.
type Models struct {
	texts  map[string]string
	parsed map[string]*spec.Schema
}

// NewModels reads what scripts/build/kubernetes-models.ts writes: a line for each model, with its name and its JSON.
func NewModels(lines string) *Models {
	models := &Models{texts: map[string]string{}, parsed: map[string]*spec.Schema{}}
	for line := range strings.Lines(lines) {
		name, text, _ := strings.Cut(line, " ")
		models.texts[name] = text
	}
	return models
}

// Collect adds a model to a set, with all that it refers to.
func (m *Models) Collect(name string, into map[string]*spec.Schema) {
	if into[name] != nil {
		return
	}
	if m.parsed[name] == nil {
		m.parsed[name] = &spec.Schema{}
		if err := json.Unmarshal([]byte(m.texts[name]), m.parsed[name]); err != nil {
			panic(fmt.Errorf("no model of %s: %w", name, err))
		}
	}
	into[name] = m.parsed[name]
	for _, match := range reference.FindAllStringSubmatch(m.texts[name], -1) {
		m.Collect(match[1], into)
	}
}

// MergeType is one of a set of models as server-side apply sees it.
func MergeType(name string, models map[string]*spec.Schema) (typed.ParseableType, error) {
	converted, err := schemaconv.ToSchemaFromOpenAPI(models, false)
	if err != nil {
		return typed.ParseableType{}, err
	}
	parser := &typed.Parser{Schema: schema.Schema{Types: converted.Types}}
	return parser.Type(name), nil
}
