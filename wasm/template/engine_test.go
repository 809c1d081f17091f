package template

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	kjson "k8s.io/apimachinery/pkg/util/json"
)

const request = `{
	"observed": {
		"composite": {"resource": {"spec": {"size": 3, "ratio": 0.5, "tags": {"b": "2", "a": "1", "c": "3"}}}},
		"resources": {
			"db": {
				"resource": {"status": {"conditions": [{"type": "Ready", "status": "False", "reason": "Creating", "lastTransitionTime": "2024-01-01T01:00:00+01:00"}]}},
				"connectionDetails": {"port": "NTQzMg=="}
			},
			"odd": {"resource": {"status": {"conditions": [{"type": "Ready", "status": true}]}}},
			"7": {"resource": {"kind": "Numbered"}}
		}
	},
	"requiredResources": {"found": {"items": [{"resource": {"kind": "New"}}]}, "empty": {}},
	"extraResources": {"old": {"items": [{"resource": {"kind": "Old"}}]}},
	"context": {"apiextensions.crossplane.io/extra-resources": {"copied": {"items": [1]}, "bare": [1]}},
	"credentials": {"login": {"credentialData": {"data": {"user": "YWRh"}}}}
}`

var engine = NewEngine()

func jobOf(t *testing.T, text string) Job {
	t.Helper()
	job := Job{Source: Source{Text: text}}
	if err := kjson.Unmarshal([]byte(request), &job.Data); err != nil {
		t.Fatal(err)
	}
	return job
}

