package site

out: {
	input: requiredResources: [string]: [...]
	input: observedResources: {...}

	resources: [string]: ready: "Ready"
	resources: db: object: {
		apiVersion: "sql.example.org/v1"
		kind:       "Database"
		spec: engine: "postgres"
	}
	resources: page: object: {
		apiVersion: "v1"
		kind:       "ConfigMap"
		let seen = input.observedResources
		if seen.db.status.host != _|_ {
			data: host: seen.db.status.host
		}
	}
}
