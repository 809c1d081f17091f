package builtin

import (
	"fmt"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/kubernetes/pkg/apis/apps"
	appsv1 "k8s.io/kubernetes/pkg/apis/apps/v1"
	"k8s.io/kubernetes/pkg/apis/autoscaling"
	autoscalingv1 "k8s.io/kubernetes/pkg/apis/autoscaling/v1"
	autoscalingv2 "k8s.io/kubernetes/pkg/apis/autoscaling/v2"
	"k8s.io/kubernetes/pkg/apis/batch"
	batchv1 "k8s.io/kubernetes/pkg/apis/batch/v1"
	"k8s.io/kubernetes/pkg/apis/coordination"
	coordinationv1 "k8s.io/kubernetes/pkg/apis/coordination/v1"
	"k8s.io/kubernetes/pkg/apis/core"
	corev1 "k8s.io/kubernetes/pkg/apis/core/v1"
	"k8s.io/kubernetes/pkg/apis/discovery"
	discoveryv1 "k8s.io/kubernetes/pkg/apis/discovery/v1"
	"k8s.io/kubernetes/pkg/apis/networking"
	networkingv1 "k8s.io/kubernetes/pkg/apis/networking/v1"
	"k8s.io/kubernetes/pkg/apis/node"
	nodev1 "k8s.io/kubernetes/pkg/apis/node/v1"
	"k8s.io/kubernetes/pkg/apis/policy"
	policyv1 "k8s.io/kubernetes/pkg/apis/policy/v1"
	"k8s.io/kubernetes/pkg/apis/rbac"
	rbacv1 "k8s.io/kubernetes/pkg/apis/rbac/v1"
	"k8s.io/kubernetes/pkg/apis/scheduling"
	schedulingv1 "k8s.io/kubernetes/pkg/apis/scheduling/v1"
	"k8s.io/kubernetes/pkg/apis/storage"
	storagev1 "k8s.io/kubernetes/pkg/apis/storage/v1"
	"k8s.io/kubernetes/pkg/registry/apps/controllerrevision"
	"k8s.io/kubernetes/pkg/registry/apps/daemonset"
	"k8s.io/kubernetes/pkg/registry/apps/deployment"
	"k8s.io/kubernetes/pkg/registry/apps/statefulset"
	"k8s.io/kubernetes/pkg/registry/autoscaling/horizontalpodautoscaler"
	"k8s.io/kubernetes/pkg/registry/batch/cronjob"
	"k8s.io/kubernetes/pkg/registry/coordination/lease"
	"k8s.io/kubernetes/pkg/registry/core/limitrange"
	"k8s.io/kubernetes/pkg/registry/core/podtemplate"
	"k8s.io/kubernetes/pkg/registry/core/resourcequota"
	"k8s.io/kubernetes/pkg/registry/networking/ingress"
	"k8s.io/kubernetes/pkg/registry/networking/ingressclass"
	"k8s.io/kubernetes/pkg/registry/networking/ipaddress"
	"k8s.io/kubernetes/pkg/registry/networking/networkpolicy"
	"k8s.io/kubernetes/pkg/registry/networking/servicecidr"
	"k8s.io/kubernetes/pkg/registry/node/runtimeclass"
	"k8s.io/kubernetes/pkg/registry/policy/poddisruptionbudget"
	"k8s.io/kubernetes/pkg/registry/rbac/clusterrole"
	"k8s.io/kubernetes/pkg/registry/rbac/clusterrolebinding"
	"k8s.io/kubernetes/pkg/registry/rbac/role"
	"k8s.io/kubernetes/pkg/registry/rbac/rolebinding"
	"k8s.io/kubernetes/pkg/registry/scheduling/priorityclass"
	"k8s.io/kubernetes/pkg/registry/storage/csidriver"
	"k8s.io/kubernetes/pkg/registry/storage/csinode"
	"k8s.io/kubernetes/pkg/registry/storage/csistoragecapacity"
	"k8s.io/kubernetes/pkg/registry/storage/storageclass"
	"k8s.io/kubernetes/pkg/registry/storage/volumeattachment"
	"k8s.io/kubernetes/pkg/registry/storage/volumeattributesclass"
)

type group struct {
	// types registers the served versions, and is emptied once it has.
	types runtime.SchemeBuilder
	kinds map[string]strategy
}

