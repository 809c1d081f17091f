package site

out: {
	input: requiredResources: [string]: [...]
	input: observedResources: {...}

	// Looks for the database that we make below.
	requirements: db: {
		apiVersion: "sql.example.org/v1"
		kind:       "Database"
		matchName:  "db"
		namespace:  "default"
	}

	resources: [string]: ready: "Ready"
	resources: db: object: {
		apiVersion: "sql.example.org/v1"
		kind:       "Database"
		spec: engine: "postgres"
	}
	resources: page: object: {
		apiVersion: "v1"
		kind:       "ConfigMap"
		for db in input.requiredResources.db {
			data: host: db.status.host
		}
	}
}
