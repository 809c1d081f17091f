package custom

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	strict "sigs.k8s.io/json"

	"fixpoint/apiserver/write"
)

// Definition is a CRD. Strict is for one that kubectl sends, which refuses unknown fields.
type Definition struct {
	CRD    json.RawMessage `json:"crd"`
	Strict bool            `json:"strict"`
}

// CheckDefinition says why the API server would refuse to create a CRD, if it would.
func CheckDefinition(definition Definition) (write.Response, error) {
	var given v1.CustomResourceDefinition
	var crd apiextensions.CustomResourceDefinition
	var causes []write.Cause
	unknown, err := strict.UnmarshalStrict(definition.CRD, &given, strict.DisallowUnknownFields)
	if err == nil && definition.Strict && len(unknown) > 0 {
		var faults []string
		for _, fault := range unknown {
			causes = append(causes, write.Cause{Field: fault.(strict.FieldError).FieldPath(), Message: "unknown field"})
			faults = append(faults, fault.Error())
		}
		err = errors.New("strict decoding error: " + strings.Join(faults, ", "))
	}
	if err != nil {
		err = fmt.Errorf(`CustomResourceDefinition in version "v1" cannot be handled as a CustomResourceDefinition: %w`, err)
	} else {
		v1.SetObjectDefaults_CustomResourceDefinition(&given)
		err = v1.Convert_v1_CustomResourceDefinition_To_apiextensions_CustomResourceDefinition(&given, &crd, nil)
	}
	if err == nil {
		if errs := validation.ValidateCustomResourceDefinition(context.Background(), &crd); len(errs) > 0 {
			err = apierrors.NewInvalid(apiextensions.Kind("CustomResourceDefinition"), crd.Name, errs)
		}
	}
	if err != nil {
		return write.Response{Refusal: write.RefusalOf(err, causes)}, nil
	}
	return write.Response{}, nil
}

// CheckSchema says why Crossplane cannot parse an XRD's schema, if it cannot. Go's error leaves out the properties'
// names, so the causes have each keyword of the wrong type, such as `required: true`, with its whole path.
func CheckSchema(schema any) (write.Response, error) {
	err := parse(schema)
	if err == nil {
		return write.Response{}, nil
	}
	return write.Response{Refusal: write.RefusalOf(fmt.Errorf("cannot parse validation schema: %w", err), mistyped(schema, ""))}, nil
}

func parse(schema any) error {
	text, err := json.Marshal(schema)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, &v1.JSONSchemaProps{})
}

func mistyped(schema any, at string) (causes []write.Cause) {
	keywords, ok := schema.(map[string]any)
	if !ok && schema != nil {
		return []write.Cause{{Field: at, Message: "must be a schema, which is an object"}}
	}
	for _, keyword := range slices.Sorted(maps.Keys(keywords)) {
		value, here := keywords[keyword], at+"."+keyword
		inner, isObject := value.(map[string]any)
		switch {
		case isObject && keyword == "properties":
			for _, name := range slices.Sorted(maps.Keys(inner)) {
				causes = append(causes, mistyped(inner[name], here+"["+name+"]")...)
			}
		case isObject && (keyword == "items" || keyword == "additionalProperties"):
			causes = append(causes, mistyped(inner, here)...)
		default:
			var fault *json.UnmarshalTypeError
			if err := parse(map[string]any{keyword: value}); errors.As(err, &fault) {
				causes = append(causes, write.Cause{Field: here, Message: fmt.Sprintf("must be of type %s, not %s", jsonType(fault.Type), fault.Value)})
			} else if err != nil {
				causes = append(causes, write.Cause{Field: here, Message: err.Error()})
			}
		}
	}
	return causes
}

func jsonType(wanted reflect.Type) string {
	switch wanted.Kind() {
	case reflect.Slice:
		return "array"
	case reflect.Map, reflect.Struct:
		return "object"
	case reflect.Bool:
		return "boolean"
	case reflect.Int64:
		return "integer"
	case reflect.Float64:
		return "number"
	}
	return "string"
}
