package hcl

import (
	"encoding/json"
	"reflect"
	"testing"

	ctyjson "github.com/zclconf/go-cty/cty/json"
)

var documents = []string{
	`null`, `true`, `0`, `-12`, `0.1`, `1e+21`, `1.5e-7`, `9007199254740993`, `123456789012345678901234567890`,
	`""`, `"a\"b\\\n\u0001é😀"`, `"e\u0301"`, `[]`, `{}`, `[1,"a",[null],{"b":false}]`, `{"":1,"z":{"a\"":[2.5]},"a":-1}`,
}

func TestJSONAgreesWithTheLibraryInBothDirections(t *testing.T) {
	for _, text := range documents {
		var want ctyjson.SimpleJSONValue
		if err := want.UnmarshalJSON([]byte(text)); err != nil {
			t.Fatal(err)
		}
		got, err := (&decoder{text: []byte(text)}).value()
		if err != nil || !got.RawEquals(want.Value) {
			t.Errorf("%s: decoded %#v, %v; want %#v", text, got, err, want.Value)
		}
		var w encoder
		w.value(got)
		theirs, _ := want.MarshalJSON()
		var a, b any
		if json.Unmarshal(w.text, &a) != nil || json.Unmarshal(theirs, &b) != nil || !reflect.DeepEqual(a, b) {
			t.Errorf("%s: encoded %s, want %s", text, w.text, theirs)
		}
	}
}

func TestJSONThatIsCutShortIsAnError(t *testing.T) {
	const text = `{"a":[1,"b\"",{"c":null}]}`
	for end := range len(text) {
		if _, err := (&decoder{text: []byte(text[:end])}).value(); err == nil {
			t.Errorf("%q was accepted", text[:end])
		}
	}
}
