package hcl

import (
	"encoding/json"
	"os"
	"reflect"
	"strings"
	"testing"

	"fixpoint/bridge"
)

func ask(t testing.TB, operations map[string]bridge.Operation, name, argument string) string {
	t.Helper()
	answer := bridge.Dispatch(operations, name, argument)
	if answer[0] != '=' {
		t.Fatalf("%s %s: %s", name, argument, answer)
	}
	return answer[1:]
}

// recorded is what the TypeScript side asks for both passes of hcl-network. Its session test keeps the file true.
func recorded(t testing.TB) (calls [][2]string) {
	text, err := os.ReadFile("testdata/network.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		name, argument, _ := strings.Cut(strings.TrimSpace(line), " ")
		calls = append(calls, [2]string{name, argument})
	}
	return calls
}

// BenchmarkRecorded is the native baseline: it parses every file, converts every object and evaluates both passes.
func BenchmarkRecorded(b *testing.B) {
	operations, calls := Operations(), recorded(b)
	for b.Loop() {
		for _, call := range calls {
			ask(b, operations, call[0], call[1])
		}
	}
}

func TestRecordedCallsGiveTheSameAnswersEachTime(t *testing.T) {
	replay := func() string {
		operations := Operations()
		var answers strings.Builder
		for _, call := range recorded(t) {
			answers.WriteString(ask(t, operations, call[0], call[1]))
		}
		return answers.String()
	}
	first := replay()
	if !strings.Contains(first, `"cidrBlock":"10.40.48.0/20"`) {
		t.Errorf("the last subnet was not rendered: %s", first)
	}
	if replay() != first {
		t.Error("a second replay differs")
	}
}

func evaluateIn(t *testing.T, variables, expression string) outcome {
	t.Helper()
	operations := Operations()
	text, _ := json.Marshal(source{ID: 1, Name: "e", Text: expression, Form: "expression"})
	ask(t, operations, "parse", string(text))
	ask(t, operations, "store", `[7,{"n":1}]`)
	ask(t, operations, "begin", variables)
	ask(t, operations, "link", `{"files":[1]}`)
	var out entered
	if err := json.Unmarshal([]byte(ask(t, operations, "enter", `{"expressions":[[1,0]],"audit":true}`)), &out); err != nil {
		t.Fatal(err)
	}
	return out.Outcomes[0]
}

func TestAMissingValueIsTracedToItsStoredObject(t *testing.T) {
	got := evaluateIn(t, `{"req":{"all":[7]}}`, `[for o in req.all : o.status.id]`).Missing
	want := []missing{{Text: "o.status.id", Range: "e:1,21-32", Path: path{7.0, "status", "id"}}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestTheSuggestionDoesNotDependOnMapOrder(t *testing.T) {
	for range 20 {
		got := evaluateIn(t, `{"ab":7,"ac":7,"ad":7,"b":7}`, `aa`).Diagnostics[0].Detail
		if want := `There is no variable named "aa". Did you mean "ab"?`; got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	}
}

func TestEndFreesScopesAndWhatItIsToldTo(t *testing.T) {
	e := &engine{files: map[int]*file{1: {}, 2: {}}}
	if _, err := e.begin([]byte(`{"req":{}}`)); err != nil {
		t.Fatal(err)
	}
	if _, err := e.end(release{Files: []int{1}}); err != nil {
		t.Fatal(err)
	}
	if len(e.scopes) != 0 || len(e.files) != 1 || e.files[2] == nil {
		t.Errorf("left %d scopes and the files %v", len(e.scopes), e.files)
	}
}
