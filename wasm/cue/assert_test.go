package cue

import (
	"encoding/json"
	"strings"
	"testing"
)

const description = "module: \"example.org/app@v0\"\nlanguage: version: \"v0.16.0\"\n"

// oneFile is a module whose file app.cue has this text from line 2 on.
func oneFile(text, dependencies string) Sources {
	return Sources{Files: map[string]string{moduleFile: description + dependencies, "app.cue": "package app\n" + text}}
}

func mustBuild(t testing.TB, sources Sources) *Module {
	t.Helper()
	m, failure := Build(sources, nil)
	succeed(t, failure)
	return m
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func succeed(t testing.TB, failure *Failure) {
	t.Helper()
	if failure != nil {
		t.Fatal(failure.Text)
	}
}

func marshal(t testing.TB, value any) string {
	t.Helper()
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	must(t, encoder.Encode(value))
	return strings.TrimSpace(text.String())
}

func equal(t testing.TB, got any, wantJSON string) {
	t.Helper()
	if text := marshal(t, got); text != wantJSON {
		t.Errorf("got  %s\nwant %s", text, wantJSON)
	}
}
