package webservice

import (
	"strings"

	appsv1 "cue.dev/x/k8s.io/api/apps/v1"
	corev1 "cue.dev/x/k8s.io/api/core/v1"
	networkingv1 "cue.dev/x/k8s.io/api/networking/v1"
	policyv1 "cue.dev/x/k8s.io/api/policy/v1"
	"github.com/meigma/crossplane-cuefn/contract"
)

out: contract.#Transform & {
	input: {
		spec: #Spec
		requiredResources: {platform: [...], backends: [...]}

		// Declaring this field opts in to seeing the resources that already exist.
		observedResources: {}
	}
	let app = input.metadata.name
	let xr = input.spec
	let appLabels = {"app.kubernetes.io/name": app}
	let available = *input.observedResources.deployment.status.availableReplicas | 0

	requirements: {
		platform: {
			apiVersion: "v1"
			kind:       "ConfigMap"
			matchName:  "platform"
			namespace:  "platform-system"
		}
		backends: {
			apiVersion: "v1"
			kind:       "Service"
			matchLabels: "backend-for": app
			namespace: input.metadata.namespace
		}
	}

	resources: [string]: object: metadata: {name: app, labels: appLabels}
	resources: [!="deployment"]: ready: "Ready"
	resources: deployment: ready: [if available >= xr.replicas {"Ready"}, "NotReady"][0]

	// Each Kubernetes definition supplies apiVersion and kind, and refuses a misspelt field.
	resources: config: object: corev1.#ConfigMap & {
		data: xr.env
		for backend in input.requiredResources.backends {
			let host = backend.metadata.name
			data: "\(strings.ToUpper(host))_ADDRESS": "\(host):\(backend.spec.ports[0].port)"
		}
	}

	resources: deployment: object: appsv1.#Deployment & {
		spec: {
			replicas: xr.replicas
			selector: matchLabels: appLabels
			template: metadata: labels: appLabels
			template: spec: containers: [{
				name:  "app"
				image: xr.image
				ports: [{containerPort: xr.port}]
				envFrom: [{configMapRef: name: app}]
			}]
		}
	}

	resources: service: object: corev1.#Service & {
		spec: {selector: appLabels, ports: [{port: 80, targetPort: xr.port}]}
	}

	if xr.replicas > 1 {
		resources: budget: object: policyv1.#PodDisruptionBudget & {
			spec: {maxUnavailable: 1, selector: matchLabels: appLabels}
		}
	}

	for platform in input.requiredResources.platform if xr.public {
		let domain = "\(app).\(platform.data.domain)"
		status: url: "https://\(domain)"
		resources: ingress: object: networkingv1.#Ingress & {
			spec: {
				ingressClassName: platform.data.ingressClass
				rules: [{host: domain}]
				defaultBackend: service: {name: app, port: number: 80}
			}
		}
	}

	status: #Status & {availableReplicas: available}
}
