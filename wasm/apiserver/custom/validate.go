package custom

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/model"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	metavalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/api/validation/path"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/apiserver/pkg/cel/common"

	"fixpoint/apiserver/write"
)

// Ratcheting lets a value stay as invalid as it was. It only ever takes errors away, and is slow, so it is a second try.
func (s *kindSchema) validate(request *write.Request, object, old *resource) (field.ErrorList, error) {
	errs, err := s.validateOnce(request, object, old, nil)
	if len(errs) == 0 || request.Live == nil {
		return errs, err
	}
	return s.validateOnce(request, object, old, common.NewCorrelatedObject(object.Object, old.Object, &model.Structural{Structural: s.structure}))
}

// Upstream's own strategy runs the same checks in the same order, but its package needs etcd and every API group.
func (s *kindSchema) validateOnce(request *write.Request, object, old *resource, ratchet *common.CorrelatedObject) (errs field.ErrorList, err error) {
	var before any
	if request.Live != nil {
		before = old.Object
	}
	if request.Subresource == "" {
		if errs, err = validateMetadata(object, old, request.Live == nil); err != nil {
			return nil, err
		}
		errs = append(errs, validateValue(nil, object.Object, s.whole, ratchet)...)
		errs = append(errs, validateReplicas(object, request.Replicas)...)
		if s.embedsResources {
			errs = append(errs, objectmeta.Validate(nil, object.Object, s.structure, false)...)
		}
	} else if status, ok := object.Object["status"]; ok {
		errs = validateValue(field.NewPath("status"), status, s.status, ratchet.Key("status"))
	}
	duplicates := listtype.ValidateListSetsAndMaps(nil, s.structure, object.Object)
	if len(duplicates) > 0 && len(listtype.ValidateListSetsAndMaps(nil, s.structure, old.Object)) == 0 {
		errs = append(errs, duplicates...)
	}

	rules := s.rules()
	if rules == nil {
		return errs, nil
	}
	if slices.ContainsFunc(errs, blocksRules) {
		const skipped = "some validation rules were not checked because the object was invalid; correct the existing errors to complete validation"
		return append(errs, field.Invalid(nil, nil, skipped)), nil
	}
	var options []cel.Option
	if ratchet != nil {
		options = append(options, cel.WithRatcheting(ratchet))
	}
	broken, _ := rules.Validate(context.Background(), nil, s.structure, object.Object, before, celconfig.RuntimeCELCostBudget, options...)
	return append(errs, broken...), nil
}

func validateValue(at *field.Path, value any, validator validation.SchemaValidator, ratchet *common.CorrelatedObject) field.ErrorList {
	if ratchet == nil {
		return validation.ValidateCustomResource(at, value, validator)
	}
	return validation.ValidateCustomResourceUpdate(at, value, ratchet.OldValue, validator, validation.WithRatcheting(ratchet))
}

func validateReplicas(object *resource, at string) field.ErrorList {
	if at == "" {
		return nil
	}
	count, _, err := unstructured.NestedInt64(object.Object, strings.Split(strings.TrimPrefix(at, "."), ".")...)
	var fault string
	switch {
	case err != nil:
		fault = err.Error()
	case count < 0:
		fault = "should be a non-negative integer"
	case count > math.MaxInt32:
		fault = fmt.Sprintf("should be less than or equal to %d", math.MaxInt32)
	default:
		return nil
	}
	return field.ErrorList{field.Invalid(field.NewPath(at), count, fault)}
}

func validateMetadata(object, old *resource, creating bool) (field.ErrorList, error) {
	at := field.NewPath("metadata")
	metadata, err := object.metadata()
	if err != nil {
		return nil, err
	}
	namespaced := metadata.Namespace != ""
	if creating {
		return metavalidation.ValidateObjectMeta(metadata, namespaced, metavalidation.NameIsDNSSubdomain, at), nil
	}
	errs := metavalidation.ValidateObjectMeta(metadata, namespaced, path.ValidatePathSegmentName, at)
	if old.GetDeletionTimestamp() != nil {
		errs = append(errs, metavalidation.ValidateNoNewFinalizers(metadata.Finalizers, old.GetFinalizers(), at.Child("finalizers"))...)
	}
	return errs, nil
}

func blocksRules(err *field.Error) bool {
	switch err.Type {
	case field.ErrorTypeNotSupported, field.ErrorTypeRequired, field.ErrorTypeTooLong, field.ErrorTypeTooMany, field.ErrorTypeTypeInvalid:
		return true
	}
	return false
}
