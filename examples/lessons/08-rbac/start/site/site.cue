package site

out: {
	input: spec: team: string
	input: requiredResources: [string]: [...]
	let found = input.requiredResources

	requirements: team: {
		apiVersion: "hr.example.org/v1"
		kind:       "Team"
		matchName:  input.spec.team
	}

	resources: page: ready: "Ready"
	resources: page: object: {
		apiVersion: "v1"
		kind:       "ConfigMap"
		for team in found.team {
			data: owner: team.spec.email
		}
	}
}
