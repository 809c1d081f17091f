package template

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"fixpoint/bridge"
)

const recordedCase = "../../test/recorded/render/template-network/"

func readRecorded(t testing.TB, file string, into any) {
	t.Helper()
	text, err := os.ReadFile(recordedCase + file)
	if err != nil {
		t.Fatal(err)
	}
	if err := yaml.Unmarshal(text, into); err != nil {
		t.Fatal(err)
	}
}

// recordedArguments are the template step's passes, as the binary receives them. EDIT stands in a trailing comment.
func recordedArguments(t testing.TB) []string {
	t.Helper()
	var composition struct {
		Spec struct {
			Pipeline []struct {
				Step  string
				Input map[string]any
			}
		}
	}
	var calls []struct {
		Step    string
		Request map[string]any
	}
	readRecorded(t, "composition.yaml", &composition)
	readRecorded(t, "expected/calls.json", &calls)
	step := composition.Spec.Pipeline[0]
	text, _ := valueAt(step.Input, []string{"inline", "template"})

	var arguments []string
	for _, call := range calls {
		if call.Step != step.Step {
			continue
		}
		call.Request["input"] = step.Input
		argument, err := json.Marshal(Job{Source: Source{Text: fmt.Sprintf("%s# EDIT\n", text)}, Data: call.Request})
		if err != nil {
			t.Fatal(err)
		}
		arguments = append(arguments, string(argument))
	}
	return arguments
}

// BenchmarkRecorded is the native cost of one edit of a realistic template: one parse, and every pass.
func BenchmarkRecorded(b *testing.B) {
	arguments, operations := recordedArguments(b), NewEngine().Operations()
	for edit := 0; b.Loop(); edit++ {
		for _, argument := range arguments {
			answer := bridge.Dispatch(operations, "render", strings.Replace(argument, "EDIT", fmt.Sprint(edit), 1))
			if !strings.HasPrefix(answer, `={"text"`) {
				b.Fatal(answer)
			}
		}
	}
}
