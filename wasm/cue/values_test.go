package cue

import (
	"testing"

	"cuelang.org/go/cue"
)

func TestFillStartsFromTheBuiltModule(t *testing.T) {
	m := mustBuild(t, oneFile("in: n: int\ntwice: in.n * 2", ""))
	for input, want := range map[string]string{`{"n":1}`: `2`, `{"n":4}`: `8`} {
		succeed(t, m.Fill(Filling{"in", input}))
		equal(t, m.Read(Query{Path: "twice", Shape: "json"}).Value, want)
	}
	equal(t, m.Read(Query{Path: "in", Shape: "json", Unfilled: true}).Failure.Stage, `"validate"`)
}

// cuefn compiles its input as a file, and the order of CUE's errors depends on positions.
func TestFillFailsAsCompiledJSONDoes(t *testing.T) {
	m := mustBuild(t, oneFile("#S: {z: <3, a: \"x\" | \"y\", m!: int, l: [...string]}\nin: #S", ""))
	path := cue.ParsePath("in")
	for _, input := range []string{`{}`, `{"a":"q","z":9}`, `{"#b":1,"_c":2,"l":[1,"",2],"m":1.5}`, "{\"a\":\"\uFEFF\"}"} {
		data := m.value.Context().CompileString(input)
		err := data.Err()
		if err == nil {
			err = m.value.FillPath(path, data).LookupPath(path).Validate(cue.Concrete(true))
		}
		equal(t, m.Fill(Filling{"in", input}).Faults, marshal(t, m.failure("", err).Faults))
	}
}

func TestRead(t *testing.T) {
	m := mustBuild(t, oneFile("big: n: [100000000000000000000]\nhuge: n: 1e400\nopen: n: int\nlist: [1]", ""))
	equal(t, m.Read(Query{Path: "big", Shape: "object"}), `{"value":{"n":[100000000000000000000]},"unfit":"*big.Int"}`)
	equal(t, m.Read(Query{Path: "huge", Shape: "object"}).Unfit, `"*big.Float"`)
	equal(t, m.Read(Query{Path: "absent", Shape: "object", Optional: true}), `{"value":null}`)
	for path, stage := range map[string]string{"absent": "lookup", "open": "validate", "list": "decode"} {
		equal(t, m.Read(Query{Path: path, Shape: "object"}).Failure.Stage, marshal(t, stage))
	}
}

func TestInspect(t *testing.T) {
	m := mustBuild(t, oneFile("in: {a: int, b?: int, c!: int, _d: int, #e: int}", ""))
	equal(t, m.Inspect("in"), `{"exists":true,"regular":["a"]}`)
}

func TestAdditions(t *testing.T) {
	m := mustBuild(t, oneFile("in: {n: *1 | int, lists: [string]: [...{tier: *0 | int, note?: string}]}", ""))
	succeed(t, m.Fill(Filling{"in", `{"n":2,"lists":{"a":[{"tier":1,"more":{"x":[1]}}]}}`}))
	equal(t, m.Additions("in"), `null`)
	succeed(t, m.Fill(Filling{"in", `{"lists":{"a":[{"tier":1},{}]}}`}))
	equal(t, m.Additions("in"), `{"parts":{"lists":{"parts":{"a":{"parts":{"1":{"whole":{"tier":0}}}}}},"n":{"whole":1}}}`)
}
