package custom

import (
	"fmt"
	"maps"
	"reflect"
	"strings"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/typed"

	"fixpoint/apiserver/write"
)

// Write creates or changes a custom resource. What it returns has the generation, but not the UID or the timestamps.
func Write(request *write.Request, types *write.Types) (write.Response, error) {
	s := schemas[request.Schema]
	types.Of = func(schema.GroupVersionKind) typed.ParseableType { return s.merge }
	given := newResource(request.Object)
	kind := given.GroupVersionKind()
	live := newResource(request.Live)
	live.SetGroupVersionKind(kind)
	if request.Live != nil {
		live.managed = request.ManagedFields
		if err := s.decode(live); err != nil {
			return write.Response{}, err
		}
	}

	if request.Verb == write.Submit {
		if err := s.decodeStrictly(given, types); err != nil {
			return write.Response{}, err
		}
	}
	object, err := s.merged(request, types, live, given)
	if err != nil {
		return write.Response{}, err
	}
	if request.Verb != write.Overwrite {
		errs, err := s.validate(request, object, live)
		if err != nil {
			return write.Response{}, err
		}
		if len(errs) > 0 {
			return write.Response{}, apierrors.NewInvalid(kind.GroupKind(), object.GetName(), errs)
		}
	}
	if err := s.decode(object); err != nil {
		return write.Response{}, err
	}
	object.SetGeneration(live.GetGeneration())
	if request.Live == nil || !reflect.DeepEqual(counted(object, request), counted(live, request)) {
		object.SetGeneration(live.GetGeneration() + 1)
	}
	return write.Response{Object: object.Object, ManagedFields: object.managed}, nil
}

// decodeStrictly refuses unknown fields, and metadata that does not fit its Go type.
func (s *kindSchema) decodeStrictly(object *resource, types *write.Types) error {
	kind := object.GroupVersionKind()
	unreadable := fmt.Sprintf("%s in version %q cannot be handled as a %[1]s", kind.Kind, kind.Version)
	_, _, unknown, err := objectmeta.GetObjectMetaWithOptions(object.Object, objectmeta.ObjectMetaOptions{ReturnUnknownFieldPaths: true})
	options := structural.UnknownFieldPathOptions{TrackUnknownFieldPaths: true}
	unknown = append(unknown, pruning.PruneWithOptions(object.DeepCopy().Object, s.structure, true, options)...)
	if err == nil && len(unknown) == 0 {
		return nil
	}
	// This finds the same faults, and keeps their fields.
	_, _ = types.ObjectToTyped(object)
	if err != nil {
		return fmt.Errorf("%s: %w", unreadable, err)
	}
	for i, path := range unknown {
		unknown[i] = fmt.Sprintf("unknown field %q", path)
	}
	return fmt.Errorf("%s: strict decoding error: %s", unreadable, strings.Join(unknown, ", "))
}

// merged runs the field manager, and then puts back the part of the object that this request may not write.
func (s *kindSchema) merged(request *write.Request, types *write.Types, live, given *resource) (*resource, error) {
	kind := given.GroupVersionKind()
	keepsStatus := request.HasStatus && request.Subresource == "" && request.Verb != write.Overwrite
	var ignored map[fieldpath.APIVersion]fieldpath.Filter
	ignore := func(name string) {
		set := fieldpath.NewSet(fieldpath.MakePathOrDie(name))
		ignored = map[fieldpath.APIVersion]fieldpath.Filter{fieldpath.APIVersion(given.GetAPIVersion()): fieldpath.NewExcludeSetFilter(set)}
	}
	base := &resource{managed: live.managed}
	base.Object = maps.Clone(live.Object)
	if keepsStatus {
		ignore("status")
		// A scenario may write a status of the wrong type, which must not make the object impossible to apply.
		delete(base.Object, "status")
	} else if request.Subresource != "" {
		ignore("spec")
	}
	scheme := plainScheme{s}
	manager, err := managedfields.NewDefaultCRDFieldManager(types, scheme, scheme, scheme, kind, kind.GroupVersion(), request.Subresource, ignored)
	if err != nil {
		return nil, err
	}

	var result runtime.Object
	if request.Verb == write.Apply {
		result, err = manager.Apply(base, given, request.Manager, true)
	} else if err = s.decode(given); err == nil {
		if keepsStatus {
			delete(given.Object, "status")
		}
		result = manager.UpdateNoErrors(base, given, request.Manager)
	}
	if err != nil {
		return nil, err
	}
	object := result.(*resource)
	if request.Subresource != "" {
		written := newResource(object.Object)
		object.Object = maps.Clone(live.Object)
		object.copyField("status", written)
	} else if keepsStatus {
		object.copyField("status", live)
	}
	return object, nil
}

// counted is the part of an object in which a change makes a new generation.
func counted(object *resource, request *write.Request) map[string]any {
	part := maps.Clone(object.Object)
	delete(part, "metadata")
	if request.HasStatus {
		delete(part, "status")
	}
	return part
}
