package workspace

out: {
	input: {
		spec: team: string
		metadata: {name: string, namespace: string}

		// cuefn reads the requirements before it seeds anything, and seeds only what was asked for.
		// Declaring both lists here makes them empty until they are delivered. Try removing one.
		requiredResources: {team: [...], plan: [...]}
	}

	requirements: [string]: {
		apiVersion: "v1"
		kind:       "ConfigMap"
		namespace:  input.metadata.namespace
	}

	// Pass 1 can only ask for the team.
	requirements: team: matchName: "team-\(input.spec.team)"

	// Pass 2 has the team and asks for its plan too. The requirements changed, so there is a pass 3.
	for team in input.requiredResources.team {
		requirements: plan: matchName: "plan-\(team.data.plan)"
	}

	// Pass 3 has both and asks for nothing new, so its result is the one that counts.
	resources: {
		for plan in input.requiredResources.plan {
			quota: {
				ready: "Ready"
				object: {
					apiVersion: "v1"
					kind:       "ResourceQuota"
					spec: hard: pods: plan.data.pods
				}
			}
		}
	}
}
