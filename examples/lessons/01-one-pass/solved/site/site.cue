package site

out: {
	// cuefn fills this in from the XR.
	input: spec: colour: string

	// What should exist, by a key you choose.
	resources: page: {
		object: {
			apiVersion: "v1"
			kind:       "ConfigMap"
			data: colour: input.spec.colour
		}
		ready: "Ready"
	}
}
