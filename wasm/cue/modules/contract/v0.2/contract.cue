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
	requirements?: [string]: #Requirement
}

#Input: {
	spec: _
	metadata: {name: string, namespace?: string}
	environment: {...}
	requiredResources?: [string]: [...#Required]
}

#Resource: {
	object: {apiVersion: string, kind: string, ...}
	ready?: "Ready" | "NotReady"
}

#Requirement: {
	apiVersion: string
	kind:       string
	matchName?: string
	matchLabels?: [string]: string
	namespace?: string
}

#Required: {apiVersion: string, kind: string, ...}
