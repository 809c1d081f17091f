package cue

import (
	"strings"
	"testing"
)

func TestSchemaKey(t *testing.T) {
	const source = "out: body: 1\n_limit: 5\nunused: 1\n// Doc.\n#Spec: n: <_limit // Tail.\nlast: 1"
	key := func(text string) string { return mustBuild(t, oneFile(text, "")).SchemaKey() }
	for _, c := range []struct {
		from, to string
		changes  bool
	}{
		{"body: 1", "body: 22", false},
		{"unused: 1", "unused: 2", false},
		{"_limit: 5", "_limit: 6", true},
		{"Doc.", "Other.", true},
		{"Tail.", "Other.", true},
		{"n: <", "n: >", true},
	} {
		if changed := key(source) != key(strings.Replace(source, c.from, c.to, 1)); changed != c.changes {
			t.Errorf("%q to %q: changed is %v", c.from, c.to, changed)
		}
	}
}
