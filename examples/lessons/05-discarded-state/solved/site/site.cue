package site

out: {
	input: spec: theme: string
	input: requiredResources: [string]: [...]
	let found = input.requiredResources

	requirements: theme: {
		apiVersion: "v1"
		kind:       "ConfigMap"
		matchName:  input.spec.theme
		namespace:  "default"
	}

	resources: [string]: ready: "Ready"
	resources: page: object: {
		apiVersion: "v1"
		kind:       "ConfigMap"
		for theme in found.theme {
			data: colour: theme.data.colour
		}
	}

	// Get started while the theme is fetched.
	if len(found.theme) == 0 {
		resources: page: object: {
			data: colour: "grey"
		}
	}

	resources: service: object: {
		apiVersion: "v1"
		kind:       "Service"
		spec: ports: [{port: 80}]
	}
}
