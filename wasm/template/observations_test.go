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
	const db, xr = `{{ $db := getComposedResource . "absent" }}`, `{{ $xr := getCompositeResource . }}`
	for text, want := range map[string]string{
		`{{ if true }}{{ with .absent -}}` + app + `{{ end }}{{ end }}`:                                                         "app <.absent> false[[absent]]",
		`{{ if false }}{{ if .inner }}` + app + `{{ end }}{{ end }}`:                                                            "app <false> false[] <.inner> false[[inner]]",
		`{{ if true }}{{ else }}` + nameAnnotation + ": 'app' # why\n{{ end }}":                                                 "app <not (true)> false[]",
		`{{ range $z := list }}` + nameAnnotation + ": net-{{ $z }}\n{{ end }}":                                                 "net-{{ $z }} <list> false[]",
		`{{ if false }}{` + nameAnnotation + ": app, b: c}\n{{ end }}":                                                          "app <false> false[]",
		`{{ if false }}` + app + `{{ else }}` + app + `{{ end }}`:                                                               "",
		`{{ define "x" }}` + app + `{{ end }}{{ if 0 }}{{ include "x" . }}{{ end }}`:                                            "app <0> false[]",
		db + `{{ if $db.status.id }}` + app + `{{ end }}`:                                                                       "app <$db.status.id> false[[observed resources absent resource status id]]",
		db + xr + `{{ if and $xr.spec $db }}` + app + `{{ end }}`:                                                               "app <and $xr.spec $db> true[[observed composite resource spec]] false[[observed resources absent resource]]",
		`{{ if index .context (print "a" "b") }}` + app + `{{ end }}`:                                                           `app <index .context (print "a" "b")> false[[context ab]]`,
		`{{ $on := false }}{{ if .a }}{{ $on = true }}{{ end }}{{ if $on }}` + app + `{{ end }}`:                                "app <$on> false[[a]]",
		`{{ $d := dict }}{{ $_ := set $d "on" .a }}{{ if $d.on }}` + app + `{{ end }}`:                                          "app <$d.on> ?[[] [a]]",
		`{{ if and false (now) }}` + app + `{{ end }}`:                                                                          "app <and false (now)> false[] ?[]",
		`{{ $ok := eq (.observed.resources.no | getResourceCondition "Ready").Status "True" }}{{ if $ok }}` + app + `{{ end }}`: "app <$ok> false[[observed resources no resource status conditions]]",
	} {
		t.Run(text, func(t *testing.T) {
			got := ""
			for _, w := range engine.Render(jobOf(t, text)).Withheld {
				got += w.Name
				for _, guard := range w.Guards {
					got += " <" + guard.Text + ">"
					for _, part := range guard.Parts {
						verdict := "?"
						if part.Holds != nil {
							verdict = fmt.Sprint(*part.Holds)
						}
						got += fmt.Sprintf(" %s%v", verdict, part.Reads)
					}
				}
			}
			expect(t, got, want)
		})
	}
}

func TestCauses(t *testing.T) {
	for text, want := range map[string]string{
		`{{ if .a }}a{{ end }}{{ div 1 0 }}`:                                    "[]",
		`{{ div (len (default "" .a)) 0 }}`:                                     "[]",
		`{{ div 1 .a }}`:                                                        "[[a]]",
		`{{ print (default "" .a) (upper .b) }}`:                                "[[b]]",
		`{{ .b | upper }}`:                                                      "[[b]]",
		`{{ index .a.list 0 }}`:                                                 "[[a list 0]]",
		`{{ len (index . "a").b.c }}`:                                           "[[a b c]]",
		`{{ if not .a }}{{ fail "no" }}{{ end }}`:                               "[[a]]",
		`{{ if or .a .observed.composite }}{{ fail "no" }}{{ end }}`:            "[[observed composite]]",
		`{{ define "x" }}{{ len .b }}{{ end }}{{ include "x" (dict "b" .a) }}`:  "[[a]]",
		`{{ range getExtraResources . "found" }}{{ len .resource.b }}{{ end }}`: "[[requiredResources found items 0 resource b]]",
	} {
		t.Run(text, func(t *testing.T) {
			expect(t, fmt.Sprint(engine.Render(jobOf(t, text)).Failure.Causes), want)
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
