// These three definitions become the XRD.
package webservice

import "github.com/meigma/crossplane-cuefn/contract"

#API: contract.#API & {
	group:   "demo.example.org"
	version: "v1"
	kind:    "WebService"
	plural:  "webservices"
}

#Spec: {
	// The container image, with its tag.
	image: string
	// The port that the container listens on.
	port: *8080 | int & >=1 & <=65535
	// How many pods to run.
	replicas: *1 | int & >=1 & <=20
	// Whether to route traffic from outside the cluster.
	public: *false | bool
	// Extra environment variables.
	env: [string]: string
}

#Status: {
	availableReplicas: int
	url?:              string
}
