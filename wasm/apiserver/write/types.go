package write

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/structured-merge-diff/v6/typed"
)

// Types is the field manager's type converter. It keeps the faults that it finds, which the manager passes on only as text.
type Types struct {
	Of     func(schema.GroupVersionKind) typed.ParseableType
	faults []Cause
}

func (t *Types) ObjectToTyped(object runtime.Object, options ...typed.ValidationOptions) (value *typed.TypedValue, err error) {
	root := t.Of(object.GetObjectKind().GroupVersionKind())
	if plain, ok := object.(runtime.Unstructured); ok {
		value, err = root.FromUnstructured(plain.UnstructuredContent(), options...)
	} else {
		value, err = root.FromStructured(object, options...)
	}
	var faults typed.ValidationErrors
	if errors.As(err, &faults) {
		t.faults = nil
		for _, fault := range faults {
			t.Note(root, fault.Path, fault.ErrorMessage)
		}
	}
	return value, err
}

// Undeclared is the field manager's word for an unknown field.
const Undeclared = "field not declared in schema"

// Note keeps a fault at a path that starts with a dot.
func (t *Types) Note(root typed.ParseableType, path, message string) {
	cause := Cause{Field: strings.TrimPrefix(path, "."), Message: message}
	if message == Undeclared {
		cause.Declared = fieldsBeside(root, path)
	}
	t.faults = append(t.faults, cause)
}

func (*Types) TypedToObject(value *typed.TypedValue) (runtime.Object, error) {
	content, ok := value.AsValue().Unstructured().(map[string]any)
	if !ok {
		return nil, fmt.Errorf("failed to convert value to unstructured for type %T", value.AsValue().Unstructured())
	}
	return &unstructured.Unstructured{Object: content}, nil
}

var pathStep = regexp.MustCompile(`\.[^.\[]*|\[(?:"(?:\\.|[^"])*"|[^\]])*\]`)

// fieldsBeside lists the fields of the object that holds the last step of a path such as `.spec.ports[port=80].nmae`.
func fieldsBeside(root typed.ParseableType, path string) (names []string) {
	atom, _ := root.Schema.Resolve(root.TypeRef)
	for _, step := range pathStep.FindAllString(path, -1) {
		if atom.List != nil && step[0] == '[' {
			atom, _ = root.Schema.Resolve(atom.List.ElementType)
			continue
		}
		if atom.Map == nil {
			return nil
		}
		next := atom.Map.ElementType
		if field, ok := atom.Map.FindField(strings.TrimPrefix(step, ".")); ok {
			next = field.Type
		}
		inner, ok := root.Schema.Resolve(next)
		if !ok || inner.Map == nil && inner.List == nil && inner.Scalar == nil {
			for _, field := range atom.Map.Fields {
				names = append(names, field.Name)
			}
			return names
		}
		atom = inner
	}
	return nil
}
