package cache

out: {
	input: {
		spec: profile: string
		metadata: {name: string, namespace: string}
		requiredResources: profile: [...]
	}

	// The bug: a pass is only given what the pass before it asked for.
	// Remove this `if`, so that every pass asks.
	if len(input.requiredResources.profile) == 0 {
		requirements: profile: {
			apiVersion: "v1"
			kind:       "ConfigMap"
			matchName:  input.spec.profile
			namespace:  input.metadata.namespace
		}
	}

	resources: {
		for profile in input.requiredResources.profile {
			settings: {
				ready: "Ready"
				object: {
					apiVersion: "v1"
					kind:       "ConfigMap"
					data: "redis.conf": "maxmemory \(profile.data.maxmemory)"
				}
			}
		}
	}
}
