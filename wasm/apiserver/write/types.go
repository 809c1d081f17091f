package write

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/structured-merge-diff/v6/typed"
)

// Types is the field manager's type converter. It keeps the faults that it finds, which the manager passes on only as text.
type Types struct {
	Of     func(schema.GroupVersionKind) typed.ParseableType
	Faults []Cause
}

func (t *Types) ObjectToTyped(object runtime.Object, options ...typed.ValidationOptions) (*typed.TypedValue, error) {
	root := t.Of(object.GetObjectKind().GroupVersionKind())
	plain, ok := object.(runtime.Unstructured)
	if !ok {
		return root.FromStructured(object, options...)
	}
	value, err := root.FromUnstructured(plain.UnstructuredContent(), options...)
	var faults typed.ValidationErrors
	if errors.As(err, &faults) {
		t.Faults = misfits(root.Schema, place{ref: root.TypeRef}, plain.UnstructuredContent())
		// What is left is about the keys of lists.
		for _, fault := range faults {
			if !slices.ContainsFunc(t.Faults, func(cause Cause) bool { return cause.Message == fault.ErrorMessage }) {
				t.Faults = append(t.Faults, Cause{Field: strings.TrimPrefix(fault.Path, "."), Message: fault.ErrorMessage})
			}
		}
	}
	return value, err
}

func (*Types) TypedToObject(value *typed.TypedValue) (runtime.Object, error) {
	content, ok := value.AsValue().Unstructured().(map[string]any)
	if !ok {
		return nil, fmt.Errorf("failed to convert value to unstructured for type %T", value.AsValue().Unstructured())
	}
	return &unstructured.Unstructured{Object: content}, nil
}
