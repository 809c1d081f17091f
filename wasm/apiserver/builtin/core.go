package builtin

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	volumes "k8s.io/kubernetes/pkg/api/persistentvolume"
	claims "k8s.io/kubernetes/pkg/api/persistentvolumeclaim"
	"k8s.io/kubernetes/pkg/apis/core"
	"k8s.io/kubernetes/pkg/apis/core/validation"
	"k8s.io/kubernetes/pkg/apis/discovery"
	discoveryvalidation "k8s.io/kubernetes/pkg/apis/discovery/validation"
	volumevalidation "k8s.io/kubernetes/pkg/volume/validation"
	"k8s.io/utils/ptr"
)

var configMapRules = rules[core.ConfigMap]{create: validation.ValidateConfigMap, update: validation.ValidateConfigMapUpdate}

var secretRules = rules[core.Secret]{create: validation.ValidateSecret, update: validation.ValidateSecretUpdate}

var endpointsRules = rules[core.Endpoints]{create: validation.ValidateEndpointsCreate, update: validation.ValidateEndpointsUpdate}

var endpointSliceRules = rules[discovery.EndpointSlice]{
	prepare: func(slice, old *discovery.EndpointSlice) {
		counted := func(s *discovery.EndpointSlice) []any { return []any{s.Labels, s.AddressType, s.Endpoints, s.Ports} }
		if old == nil {
			slice.Generation = 1
		} else if !equality.Semantic.DeepEqual(counted(slice), counted(old)) {
			slice.Generation = old.Generation + 1
		}
	},
	create: discoveryvalidation.ValidateEndpointSliceCreate,
	update: discoveryvalidation.ValidateEndpointSliceUpdate,
}

var eventRules = rules[core.Event]{
	create: func(event *core.Event) field.ErrorList {
		return validation.ValidateEventCreate(event, corev1.SchemeGroupVersion)
	},
	update: func(event, old *core.Event) field.ErrorList {
		return validation.ValidateEventUpdate(event, old, corev1.SchemeGroupVersion)
	},
}

var serviceAccountRules = rules[core.ServiceAccount]{
	prepare: func(account, _ *core.ServiceAccount) {
		for i, secret := range account.Secrets {
			account.Secrets[i] = core.ObjectReference{Name: secret.Name}
		}
	},
	create: validation.ValidateServiceAccount,
	update: validation.ValidateServiceAccountUpdate,
}

var namespaceRules = rules[core.Namespace]{
	clusterScoped: true,
	prepare: func(namespace, old *core.Namespace) {
		if old != nil {
			namespace.Spec = old.Spec
			return
		}
		namespace.Status.Phase = core.NamespaceActive
		namespace.Spec.Finalizers = including(namespace.Spec.Finalizers, core.FinalizerKubernetes)
	},
	create: validation.ValidateNamespace,
	update: func(namespace, old *core.Namespace) field.ErrorList {
		return append(validation.ValidateNamespace(namespace), validation.ValidateNamespaceUpdate(namespace, old)...)
	},
}

var nodeRules = rules[core.Node]{
	clusterScoped: true,
	// This is the default admission plugin TaintNodesByCondition.
	prepare: func(node, old *core.Node) {
		if old == nil {
			node.Spec.Taints = including(node.Spec.Taints, core.Taint{Key: corev1.TaintNodeNotReady, Effect: core.TaintEffectNoSchedule})
		}
	},
	create: validation.ValidateNode,
	update: func(node, old *core.Node) field.ErrorList {
		return append(validation.ValidateNode(node), validation.ValidateNodeUpdate(node, old)...)
	},
}

var persistentVolumeRules = rules[core.PersistentVolume]{
	clusterScoped: true,
	prepare: func(volume, old *core.PersistentVolume) {
		if old != nil {
			volumes.DropDisabledSpecFields(&volume.Spec, &old.Spec)
			return
		}
		volumes.DropDisabledSpecFields(&volume.Spec, nil)
		volume.Status = core.PersistentVolumeStatus{Phase: core.VolumePending, LastPhaseTransitionTime: ptr.To(metav1.Now())}
	},
	create: func(volume *core.PersistentVolume) field.ErrorList { return validateVolume(volume, nil) },
	update: validateVolume,
}

func validateVolume(volume, old *core.PersistentVolume) field.ErrorList {
	options := validation.ValidationOptionsForPersistentVolume(volume, old)
	errs := append(validation.ValidatePersistentVolume(volume, options), volumevalidation.ValidatePersistentVolume(volume)...)
	if old != nil {
		errs = append(errs, validation.ValidatePersistentVolumeUpdate(volume, old, options)...)
	}
	return errs
}

var persistentVolumeClaimRules = rules[core.PersistentVolumeClaim]{
	prepare: func(claim, old *core.PersistentVolumeClaim) {
		var oldSpec *core.PersistentVolumeClaimSpec
		if old != nil {
			oldSpec = &old.Spec
			defer claims.NormalizeDataSources(oldSpec)
		}
		claims.DropDisabledFields(&claim.Spec, oldSpec)
		claims.EnforceDataSourceBackwardsCompatibility(&claim.Spec, oldSpec)
		claims.NormalizeDataSources(&claim.Spec)
	},
	create: func(claim *core.PersistentVolumeClaim) field.ErrorList { return validateClaim(claim, nil) },
	update: validateClaim,
}

func validateClaim(claim, old *core.PersistentVolumeClaim) field.ErrorList {
	options := validation.ValidationOptionsForPersistentVolumeClaim(claim, old)
	errs := validation.ValidatePersistentVolumeClaim(claim, options)
	if old != nil {
		errs = append(errs, validation.ValidatePersistentVolumeClaimUpdate(claim, old, options)...)
	}
	return errs
}

func including[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
