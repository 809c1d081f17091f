package cue

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
)

const onKubernetes = `deps: "cue.dev/x/k8s.io@v0": {v: "v0.7.0", default: true}`

func TestPruneKeepsWhatIsReachable(t *testing.T) {
	files := kubernetesSchemas.prune(map[string]string{"a": `import "cue.dev/x/k8s.io/api/core/v1" v1.#ConfigMap`})
	equal(t, strings.Count(files["api/core/v1/schema.cue"], "\n#"), `1`)
	equal(t, strings.Contains(files["apimachinery/pkg/apis/meta/v1/schema.cue"], "\n#OwnerReference:"), `true`)
	equal(t, len(files), `2`)
}

func TestEveryGeneratedPackageBuilds(t *testing.T) {
	packages, err := fs.Glob(bundled, kubernetesSchemas.root+"/api/*/*")
	must(t, err)
	if len(packages) < 50 {
		t.Fatalf("%d packages; generate them with `go run ./cmd/k8s-schemas cue/modules/generated`", len(packages))
	}
	var imports, uses strings.Builder
	for i, folder := range packages {
		pkg := strings.TrimPrefix(folder, kubernetesSchemas.root+"/")
		fmt.Fprintf(&imports, "import p%d %q\n", i, kubernetesModule+"/"+pkg)
		for name := range kubernetesSchemas.read(pkg).definitions {
			fmt.Fprintf(&uses, "p%d%s: p%d.%s\n", i, name[1:], i, name)
		}
	}
	mustBuild(t, oneFile(imports.String()+uses.String(), onKubernetes))
}

func TestKubernetesSchemas(t *testing.T) {
	for body, want := range map[string]string{
		`#Service & {spec: ports: [{port: 80, targetPort: "http"}, {port: 81, targetPort: 81}]}`: "",
		`#ResourceQuota & {spec: hard: {cpu: 1.5, memory: "1Gi"}}`:                               "",
		`#Pod & {spec: {containers: [], volumes: [{name: "a", configMap: name: "b"}]}}`:          "",
		`#Secret & {data: a: "YQ==", metadata: creationTimestamp: "2024-01-01T00:00:00Z"}`:       "",
		`#Service & {spec: ports: [{name: "http"}]}`:                                             "field is required",
		`#ConfigMap & {date: {}}`:       "field not allowed",
		`#ConfigMap & {kind: "Secret"}`: "conflicting values",
	} {
		m, failure := Build(oneFile("import \"cue.dev/x/k8s.io/api/core/v1\"\nx: v1."+body, onKubernetes), nil)
		if failure == nil {
			failure = m.Read(Query{Path: "x", Shape: "object"}).Failure
		}
		if (failure == nil) != (want == "") || failure != nil && !strings.Contains(failure.Text, want) {
			t.Errorf("%s: got %v, want %q", body, failure, want)
		}
	}
}
