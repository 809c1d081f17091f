package site

out: {
	input: spec: theme: string
	input: requiredResources: {
		theme:   [...]
		contact: [...]
	}
	let found = input.requiredResources

	// Asking.
	requirements: theme: {
		apiVersion: "v1"
		kind:       "ConfigMap"
		matchName:  input.spec.theme
		namespace:  "default"
	}
	requirements: contact: {
		apiVersion: "v1"
		kind:       "ConfigMap"
		matchName:  "support"
		namespace:  "default"
	}

	// Receiving: a list under each key.
	resources: page: ready: "Ready"
	resources: page: object: {
		apiVersion: "v1"
		kind:       "ConfigMap"
		for theme in found.theme {
			data: colour: theme.data.colour
		}
		for contact in found.contact {
			data: email: contact.data.email
		}
	}
}
