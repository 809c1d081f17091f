package template

import (
	"math/rand"
	"text/template"

	"github.com/Masterminds/sprig/v3"
	"gopkg.in/yaml.v3"
)

// allFunctions is sprig without its access to the environment, and function-go-templating's own.
func (e *Engine) allFunctions() template.FuncMap {
	functions := sprig.TxtFuncMap()
	delete(functions, "env")
	delete(functions, "expandenv")

	functions["randomChoice"] = func(choices ...string) string { return choices[rand.Intn(len(choices))] }
	functions["toYaml"] = toYaml
	functions["fromYaml"] = fromYaml
	functions["setResourceNameAnnotation"] = func(name string) string { return nameAnnotation + ": " + name }
	functions["include"] = func(name string, data any) (string, error) { return e.running.include(name, data) }

	functions["getResourceCondition"] = getResourceCondition
	functions["getCompositeResource"] = getCompositeResource
	functions["getComposedResource"] = getComposedResource
	functions["getComposedConnectionDetails"] = getComposedConnectionDetails
	functions["getCredentialData"] = getCredentialData
	functions["getExtraResources"] = func(request map[string]any, key string) []any {
		e.running.noteLookup(key)
		return e.running.lookUp("request", getExtraResources, request, key)
	}
	functions["getExtraResourcesFromContext"] = func(request map[string]any, key string) []any {
		return e.running.lookUp("context", getExtraResourcesFromContext, request, key)
	}

	e.simulateImpure(functions)
	return functions
}

func toYaml(value any) (string, error) {
	text, err := yaml.Marshal(value)
	return string(text), err
}

func fromYaml(text string) (value any, err error) {
	err = yaml.Unmarshal([]byte(text), &value)
	return value, err
}
