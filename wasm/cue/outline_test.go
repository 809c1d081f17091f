package cue

import (
	"fmt"
	"strings"
	"testing"
)

func TestDeclarations(t *testing.T) {
	sources := oneFile(`out: #Base & {
	let more = {fromLet: 1}
	items: {
		more
		_parts.extra
		[string]: int
		"quoted-name": 1
		for i in [1] if i > 0 {"job-\(i)-x": 1, ("k" + "ey"): 1}
	}
}`, "")
	sources.Files["other.cue"] = "package app\n#Base: items: {fromBase: 1, ...}\n_parts: extra: fromHidden: 1"
	var found []string
	for _, d := range mustBuild(t, sources).Declarations([]string{"out", "items"}) {
		found = append(found, fmt.Sprintf("%s %s:%d %d", strings.Join(d.Label, "*"), d.Range.File, d.Range.Line, len(d.Guards)))
	}
	equal(t, found, `["fromBase other.cue:2 0","fromLet app.cue:3 0","fromHidden other.cue:3 0",`+
		`"quoted-name app.cue:8 0","job-*-x app.cue:9 2","* app.cue:9 2"]`)
}

func TestReferences(t *testing.T) {
	m := mustBuild(t, oneFile(`out: {
	input: found: [string]: _
	let all = input.found
	_in: input
	a: all.one[0].name
	b: _in.found["two-2"].name
	c: input.found[b]
	d: input.other.three
}
circle: {x: y.a, y: x.a}`, ""))
	var paths []string
	for _, reference := range m.References([]string{"found"}) {
		paths = append(paths, strings.Join(reference.Path, " "))
	}
	equal(t, paths, `["input found one","input found two-2 name"]`)
}