func expect(t *testing.T, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestFunctions(t *testing.T) {
	for text, want := range map[string]string{
		`{{ with getCompositeResource . }}{{ printf "%T %T" .spec.size .spec.ratio }}{{ end }}`:          "int64 float64",
		`{{ $_ := set (getCompositeResource .).spec "size" 9 }}{{ (getCompositeResource .).spec.size }}`: "3",
		`{{ getComposedResource . "absent" }} {{ (getComposedResource . "absent").status }}`:             "map[] <no value>",
		`{{ getComposedResource . "7" }}`:                                                                                        "map[]",
		`{{ getComposedConnectionDetails . "db" }}`:                                                                              "map[port:NTQzMg==]",
		`{{ getExtraResources . "found" }} {{ getExtraResources . "old" }}`:                                                      "[map[resource:map[kind:New]]] [map[resource:map[kind:Old]]]",
		`{{ getExtraResources . "empty" | toJson }}`:                                                                             "null",
		`{{ getExtraResourcesFromContext . "copied" }} {{ getExtraResourcesFromContext . "bare" }}`:                              "[1] []",
		`{{ (getCredentialData . "login").user }} {{ getCredentialData . "absent" }}`:                                            "[97 100 97] map[]",
		`{{ getResourceCondition "Ready" .observed.resources.db }}`:                                                              "{Ready False 2024-01-01 00:00:00 +0000 UTC Creating  0}",
		`{{ getResourceCondition "Synced" .observed.resources.db.resource | toJson }}`:                                           `{"type":"Synced","status":"Unknown","lastTransitionTime":null,"reason":""}`,
		`{{ (getResourceCondition "Ready" .observed.resources.odd).Status }}`:                                                    "Unknown",
		`{{ (getResourceCondition "Ready" .observed.resources.absent).Status }}`:                                                 "Unknown",
		`{{ dict "a10" (list 1) "a2" "yes" | toYaml }}`:                                                                          "a2: \"yes\"\na10:\n    - 1\n",
		`{{ printf "%T" (fromYaml "n: 30000000").n }} {{ (fromJson "{\"n\": 30000000}").n }}`:                                    "int 3e+07",
		`{{ dateInZone "15:04 MST" 1720000000 "Europe/Paris" }} {{ date "15:04 MST" 1720000000 }}`:                               "11:46 CEST 09:46 UTC",
		`{{ getHostByName "example.org" }} {{ getHostByName "10.0.0.1" }}`:                                                       "192.0.2.1 10.0.0.1",
		`{{ keys .observed.composite.resource.spec.tags }}{{ values .observed.composite.resource.spec.tags }}`:                   "[a b c][1 2 3]",
		`{{ define "down" }}{{ if . }}{{ include "down" (sub . 1) }}{{ else }}bottom{{ end }}{{ end }}{{ include "down" 1000 }}`: "bottom",
	} {
		t.Run(text, func(t *testing.T) { expect(t, engine.Render(jobOf(t, text)).Text, want) })
	}
}

func TestFailures(t *testing.T) {
	for text, want := range map[string]struct {
		stage, cause string
		span         Span
	}{
		"\n{{ env \"HOME\" }}":          {"parse", `function "env" not defined`, Span{Line: 2}},
		"\n{{ .a\n\n":                   {"parse", "unclosed action", Span{Line: 2}},
		"é😀: {{ fail \"stop\" -}}":      {"execute", `at <fail "stop">: error calling fail: stop`, Span{1, 9, 1, 20}},
		"{{ list 1\n  (fail \"}}\") }}": {"execute", `at <fail "}}">: error calling fail: }}`, Span{2, 4, 2, 14}},
		"{{ define \"x\" }}\n{{ upper . }}{{ end }}\n{{ include \"x\" 1 }}": {
			"execute", "at <.>: wrong type for value; expected string; got int", Span{2, 4, 2, 11},
		},
		`{{ (getResourceCondition "Ready" .).status }}`: {
			"execute", `at <.>: can't evaluate field status in type v2.Condition`, Span{1, 4, 1, 43},
		},
		`{{ define "x" }}{{ include "x" . }}{{ end }}{{ include "x" . }}`: {
			"execute",
			`at <include "x" .>: error calling include: rendering template has a nested reference name: x: unable to execute template`,
			Span{1, 20, 1, 33},
		},
	} {
		t.Run(text, func(t *testing.T) {
			failure := engine.Render(jobOf(t, text)).Failure
			expect(t, []any{failure.Stage, failure.Cause, *failure.Span}, []any{want.stage, want.cause, want.span})
		})
	}
}

func TestOptionsDoNotOutliveTheirJob(t *testing.T) {
	job := jobOf(t, "{{ .absent }}")
	job.Options = []string{"missingkey=error"}
	expect(t, engine.Render(job).Failure.Cause, `at <.absent>: map has no entry for key "absent"`)
	job.Options = []string{"strict"}
	expect(t, *engine.Render(job).Failure, Failure{Stage: "options", Message: "unrecognized option: strict"})
	job.Options = nil
	expect(t, engine.Render(job).Text, "<no value>")
}

func TestRandomnessFollowsTheSeed(t *testing.T) {
	job := jobOf(t, `{{ randInt 0 1000000 }} {{ shuffle "abcdefgh" }} {{ randomChoice "a" "b" "c" }}`)
	first := engine.Render(job).Text
	expect(t, engine.Render(job).Text, first)
	if job.Seed++; engine.Render(job).Text == first {
		t.Errorf("another seed gave %s again", first)
	}
}

func TestOrigins(t *testing.T) {
	text := strings.Join([]string{
		`{{- define "labels" }}`,
		`a: 1`,
		`b: 2`,
		`{{- end -}}`,
		`labels:`,
		`  {{- include "labels" . | nindent 2 }}`,
		`{{- range until 2 }}`,
		`{{ if false }}never`,
		`{{ end }}{{ dict "x" 1 "y" 2 | toYaml }}`,
		`{{- end }}`,
	}, "\n")
	expect(t, engine.Render(jobOf(t, text)).Origins, []int{5, 0, 2, 3, 9, 9, 0, 9, 9, 0})
}

func TestDocuments(t *testing.T) {
	const missingKind = "error unmarshaling JSON: while decoding JSON: Object 'Kind' is missing in "
	for text, want := range map[string]string{
		"---\n# none\n---\nkind: A\non: 1\n--- # next\nkind: B\n": `{"kind":"A","true":1}@4-5 {"kind":"B"}@7-7 `,
		"{\"kind\": \"A\"}\n---\nkind: B\n":                       `{"kind": "A"}@1-1 {"kind":"B"}@3-3 `,
		`{"kind":"A"}{"kind":"B"}`:                                `{"kind":"A"}@1-1 {"kind":"B"}@1-1 `,
		"kind: A\n---\nb: <1>\n":                                  `{"kind":"A"}@1-1 ` + missingKind + `'{"b":"\u003c1\u003e"}'@3`,
		"kind: A\napiVersion: a/b/c\n":                            missingKind + `'{"apiVersion":"a/b/c","kind":"A"}'@1`,
		"kind: A\n---\n\n---kind: B\n":                            `{"kind":"A"}@1-1 invalid Yaml document separator: kind: B@4`,
		"words\n":                                                 "error unmarshaling JSON: while decoding JSON: json: cannot unmarshal string into Go value of type map[string]interface {}@1",
		"kind: A\napiVersion: v1\nmetadata: {annotations: {a: 5}}\n": `invalid annotations in resource '/v1, Kind=A resource-name=<nil>': ` +
			`.metadata.annotations accessor error: contains non-string value in the map under key "a": 5 is of the type int64, expected string@1`,
		"kind: A\napiVersion: g/v1\nmetadata:\n  annotations:\n": `invalid annotations in resource 'g/v1, Kind=A resource-name=<nil>': ` +
			`.metadata.annotations accessor error: <nil> is of the type <nil>, expected map[string]interface{}@1`,
	} {
		t.Run(text, func(t *testing.T) {
			rendering, got := engine.Render(jobOf(t, text)), ""
			for _, document := range rendering.Documents {
				got += fmt.Sprintf("%s@%d-%d ", document.Object, document.Lines.First, document.Lines.Last)
			}
			if rendering.Failure != nil {
				got += fmt.Sprintf("%s@%d", rendering.Failure.Message, rendering.Failure.Lines.First)
			}
			expect(t, got, want)
		})
	}
}

func TestEvaluate(t *testing.T) {
	const text = `{{ define "twice" }}{{ . }}{{ . }}{{ end }}{{ $size := (getCompositeResource .).spec.size }}kind: A`
	for _, c := range []struct{ text, expression, want string }{
		{text, "list $size .absent", `{"value":[3,null]}`},
		{text, ".absent", `{"value":null}`},
		{text, `size={{ include "twice" $size }}`, `{"text":"size=33"}`},
		{text + `{{ fail "later" }}`, "$size", `{"value":3}`},
		{"{{ if }}", "add 1 2", `{"value":3}`},
		{text, "nope 1", `{"error":"function \"nope\" not defined"}`},
		{text, `fail "no"`, `{"error":"at \u003cfail \"no\"\u003e: error calling fail: no"}`},
	} {
		t.Run(c.expression, func(t *testing.T) {
			job := jobOf(t, c.text)
			job.Expression = c.expression
			got, _ := json.Marshal(engine.Evaluate(job))
			expect(t, string(got), c.want)
		})
	}
}

func TestCacheKeepsWhatIsUsed(t *testing.T) {
	c := newCache[int, int](10_000)
	for key := range 1000 {
		c.put(key, key, 100)
		if _, found := c.get(0); !found {
			t.Fatalf("the entry in use was dropped at %d", key)
		}
	}
	if size := len(c.young) + len(c.old); size > 100 {
		t.Errorf("%d entries outgrow the budget", size)
	}
}
