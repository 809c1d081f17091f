package site

out: {
	input: spec: theme: string
	input: requiredResources: [string]: [...]
	let found = input.requiredResources

	requirements: theme: {
		apiVersion: "v1"
		kind:       "ConfigMap"
		matchName:  input.spec.theme
	}
	requirements: banner: {
		apiVersion: "v1"
		kind:       "ConfigMap"
		matchName:  "sale"
		namespace:  "default"
	}

	resources: page: ready: "Ready"
	resources: page: object: {
		apiVersion: "v1"
		kind:       "ConfigMap"
		for theme in found.theme {
			data: colour: theme.data.colour
		}
		for banner in found.banner {
			data: text: banner.data.text
		}
	}
}
