package cue

import (
	"encoding/json"
	"io/fs"
	"os"
	"testing"
)

const webapp = "../../test/recorded/render/cue-webapp"

type object = map[string]any

// recordedPasses gives cue-webapp's sources, and what is filled in on each pass: twice when the pass is seeded.
func recordedPasses(t testing.TB) (Sources, [][]string) {
	sources := Sources{Folder: "module", Files: map[string]string{}}
	folder := os.DirFS(webapp)
	must(t, fs.WalkDir(folder, "module", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			text, _ := fs.ReadFile(folder, name)
			sources.Files[name] = string(text)
		}
		return err
	}))
	var calls []struct {
		Request struct {
			Observed struct {
				Composite struct {
					Resource struct{ Metadata, Spec object }
				}
			}
			RequiredResources map[string]struct{ Items []struct{ Resource object } }
		}
		Response struct{ Requirements struct{ Resources object } }
	}
	text, err := fs.ReadFile(folder, "expected/calls.json")
	must(t, err)
	must(t, json.Unmarshal(text, &calls))

	var passes [][]string
	for _, call := range calls {
		xr := call.Request.Observed.Composite.Resource
		delete(xr.Spec, "crossplane")
		input := object{"spec": xr.Spec, "metadata": object{"name": xr.Metadata["name"], "namespace": xr.Metadata["namespace"]}}
		var fills []string
		if len(call.Request.RequiredResources) == 0 {
			fills = append(fills, marshal(t, input))
		}
		required := map[string][]object{}
		for key := range call.Response.Requirements.Resources {
			required[key] = []object{}
			for _, item := range call.Request.RequiredResources[key].Items {
				required[key] = append(required[key], item.Resource)
			}
		}
		input["requiredResources"] = required
		passes = append(passes, append(fills, marshal(t, input)))
	}
	return sources, passes
}

// renderPasses does what cuefn does, and gives the number of resources of each pass.
func renderPasses(t testing.TB, sources Sources, passes [][]string) (counts []int) {
	m := mustBuild(t, sources)
	m.Inspect("out.input")
	for _, fills := range passes {
		for i, input := range fills {
			succeed(t, m.Fill(Filling{"out.input", input}))
			if i == 0 {
				succeed(t, m.Read(Query{Path: "out.requirements", Shape: "requirements", Optional: true}).Failure)
			}
		}
		resources := m.Read(Query{Path: "out.resources", Shape: "resources"})
		succeed(t, resources.Failure)
		succeed(t, m.Read(Query{Path: "out.status", Shape: "object", Optional: true}).Failure)
		counts = append(counts, len(resources.Value.(map[string]resource)))
	}
	return counts
}

func TestRecorded(t *testing.T) {
	sources, passes := recordedPasses(t)
	equal(t, renderPasses(t, sources, passes), `[6,10]`)
}

// BenchmarkRecorded is the native baseline: cue-webapp built from source, and its two passes.
func BenchmarkRecorded(b *testing.B) {
	sources, passes := recordedPasses(b)
	for b.Loop() {
		renderPasses(b, sources, passes)
	}
}
