package contract

#API: {
	group:   string
	version: string
	kind:    string
	plural:  string
	scope:   *"Namespaced" | "Cluster"
}

#Transform: {
	input: #Input
	resources: [string]: #Resource
	status?: _
}

#Input: {
	spec: _
	metadata: {name: string, namespace?: string}
	environment: {...}
}

#Resource: {
	object: {apiVersion: string, kind: string, ...}
	ready?: "Ready" | "NotReady"
}
