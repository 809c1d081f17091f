package cue

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// Half-typed code is the usual input. Whatever it is, no operation may panic, and each place must be in a file.
func TestMutatedModules(t *testing.T) {
	original, passes := recordedPasses(t)
	names := slices.Sorted(maps.Keys(original.Files))
	pieces := strings.Fields(`... [ ] { } ( ) : ? ! & | * _ _|_ . X= "\(app)" #"a\#(app)"# [...] close(xr) out input é`)
	random := rand.New(rand.NewPCG(1, 2))
	built := 0
	for range 200 {
		sources := Sources{Folder: original.Folder, Files: maps.Clone(original.Files)}
		name := names[random.IntN(len(names))]
		words := strings.Split(sources.Files[name], " ")
		words[random.IntN(len(words))] = pieces[random.IntN(len(pieces))]
		sources.Files[name] = strings.Join(words, " ")

		m, failure := Build(sources, nil)
		if failure == nil {
			built++
			m.SchemaKey()
			m.Declarations([]string{"out", "resources"})
			m.References([]string{"requiredResources"})
			if failure = m.Fill(Filling{"out.input", passes[1][0]}); failure == nil {
				m.Additions("out.input")
				failure = m.Read(Query{Path: "out.resources", Shape: "resources"}).Failure
			}
			m.Evaluate(Expression{"out", "xr"})
		}
		if failure == nil {
			continue
		}
		for _, fault := range failure.Faults {
			for _, place := range append(fault.Ranges, fault.Declared...) {
				if text := sources.Files[place.File]; text == "" || place.Line < 1 || place.Line > strings.Count(text, "\n")+1 {
					t.Fatalf("%q is placed at %+v in\n%s", fault.Message, place, sources.Files[name])
				}
			}
		}
	}
	if built == 0 {
		t.Error("no mutated module built")
	}
}
