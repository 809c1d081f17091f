package app

out: {
	// cuefn fills this in on every pass.
	input: {
		spec: {image: string, size: string}
		metadata: {name: string, namespace: string}
		requiredResources: [string]: [...]
	}
	let app = input.metadata.name

	// Crossplane fetches these, then calls the function again.
	requirements: [string]: {
		apiVersion: "v1"
		kind:       "ConfigMap"
		namespace:  input.metadata.namespace
	}
	requirements: size: matchName:   "size-\(input.spec.size)"
	requirements: domain: matchName: "\(app)-domain"

	resources: [string]: ready: "Ready"
	resources: {
		service: object: {
			apiVersion: "v1"
			kind:       "Service"
			metadata: name: app
			spec: {selector: name: app, ports: [{port: 80}]}
		}

		// Pass 1 has fetched nothing, so this list is seeded empty.
		for size in input.requiredResources.size {
			deployment: object: {
				apiVersion: "apps/v1"
				kind:       "Deployment"
				spec: selector: matchLabels: name: app
				spec: template: metadata: labels: name: app
				spec: template: spec: containers: [{
					name:  app
					image: input.spec.image
					resources: limits: memory: size.data.memory
				}]
			}
		}

		// A missing object is no error: its list just stays empty.
		for domain in input.requiredResources.domain {
			ingress: object: {
				apiVersion: "networking.k8s.io/v1"
				kind:       "Ingress"
				spec: rules: [{host: domain.data.host}]
				spec: defaultBackend: service: {name: app, port: number: 80}
			}
		}
	}
}
