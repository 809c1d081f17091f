module: "example.org/webservice@v0"
language: version: "v0.16.0"
deps: {
	"cue.dev/x/k8s.io@v0": {v: "v0.7.0", default: true}
	"github.com/meigma/crossplane-cuefn/contract@v0": v: "v0.3.0"
}
