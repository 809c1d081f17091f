package site

out: {
	input: spec: team: string
	input: requiredResources: {
		team: [...]
		plan: [...]
	}
	let found = input.requiredResources

	requirements: [string]: {
		apiVersion: "v1"
		kind:       "ConfigMap"
		namespace:  "default"
	}

	requirements: team: matchName: input.spec.team

	// The team names its plan.
	for t in found.team {
		requirements: plan: matchName: t.data.plan
	}

	resources: quota: ready: "Ready"
	resources: quota: object: {
		apiVersion: "v1"
		kind:       "ConfigMap"
		for plan in found.plan {
			data: pods: plan.data.pods
		}
	}
}
