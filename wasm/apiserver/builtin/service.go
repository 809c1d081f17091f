package builtin

import (
	"fmt"
	"hash/crc32"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"
	services "k8s.io/kubernetes/pkg/api/service"
	"k8s.io/kubernetes/pkg/apis/core"
	"k8s.io/kubernetes/pkg/apis/core/validation"
	"k8s.io/utils/ptr"
)

const firstNodePort, lastNodePort = 30000, 32767

// The cluster has IPv4 only. Addresses and ports are derived from the Service's name, and never found to be taken.
var serviceRules = rules[core.Service]{
	prepare: func(service, old *core.Service) {
		if old != nil {
			allocate(old)
			carryOver(service, old)
		}
		allocate(service)
	},
	create: func(service *core.Service) field.ErrorList {
		if errs := unavailable(service, nil); len(errs) > 0 {
			return errs
		}
		return validation.ValidateServiceCreate(service)
	},
	update: func(service, old *core.Service) field.ErrorList {
		if errs := unavailable(service, old); len(errs) > 0 {
			return errs
		}
		return validation.ValidateServiceUpdate(service, old)
	},
}

func hasAddress(service *core.Service) bool { return service.Spec.Type != core.ServiceTypeExternalName }

func isBalanced(service *core.Service) bool { return service.Spec.Type == core.ServiceTypeLoadBalancer }

func hasNodePorts(service *core.Service) bool {
	return service.Spec.Type == core.ServiceTypeNodePort || isBalanced(service)
}

func dropIfSame[T any](value *T, old T) {
	if reflect.DeepEqual(*value, old) {
		var none T
		*value = none
	}
}

// carryOver keeps what was allocated while the Service's type needs it, and drops it when the type no longer does.
func carryOver(service, old *core.Service) {
	spec, was := &service.Spec, old.Spec
	lost := func(has func(*core.Service) bool) bool { return has(old) && !has(service) }
	if lost(hasAddress) {
		dropIfSame(&spec.ClusterIP, was.ClusterIP)
		dropIfSame(&spec.ClusterIPs, was.ClusterIPs)
		dropIfSame(&spec.IPFamilies, was.IPFamilies)
		dropIfSame(&spec.IPFamilyPolicy, was.IPFamilyPolicy)
	} else if spec.ClusterIP == "" {
		spec.ClusterIP = was.ClusterIP
	} else if spec.ClusterIP != was.ClusterIP {
		dropIfSame(&spec.ClusterIPs, was.ClusterIPs)
	}
	for i := range spec.Ports {
		port := &spec.Ports[i]
		for _, before := range was.Ports {
			reused := slices.ContainsFunc(spec.Ports, func(p core.ServicePort) bool { return p.NodePort == before.NodePort })
			if lost(hasNodePorts) {
				dropIfSame(&port.NodePort, before.NodePort)
			} else if port.NodePort == 0 && port.Name == before.Name && !reused {
				port.NodePort = before.NodePort
			}
		}
	}
	if lost(services.NeedsHealthCheck) {
		dropIfSame(&spec.HealthCheckNodePort, was.HealthCheckNodePort)
	} else if spec.HealthCheckNodePort == 0 {
		spec.HealthCheckNodePort = was.HealthCheckNodePort
	}
	if lost(isBalanced) {
		dropIfSame(&spec.AllocateLoadBalancerNodePorts, was.AllocateLoadBalancerNodePorts)
		dropIfSame(&spec.LoadBalancerClass, was.LoadBalancerClass)
	}
	if lost(services.ExternallyAccessible) {
		dropIfSame(&spec.ExternalTrafficPolicy, was.ExternalTrafficPolicy)
	}
}

// isManual is for a headless Service with no selector, which may name any IP family.
func isManual(spec *core.ServiceSpec) bool {
	return spec.ClusterIP == core.ClusterIPNone && len(spec.Selector) == 0
}

