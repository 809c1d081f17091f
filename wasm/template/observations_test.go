package template

import (
	"fmt"
	"testing"
)

func TestReads(t *testing.T) {
	for text, want := range map[string]string{
		`{{ getExtraResources . (print "a" "b") }}`:                                  "ab:either ",
		`{{ .requiredResources.a.items }}{{ $.extraResources.b }}`:                   "a:resources b:extraResources ",
		`{{ $all := .extraResources | default dict }}{{ index $all "a-b" }}`:         "a-b:extraResources ",
		`{{ with .requiredResources }}{{ .a }}{{ get . "b" }}{{ end }}`:              "a:resources b:resources ",
		`{{ dig "requiredResources" "a" "items" list . }}`:                           "a:resources ",
		`{{ define "x" }}{{ .extraResources.a }}{{ end }}{{ template "x" . }}`:       "a:extraResources ",
		`{{ define "x" }}{{ .extraResources.a }}{{ end }}{{ include "x" .context }}`: "",
		`{{ if false }}{{ .requiredResources.a }}{{ end }}`:                          "",
		`{{ range .requiredResources }}{{ .items }}{{ end }}`:                        "",
		`{{ $key := "a" }}{{ $key = lower "B" }}{{ index .extraResources $key }}`:    "",
	} {
		t.Run(text, func(t *testing.T) {
			got := ""
			for _, read := range engine.Render(jobOf(t, text)).Reads {
				got += read.Name + ":" + read.Field + " "
			}
			expect(t, got, want)
		})
	}
}

func TestWithheld(t *testing.T) {
	const app = `{{ setResourceNameAnnotation "app" }}`
	for text, want := range map[string]string{
		`{{ if true }}{{ with .absent -}}` + app + `{{ end }}{{ end }}`:                                                         "app <.absent> []",
		`{{ if false }}{{ if .inner }}` + app + `{{ end }}{{ end }}`:                                                            "app <false> []",
		`{{ if true }}{{ else }}` + nameAnnotation + ": 'app' # why\n{{ end }}":                                                 "app <not (true)> []",
		`{{ range $z := list }}` + nameAnnotation + ": net-{{ $z }}\n{{ end }}":                                                 "net-{{ $z }} <$z := list> []",
		`{{ if false }}{` + nameAnnotation + ": app, b: c}\n{{ end }}":                                                          "app <false> []",
		`{{ if false }}` + app + `{{ else }}` + app + `{{ end }}`:                                                               "",
		`{{ define "x" }}` + app + `{{ end }}{{ if 0 }}{{ include "x" . }}{{ end }}`:                                            "app <0> []",
		`{{ $db := getComposedResource . "db" }}{{ if $db.status.id }}` + app + `{{ end }}`:                                     "app <$db.status.id> [{db [status id]}]",
		`{{ $ok := eq (.observed.resources.db | getResourceCondition "Ready").Status "True" }}{{ if $ok }}` + app + `{{ end }}`: "app <$ok> [{db [status conditions]}]",
	} {
		t.Run(text, func(t *testing.T) {
			got := ""
			for _, w := range engine.Render(jobOf(t, text)).Withheld {
				got += fmt.Sprintf("%s <%s> %v", w.Name, w.Guard, w.Awaits)
			}
			expect(t, got, want)
		})
	}
}

func TestCalls(t *testing.T) {
	for text, want := range map[string]string{
		`{{ range until 3 }}{{ print (uuidv4) }}{{ end }}`:    "uuidv4:moment@30 ",
		`{{ now | date "2006" }}`:                             "now:moment@4 ",
		`{{ date "2006" "not a time" }}`:                      "date:moment@4 ",
		`{{ date "2006" 0 }}{{ if false }}{{ now }}{{ end }}`: "",
		`{{ keys (dict "a" 1) }}{{ values . | len }}`:         "values:mapOrder@27 ",
		`{{ getHostByName "example.org" }}`:                   "getHostByName:network@4 ",
	} {
		t.Run(text, func(t *testing.T) {
			got := ""
			for _, call := range engine.Render(jobOf(t, text)).Calls {
				got += fmt.Sprintf("%s:%s@%d ", call.Name, call.Depends, call.Span.Column)
			}
			expect(t, got, want)
		})
	}
}
