package custom

import (
	"errors"
	"maps"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// resource keeps its managedFields beside its content, where an Unstructured would convert them on every access.
type resource struct {
	unstructured.Unstructured
	managed []metav1.ManagedFieldsEntry
}

func newResource(content map[string]any) *resource {
	return &resource{Unstructured: unstructured.Unstructured{Object: content}}
}

func (r *resource) GetManagedFields() []metav1.ManagedFieldsEntry        { return r.managed }
func (r *resource) SetManagedFields(managed []metav1.ManagedFieldsEntry) { r.managed = managed }

func (r *resource) DeepCopyObject() runtime.Object {
	return &resource{Unstructured: *r.DeepCopy(), managed: r.managed}
}

// copyField makes a top-level field as it is in another resource, present or not.
func (r *resource) copyField(name string, from *resource) {
	if value, ok := from.Object[name]; ok {
		r.Object[name] = value
	} else {
		delete(r.Object, name)
	}
}

// plainScheme is the field manager's scheme. As for a CRD without a webhook, conversion changes only the apiVersion.
type plainScheme struct{ *kindSchema }

func (plainScheme) New(kind schema.GroupVersionKind) (runtime.Object, error) {
	empty := newResource(map[string]any{})
	empty.SetGroupVersionKind(kind)
	return empty, nil
}

func (s plainScheme) Default(object runtime.Object) {
	defaulting.Default(object.(runtime.Unstructured).UnstructuredContent(), s.defaults)
}

func (plainScheme) ConvertToVersion(object runtime.Object, target runtime.GroupVersioner) (runtime.Object, error) {
	converted := newResource(maps.Clone(object.(runtime.Unstructured).UnstructuredContent()))
	converted.SetAPIVersion(target.(schema.GroupVersion).String())
	return converted, nil
}

func (plainScheme) Convert(_, _, _ any) error { return errors.ErrUnsupported }

func (plainScheme) ConvertFieldLabel(schema.GroupVersionKind, string, string) (string, string, error) {
	return "", "", errors.ErrUnsupported
}

// decode does what reading a request's body or a stored object does: it prunes, and then fills in defaults.
func (s *kindSchema) decode(object *resource) error {
	pruning.Prune(object.Object, s.structure, true)
	defaulting.PruneNonNullableNullsWithoutDefaults(object.Object, s.structure)
	if s.embedsResources {
		if err := objectmeta.Coerce(nil, object.Object, s.structure, false, false); err != nil {
			return err
		}
	}
	defaulting.Default(object.Object, s.defaults)
	return nil
}

// metadata reads an object's metadata as its Go type.
func (r *resource) metadata() (*metav1.ObjectMeta, error) {
	var typed metav1.ObjectMeta
	content, _ := r.Object["metadata"].(map[string]any)
	return &typed, runtime.DefaultUnstructuredConverter.FromUnstructured(content, &typed)
}
