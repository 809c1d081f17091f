package gateway

out: {
	input: {
		spec: {host: string, team: string}
		metadata: {name: string, namespace: string}
		requiredResources: [string]: [...]
	}

	// An object must have every label. Without a namespace, all namespaces would be searched.
	requirements: services: {
		apiVersion: "v1"
		kind:       "Service"
		namespace:  input.metadata.namespace
		matchLabels: {team: input.spec.team, exposure: "public"}
	}

	// Name each resource after the object, not its place in the list: places shift as objects come and go.
	for found in input.requiredResources.services {
		resources: "route-\(found.metadata.name)": {
			ready: "Ready"
			object: {
				apiVersion: "networking.k8s.io/v1"
				kind:       "Ingress"
				spec: rules: [{
					host: input.spec.host
					http: paths: [{
						path:     "/\(found.metadata.name)"
						pathType: "Prefix"
						backend: service: {name: found.metadata.name, port: number: found.spec.ports[0].port}
					}]
				}]
			}
		}
	}

	// cuefn needs this field even when nothing was found.
	resources: {}
	status: routes: len(input.requiredResources.services)
}