func allocate(service *core.Service) {
	spec := &service.Spec
	if spec.ClusterIP != "" && len(spec.ClusterIPs) == 0 {
		spec.ClusterIPs = []string{spec.ClusterIP}
	}
	if !hasAddress(service) {
		spec.InternalTrafficPolicy = nil
		return
	}
	hash := func(what any) uint32 {
		return crc32.ChecksumIEEE(fmt.Appendf(nil, "%s/%s/%v", service.Namespace, service.Name, what))
	}
	if len(spec.ClusterIPs) == 0 {
		spec.ClusterIP = fmt.Sprintf("10.96.%d.%d", 1+hash("high")%254, 1+hash("low")%254)
		spec.ClusterIPs = []string{spec.ClusterIP}
	}
	if spec.IPFamilyPolicy == nil {
		spec.IPFamilyPolicy = ptr.To(core.IPFamilyPolicySingleStack)
		if isManual(spec) {
			spec.IPFamilyPolicy = ptr.To(core.IPFamilyPolicyRequireDualStack)
		}
	}
	if len(spec.IPFamilies) == 0 {
		spec.IPFamilies = []core.IPFamily{core.IPv4Protocol}
	}
	if isManual(spec) && len(spec.IPFamilies) == 1 && *spec.IPFamilyPolicy != core.IPFamilyPolicySingleStack {
		spec.IPFamilies = including(including(spec.IPFamilies, core.IPv4Protocol), core.IPv6Protocol)
	}

	freePort := func(what any) int32 {
		for n := hash(what); ; n++ {
			port := int32(firstNodePort + n%(lastNodePort-firstNodePort+1))
			taken := slices.ContainsFunc(spec.Ports, func(p core.ServicePort) bool { return p.NodePort == port })
			if !taken || len(spec.Ports) > lastNodePort-firstNodePort {
				return port
			}
		}
	}
	for i, port := range spec.Ports {
		if port.NodePort == 0 && hasNodePorts(service) && ptr.Deref(spec.AllocateLoadBalancerNodePorts, true) {
			// One port's protocols share a node port.
			if twin := slices.IndexFunc(spec.Ports, func(p core.ServicePort) bool { return p.Port == port.Port && p.NodePort != 0 }); twin >= 0 {
				spec.Ports[i].NodePort = spec.Ports[twin].NodePort
			} else {
				spec.Ports[i].NodePort = freePort(port.Port)
			}
		}
	}
	if spec.HealthCheckNodePort == 0 && services.NeedsHealthCheck(service) {
		spec.HealthCheckNodePort = freePort("health")
	}
}

// unavailable has the allocators' refusals, in a cluster with IPv4 only and the default range of node ports.
func unavailable(service, old *core.Service) field.ErrorList {
	spec, at := &service.Spec, field.NewPath("spec")
	var errs field.ErrorList
	// An address of the wrong family is one that allocate made up.
	if hasAddress(service) && spec.IPFamilies[0] != core.IPv6Protocol {
		errs = validation.ValidateServiceClusterIPsRelatedFields(service, old)
	}
	if len(errs) == 0 && hasAddress(service) && !isManual(spec) {
		if *spec.IPFamilyPolicy == core.IPFamilyPolicyRequireDualStack {
			errs = append(errs, field.Invalid(at.Child("ipFamilyPolicy"), spec.IPFamilyPolicy, "this cluster is not configured for dual-stack services"))
		}
		if i := slices.Index(spec.IPFamilies, core.IPv6Protocol); i >= 0 {
			errs = append(errs, field.Invalid(at.Child("ipFamilies").Index(i), core.IPv6Protocol, "not configured on this cluster"))
		}
	}
	if len(errs) > 0 || !hasNodePorts(service) {
		return errs
	}
	for i, port := range spec.Ports {
		var fault string
		switch {
		case port.NodePort == 0:
			continue
		case port.NodePort < firstNodePort || port.NodePort > lastNodePort:
			fault = fmt.Sprintf("provided port is not in the valid range. The range of valid ports is %d-%d", firstNodePort, lastNodePort)
		case slices.ContainsFunc(spec.Ports[:i], func(p core.ServicePort) bool { return p.NodePort == port.NodePort && p.Port != port.Port }):
			fault = "provided port is already allocated"
		default:
			continue
		}
		return field.ErrorList{field.Invalid(at.Child("ports").Index(i).Child("nodePort"), port.NodePort, fault)}
	}
	return nil
}
