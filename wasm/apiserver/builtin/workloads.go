package builtin

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	pods "k8s.io/kubernetes/pkg/api/pod"
	"k8s.io/kubernetes/pkg/apis/apps"
	appsvalidation "k8s.io/kubernetes/pkg/apis/apps/validation"
	"k8s.io/kubernetes/pkg/apis/batch"
	batchvalidation "k8s.io/kubernetes/pkg/apis/batch/validation"
	"k8s.io/kubernetes/pkg/apis/core"
	"k8s.io/kubernetes/pkg/apis/core/helper/qos"
	"k8s.io/kubernetes/pkg/apis/core/validation"
	"k8s.io/utils/ptr"
)

var replicaSetRules = rules[apps.ReplicaSet]{
	generations: true,
	prepare:     func(set, _ *apps.ReplicaSet) { pods.DropDisabledTemplateFields(&set.Spec.Template, nil) },
	create: func(set *apps.ReplicaSet) field.ErrorList {
		return appsvalidation.ValidateReplicaSet(set, pods.GetValidationOptionsFromPodTemplate(&set.Spec.Template, nil))
	},
	update: func(set, old *apps.ReplicaSet) field.ErrorList {
		options := pods.GetValidationOptionsFromPodTemplate(&set.Spec.Template, &old.Spec.Template)
		return appsvalidation.ValidateReplicaSetUpdate(set, old, options)
	},
}

var replicationControllerRules = rules[core.ReplicationController]{
	generations: true,
	prepare:     func(set, _ *core.ReplicationController) { pods.DropDisabledTemplateFields(set.Spec.Template, nil) },
	create: func(set *core.ReplicationController) field.ErrorList {
		return validation.ValidateReplicationController(set, pods.GetValidationOptionsFromPodTemplate(set.Spec.Template, nil))
	},
	update: func(set, old *core.ReplicationController) field.ErrorList {
		options := pods.GetValidationOptionsFromPodTemplate(set.Spec.Template, old.Spec.Template)
		return append(validation.ValidateReplicationController(set, options), validation.ValidateReplicationControllerUpdate(set, old, options)...)
	},
}

var jobRules = rules[batch.Job]{
	generations: true,
	prepare: func(job, old *batch.Job) {
		pods.DropDisabledTemplateFields(&job.Spec.Template, nil)
		switch {
		case old == nil:
			selectOwnPods(job)
		case old.Spec.Selector == nil:
			// A Job that a scenario starts with may not have been through a real server, so it gets its selector now.
			selectOwnPods(old)
			selectOwnPods(job)
		}
	},
	create: func(job *batch.Job) field.ErrorList {
		options := batchvalidation.JobValidationOptions{RequirePrefixedLabels: true}
		options.PodValidationOptions = pods.GetValidationOptionsFromPodTemplate(&job.Spec.Template, nil)
		return batchvalidation.ValidateJob(job, options)
	},
	update: func(job, old *batch.Job) field.ErrorList {
		options := batchvalidation.JobValidationOptions{
			PodValidationOptions:             pods.GetValidationOptionsFromPodTemplate(&job.Spec.Template, &old.Spec.Template),
			AllowMutableSchedulingDirectives: ptr.Deref(old.Spec.Suspend, false) && old.Status.StartTime == nil,
			RequirePrefixedLabels:            old.Spec.Template.Labels[batch.ControllerUidLabel] != "",
		}
		return append(batchvalidation.ValidateJob(job, options), batchvalidation.ValidateJobUpdate(job, old, options)...)
	},
}

func selectOwnPods(job *batch.Job) {
	if ptr.Deref(job.Spec.ManualSelector, false) {
		return
	}
	if job.Spec.Selector == nil {
		job.Spec.Selector = &metav1.LabelSelector{}
	}
	setIfAbsent(&job.Spec.Selector.MatchLabels, string(job.UID), batch.ControllerUidLabel)
	setIfAbsent(&job.Spec.Template.Labels, job.Name, batch.LegacyJobNameLabel, batch.JobNameLabel)
	setIfAbsent(&job.Spec.Template.Labels, string(job.UID), batch.LegacyControllerUidLabel, batch.ControllerUidLabel)
}

func setIfAbsent(labels *map[string]string, value string, keys ...string) {
	if *labels == nil {
		*labels = map[string]string{}
	}
	for _, key := range keys {
		if _, ok := (*labels)[key]; !ok {
			(*labels)[key] = value
		}
	}
}

var podRules = rules[core.Pod]{
	generations: true,
	prepare: func(pod, old *core.Pod) {
		if old == nil {
			pod.Status = core.PodStatus{Phase: core.PodPending, QOSClass: qos.GetPodQOS(pod)}
		} else {
			admitPod(&old.Spec)
		}
		admitPod(&pod.Spec)
		pods.DropDisabledPodFields(pod, old)
	},
	create: func(pod *core.Pod) field.ErrorList {
		options := pods.GetValidationOptionsFromPodSpecAndMeta(&pod.Spec, nil, &pod.ObjectMeta, nil)
		options.ResourceIsPod = true
		return validation.ValidatePodCreate(pod, options)
	},
	update: func(pod, old *core.Pod) field.ErrorList {
		options := pods.GetValidationOptionsFromPodSpecAndMeta(&pod.Spec, &old.Spec, &pod.ObjectMeta, &old.ObjectMeta)
		options.ResourceIsPod = true
		return validation.ValidatePodUpdate(pod, old, options)
	},
}

// admitPod adds what the default admission plugins Priority and DefaultTolerationSeconds do.
func admitPod(spec *core.PodSpec) {
	if spec.PriorityClassName == "" && spec.Priority == nil {
		spec.Priority, spec.PreemptionPolicy = ptr.To[int32](0), ptr.To(core.PreemptLowerPriority)
	}
	for _, key := range []string{"node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"} {
		covers := func(t core.Toleration) bool {
			return (t.Key == key || t.Key == "") && (t.Effect == core.TaintEffectNoExecute || t.Effect == "")
		}
		if !slices.ContainsFunc(spec.Tolerations, covers) {
			spec.Tolerations = append(spec.Tolerations, core.Toleration{
				Key: key, Operator: core.TolerationOpExists, Effect: core.TaintEffectNoExecute, TolerationSeconds: ptr.To[int64](300),
			})
		}
	}
}
