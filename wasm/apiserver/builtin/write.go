// Package builtin writes Kubernetes' own kinds, with its own types, defaults and validation.
package builtin

import (
	"context"
	_ "embed"
	"fmt"
	"reflect"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/managedfields"
	requests "k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/apiserver/pkg/registry/rest"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kubernetes/pkg/api/legacyscheme"
	"k8s.io/kubernetes/pkg/capabilities"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/typed"

	"fixpoint/apiserver/write"
)

//go:embed generated/models.txt
var modelLines string

var (
	scheme     = legacyscheme.Scheme
	models     = write.NewModels(modelLines)
	mergeTypes = map[schema.GroupVersionKind]typed.ParseableType{}
)

// Every distribution starts the API server with --allow-privileged.
func init() { capabilities.Setup(true, 0) }

func mergeType(kind schema.GroupVersionKind) typed.ParseableType {
	if known, ok := mergeTypes[kind]; ok {
		return known
	}
	group, _, _ := strings.Cut(kind.Group, ".")
	if group == "" {
		group = "core"
	}
	name := fmt.Sprintf("io.k8s.api.%s.%s.%s", group, kind.Version, kind.Kind)
	needed := map[string]*spec.Schema{}
	models.Collect(name, needed)
	made, err := write.MergeType(name, needed)
	if err != nil {
		panic(err)
	}
	mergeTypes[kind] = made
	return made
}

// Write creates or changes an object of one of Kubernetes' own kinds.
func Write(request *write.Request, types *write.Types) (write.Response, error) {
	types.Of = mergeType
	given := &unstructured.Unstructured{Object: request.Object}
	kind := given.GroupVersionKind()
	strategy, err := strategyFor(kind.GroupKind())
	if err != nil {
		return write.Response{}, err
	}
	live, err := liveObject(request, kind)
	if err != nil {
		return write.Response{}, err
	}
	var ignored map[fieldpath.APIVersion]fieldpath.Filter
	if request.HasStatus && request.Verb != write.Overwrite {
		status := fieldpath.NewExcludeSetFilter(fieldpath.NewSet(fieldpath.MakePathOrDie("status")))
		ignored = map[fieldpath.APIVersion]fieldpath.Filter{fieldpath.APIVersion(given.GetAPIVersion()): status}
	}
	manager, err := managedfields.NewDefaultFieldManager(types, runtime.UnsafeObjectConvertor(scheme), scheme, scheme, kind, hubOf(kind), "", ignored)
	if err != nil {
		return write.Response{}, err
	}

	var object runtime.Object
	if request.Verb == write.Apply {
		object, err = manager.Apply(live.DeepCopyObject(), given, request.Manager, true)
	} else if object, err = decode(request.Object); err == nil {
		object = manager.UpdateNoErrors(live, object, request.Manager)
	}
	if err != nil && types.Faults == nil {
		types.Faults = undecodable(kind, "", given.Object, func(whole any) any { return whole })
	}
	if err == nil && request.Verb != write.Overwrite {
		ctx := requests.WithRequestInfo(context.Background(), &requests.RequestInfo{APIGroup: kind.Group, APIVersion: kind.Version})
		err = admit(requests.WithNamespace(ctx, given.GetNamespace()), strategy, request, object, live)
	}
	if err != nil {
		return write.Response{}, err
	}

	// Reading from storage applies the defaults once more.
	stored, err := scheme.ConvertToVersion(object, kind.GroupVersion())
	if err != nil {
		return write.Response{}, err
	}
	dropEmptyLists(reflect.ValueOf(stored))
	scheme.Default(stored)
	managed := metadataOf(stored).GetManagedFields()
	metadataOf(stored).SetManagedFields(nil)
	return write.Response{Object: stored, ManagedFields: managed}, nil
}

// dropEmptyLists does what storing an object as protobuf does, which cannot tell an empty list from none.
func dropEmptyLists(value reflect.Value) {
	switch value.Kind() {
	case reflect.Pointer:
		dropEmptyLists(value.Elem())
	case reflect.Struct:
		for i := range value.NumField() {
			dropEmptyLists(value.Field(i))
		}
	case reflect.Slice:
		if value.Len() == 0 && value.CanSet() {
			value.SetZero()
		}
		if value.Type().Elem().Kind() == reflect.Struct {
			for i := range value.Len() {
				dropEmptyLists(value.Index(i))
			}
		}
	}
}

func admit(ctx context.Context, strategy strategy, request *write.Request, object, live runtime.Object) error {
	metadata := metadataOf(object)
	if request.Live == nil {
		rest.WipeObjectMetaSystemFields(metadata)
		metadata.SetUID(request.UID)
		metadata.SetCreationTimestamp(metav1.Now())
		return rest.BeforeCreate(strategy, ctx, object)
	}
	// Validation wants an update to have one. The store keeps the real one.
	metadata.SetResourceVersion("1")
	metadataOf(live).SetResourceVersion("1")
	return rest.BeforeUpdate(strategy, ctx, object, live)
}

func liveObject(request *write.Request, kind schema.GroupVersionKind) (runtime.Object, error) {
	if request.Live == nil {
		return scheme.New(kind)
	}
	live, err := decode(request.Live)
	if err != nil {
		// A scenario may write a status of the wrong type, which must not make the object impossible to apply.
		delete(request.Live, "status")
		if live, err = decode(request.Live); err != nil {
			return nil, fmt.Errorf("the stored object is not a valid %s: %w", kind.Kind, err)
		}
	}
	metadataOf(live).SetManagedFields(request.ManagedFields)
	return live, nil
}

// decode gives an object its defaults and its internal type.
func decode(content map[string]any) (runtime.Object, error) {
	kind := (&unstructured.Unstructured{Object: content}).GroupVersionKind()
	object, err := scheme.New(kind)
	if err != nil {
		return nil, err
	}
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(content, object); err != nil {
		return nil, err
	}
	scheme.Default(object)
	return scheme.UnsafeConvertToVersion(object, hubOf(kind))
}

func hubOf(kind schema.GroupVersionKind) schema.GroupVersion {
	return schema.GroupVersion{Group: kind.Group, Version: runtime.APIVersionInternal}
}

func metadataOf(object runtime.Object) metav1.Object {
	metadata, _ := meta.Accessor(object)
	return metadata
}
