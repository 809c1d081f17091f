package custom

import (
	"context"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/model"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	metavalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/api/validation/path"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/apiserver/pkg/cel/common"
)

// Upstream's own strategy runs the same checks in the same order, but its package needs etcd and every API group.
func (s *kindSchema) validate(object, old *resource, creating, onlyStatus bool) (errs field.ErrorList, err error) {
	if !onlyStatus {
		if errs, err = validateMetadata(object, old, creating); err != nil {
			return nil, err
		}
	}
	var before any
	var options []cel.Option
	if creating {
		errs = append(errs, validation.ValidateCustomResource(nil, object.Object, s.whole)...)
	} else {
		// Ratcheting lets a value stay as invalid as it was.
		pair := common.NewCorrelatedObject(object.Object, old.Object, &model.Structural{Structural: s.structure})
		before, options = old.Object, []cel.Option{cel.WithRatcheting(pair)}
		if !onlyStatus {
			errs = append(errs, validation.ValidateCustomResourceUpdate(nil, object.Object, before, s.whole, validation.WithRatcheting(pair))...)
		} else if status, ok := object.Object["status"]; ok {
			ratchet := validation.WithRatcheting(pair.Key("status"))
			errs = append(errs, validation.ValidateCustomResourceUpdate(field.NewPath("status"), status, old.Object["status"], s.status, ratchet)...)
		}
	}
	if !onlyStatus {
		errs = append(errs, objectmeta.Validate(nil, object.Object, s.structure, false)...)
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
	broken, _ := rules.Validate(context.Background(), nil, s.structure, object.Object, before, celconfig.RuntimeCELCostBudget, options...)
	return append(errs, broken...), nil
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