// A kind has upstream's own strategy, unless that one's package needs etcd's client and every API group.
var groups = map[string]*group{
	"": {
		types: runtime.SchemeBuilder{core.AddToScheme, corev1.AddToScheme},
		kinds: map[string]strategy{
			"ConfigMap":             configMapRules,
			"Endpoints":             endpointsRules,
			"Event":                 eventRules,
			"LimitRange":            limitrange.Strategy,
			"Namespace":             namespaceRules,
			"Node":                  nodeRules,
			"PersistentVolume":      persistentVolumeRules,
			"PersistentVolumeClaim": persistentVolumeClaimRules,
			"Pod":                   podRules,
			"PodTemplate":           podtemplate.Strategy,
			"ReplicationController": replicationControllerRules,
			"ResourceQuota":         resourcequota.Strategy,
			"Secret":                secretRules,
			"Service":               serviceRules,
			"ServiceAccount":        serviceAccountRules,
		},
	},
	"apps": {
		types: runtime.SchemeBuilder{apps.AddToScheme, appsv1.AddToScheme},
		kinds: map[string]strategy{
			"ControllerRevision": controllerrevision.Strategy,
			"DaemonSet":          daemonset.Strategy,
			"Deployment":         deployment.Strategy,
			"ReplicaSet":         replicaSetRules,
			"StatefulSet":        statefulset.Strategy,
		},
	},
	"autoscaling": {
		types: runtime.SchemeBuilder{autoscaling.AddToScheme, autoscalingv1.AddToScheme, autoscalingv2.AddToScheme},
		kinds: map[string]strategy{
			"HorizontalPodAutoscaler": horizontalpodautoscaler.Strategy,
		},
	},
	"batch": {
		types: runtime.SchemeBuilder{batch.AddToScheme, batchv1.AddToScheme},
		kinds: map[string]strategy{
			"CronJob": cronjob.Strategy,
			"Job":     jobRules,
		},
	},
	"coordination.k8s.io": {
		types: runtime.SchemeBuilder{coordination.AddToScheme, coordinationv1.AddToScheme},
		kinds: map[string]strategy{
			"Lease": lease.Strategy,
		},
	},
	"discovery.k8s.io": {
		types: runtime.SchemeBuilder{discovery.AddToScheme, discoveryv1.AddToScheme},
		kinds: map[string]strategy{
			"EndpointSlice": endpointSliceRules,
		},
	},
	"networking.k8s.io": {
		types: runtime.SchemeBuilder{networking.AddToScheme, networkingv1.AddToScheme},
		kinds: map[string]strategy{
			"IPAddress":     ipaddress.Strategy,
			"Ingress":       ingress.Strategy,
			"IngressClass":  ingressclass.Strategy,
			"NetworkPolicy": networkpolicy.Strategy,
			"ServiceCIDR":   servicecidr.Strategy,
		},
	},
	"node.k8s.io": {
		types: runtime.SchemeBuilder{node.AddToScheme, nodev1.AddToScheme},
		kinds: map[string]strategy{
			"RuntimeClass": runtimeclass.Strategy,
		},
	},
	"policy": {
		types: runtime.SchemeBuilder{policy.AddToScheme, policyv1.AddToScheme},
		kinds: map[string]strategy{
			"PodDisruptionBudget": poddisruptionbudget.Strategy,
		},
	},
	"rbac.authorization.k8s.io": {
		types: runtime.SchemeBuilder{rbac.AddToScheme, rbacv1.AddToScheme},
		kinds: map[string]strategy{
			"ClusterRole":        clusterrole.Strategy,
			"ClusterRoleBinding": clusterrolebinding.Strategy,
			"Role":               role.Strategy,
			"RoleBinding":        rolebinding.Strategy,
		},
	},
	"scheduling.k8s.io": {
		types: runtime.SchemeBuilder{scheduling.AddToScheme, schedulingv1.AddToScheme},
		kinds: map[string]strategy{
			"PriorityClass": priorityclass.Strategy,
		},
	},
	"storage.k8s.io": {
		types: runtime.SchemeBuilder{storage.AddToScheme, storagev1.AddToScheme},
		kinds: map[string]strategy{
			"CSIDriver":             csidriver.Strategy,
			"CSINode":               csinode.Strategy,
			"CSIStorageCapacity":    csistoragecapacity.Strategy,
			"StorageClass":          storageclass.Strategy,
			"VolumeAttachment":      volumeattachment.Strategy,
			"VolumeAttributesClass": volumeattributesclass.Strategy,
		},
	},
}

func strategyFor(kind schema.GroupKind) (strategy, error) {
	group := groups[kind.Group]
	if group == nil || group.kinds[kind.Kind] == nil {
		return nil, fmt.Errorf("%s is not one of Kubernetes' own kinds", kind)
	}
	err := group.types.AddToScheme(scheme)
	group.types = nil
	return group.kinds[kind.Kind], err
}
