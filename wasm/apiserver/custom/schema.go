// Package custom writes custom resources, and checks their definitions, with the libraries of apiextensions-apiserver.
package custom

import (
	_ "embed"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/util/json"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"sigs.k8s.io/structured-merge-diff/v6/typed"

	"fixpoint/apiserver/write"
)

//go:embed generated/models.txt
var modelLines string

var models = write.NewModels(modelLines)

const objectMeta = "io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta"

// kindSchema is one version's schema, in each form that a write needs.
type kindSchema struct {
	structure *structural.Structural
	// defaults is the part of the structure that has any, as defaulting visits every declared field.
	defaults        *structural.Structural
	embedsResources bool
	merge           typed.ParseableType
	whole, status   validation.SchemaValidator
	rules           func() *cel.Validator
}

var schemas = map[int]*kindSchema{}

// Define keeps a schema under a number, or forgets the number if there is no schema. It says whether it can be used.
func Define(text []byte) (any, error) {
	var request struct {
		ID     int                 `json:"id"`
		Schema *v1.JSONSchemaProps `json:"schema"`
	}
	if err := json.Unmarshal(text, &request); err != nil {
		return false, nil
	}
	delete(schemas, request.ID)
	if request.Schema == nil {
		return false, nil
	}
	schema, err := newSchema(request.Schema)
	if err == nil {
		schemas[request.ID] = schema
	}
	return err == nil, nil
}

func newSchema(declared *v1.JSONSchemaProps) (*kindSchema, error) {
	var props apiextensions.JSONSchemaProps
	if err := v1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(declared, &props, nil); err != nil {
		return nil, err
	}
	structure, err := structural.NewStructural(&props)
	if err != nil {
		return nil, err
	}
	if err := defaulting.PruneDefaults(structure); err != nil {
		return nil, err
	}
	schema := &kindSchema{structure: structure, defaults: onlyDefaults(structure)}
	visitor := structural.Visitor{Structural: func(part *structural.Structural) bool {
		schema.embedsResources = schema.embedsResources || part.XEmbeddedResource
		return false
	}}
	visitor.Visit(structure)
	schema.rules = sync.OnceValue(func() *cel.Validator { return cel.NewValidator(structure, true, celconfig.PerCallLimit) })
	var openAPI *spec.Schema
	if schema.whole, openAPI, err = validation.NewSchemaValidator(&props); err != nil {
		return nil, err
	}
	if status, ok := openAPI.Properties["status"]; ok {
		schema.status = validation.NewSchemaValidatorFromOpenAPI(&status)
	}

	published := structure.ToKubeOpenAPI()
	addHeaders(published, true)
	all := map[string]*spec.Schema{"resource": published}
	models.Collect(objectMeta, all)
	schema.merge, err = write.MergeType("resource", all)
	return schema, err
}

// onlyDefaults is nil for a schema that has no default anywhere.
func onlyDefaults(schema *structural.Structural) *structural.Structural {
	if schema == nil {
		return nil
	}
	kept := &structural.Structural{Generic: schema.Generic, Items: onlyDefaults(schema.Items), Properties: map[string]structural.Structural{}}
	for name, property := range schema.Properties {
		if part := onlyDefaults(&property); part != nil {
			kept.Properties[name] = *part
		}
	}
	if schema.AdditionalProperties != nil {
		if part := onlyDefaults(schema.AdditionalProperties.Structural); part != nil {
			kept.AdditionalProperties = &structural.StructuralOrBool{Structural: part}
		}
	}
	if kept.Default.Object == nil && kept.Items == nil && len(kept.Properties) == 0 && kept.AdditionalProperties == nil {
		return nil
	}
	return kept
}

// addHeaders declares apiVersion, kind and metadata in a resource, and in each resource that is embedded in it.
func addHeaders(schema *spec.Schema, isResource bool) {
	if schema == nil {
		return
	}
	for name, property := range schema.Properties {
		addHeaders(&property, false)
		schema.Properties[name] = property
	}
	if schema.Items != nil {
		addHeaders(schema.Items.Schema, false)
	}
	if schema.AdditionalProperties != nil {
		addHeaders(schema.AdditionalProperties.Schema, false)
	}
	if embedded, _ := schema.Extensions.GetBool("x-kubernetes-embedded-resource"); embedded || isResource {
		schema.SetProperty("apiVersion", *spec.StringProperty())
		schema.SetProperty("kind", *spec.StringProperty())
		schema.SetProperty("metadata", *spec.RefSchema(write.ModelPrefix + objectMeta))
	}
}
