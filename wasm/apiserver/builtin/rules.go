package builtin

import (
	"context"
	"reflect"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/registry/rest"
)

type strategy interface {
	rest.RESTCreateStrategy
	rest.RESTUpdateStrategy
}

// rules makes a strategy of upstream's validation functions for T, an internal type. On a create, old is nil.
type rules[T any] struct {
	clusterScoped bool
	// generations count the changes of the spec.
	generations bool
	// prepare runs after the status was reset.
	prepare func(object, old *T)
	create  func(object *T) field.ErrorList
	update  func(object, old *T) field.ErrorList
}

func part(object runtime.Object, name string) reflect.Value {
	return reflect.ValueOf(object).Elem().FieldByName(name)
}

func (r rules[T]) PrepareForCreate(_ context.Context, object runtime.Object) {
	if status := part(object, "Status"); status.IsValid() {
		status.SetZero()
	}
	if r.prepare != nil {
		r.prepare(any(object).(*T), nil)
	}
	if r.generations {
		metadataOf(object).SetGeneration(1)
	}
}

func (r rules[T]) PrepareForUpdate(_ context.Context, object, old runtime.Object) {
	if status := part(object, "Status"); status.IsValid() {
		status.Set(part(old, "Status"))
	}
	if r.prepare != nil {
		r.prepare(any(object).(*T), any(old).(*T))
	}
	if r.generations && !equality.Semantic.DeepEqual(part(object, "Spec").Interface(), part(old, "Spec").Interface()) {
		metadataOf(object).SetGeneration(metadataOf(old).GetGeneration() + 1)
	}
}

func (r rules[T]) Validate(_ context.Context, object runtime.Object) field.ErrorList {
	return r.create(any(object).(*T))
}

func (r rules[T]) ValidateUpdate(_ context.Context, object, old runtime.Object) field.ErrorList {
	return r.update(any(object).(*T), any(old).(*T))
}

func (rules[T]) ObjectKinds(object runtime.Object) ([]schema.GroupVersionKind, bool, error) {
	return scheme.ObjectKinds(object)
}

func (r rules[T]) NamespaceScoped() bool                                          { return !r.clusterScoped }
func (rules[T]) Recognizes(kind schema.GroupVersionKind) bool                     { return scheme.Recognizes(kind) }
func (rules[T]) GenerateName(base string) string                                  { return base }
func (rules[T]) AllowCreateOnUpdate() bool                                        { return false }
func (rules[T]) AllowUnconditionalUpdate() bool                                   { return true }
func (rules[T]) Canonicalize(runtime.Object)                                      {}
func (rules[T]) WarningsOnCreate(context.Context, runtime.Object) []string        { return nil }
func (rules[T]) WarningsOnUpdate(_ context.Context, _, _ runtime.Object) []string { return nil }
