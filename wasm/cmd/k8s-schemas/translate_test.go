package main

import (
	"strings"
	"testing"
	"testing/fstest"
)

func goFile(text string) *fstest.MapFile {
	return &fstest.MapFile{Data: []byte(strings.ReplaceAll(text, "'", "`"))}
}

func TestTranslate(t *testing.T) {
	files, err := translate(sources{
		"api": fstest.MapFS{
			"toys/v1/register.go": goFile("package v1\nconst GroupName = \"toys.k8s.io\""),
			"toys/v1/types.go": goFile(`package v1
import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
type Colour string
type Kite struct {
	metav1.TypeMeta 'json:",inline"'
	Colours []Colour 'json:"colours"'
	// +optional
	Flown *metav1.Time 'json:"flown"'
	Parts map[string][]byte 'json:"parts,omitempty"'
	Skipped int32 'json:"-"'
}`),
		},
		"apimachinery": fstest.MapFS{"pkg/apis/meta/v1/time.go": goFile("package v1\ntype Time struct{}")},
	})
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		meta + "/schema.cue": "package v1\n\n#Time: string\n",
		"api/toys/v1/schema.cue": `package v1
import metav1 "cue.dev/x/k8s.io/apimachinery/pkg/apis/meta/v1"

#Kite: {
	"apiVersion": "toys.k8s.io/v1"
	"kind": "Kite"
	"colours"!: [...string]
	"flown"?: metav1.#Time
	"parts"?: {[string]: string}
}
`,
	} {
		if files[name] != want {
			t.Errorf("%s is\n%s\nwant\n%s", name, files[name], want)
		}
	}
}
