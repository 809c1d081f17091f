package cue

import (
	"encoding/json"
	"math/big"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/parser"
)

// Inspection describes a struct of the module as it was built. A failure's stage is "lookup" or "fields".
type Inspection struct {
	Exists bool `json:"exists"`
	// Regular has the fields that are marked neither `?` nor `!`.
	Regular []string `json:"regular"`
	Failure *Failure `json:"failure,omitempty"`
}

func (m *Module) Inspect(path string) Inspection {
	value := m.value.LookupPath(cue.ParsePath(path))
	found := Inspection{Exists: value.Exists(), Regular: []string{}}
	if err := value.Err(); err != nil {
		found.Failure = m.failure("lookup", err)
		return found
	}
	fields, err := value.Fields(cue.Optional(true))
	if err != nil {
		found.Failure = m.failure("fields", err)
		return found
	}
	for fields.Next() {
		if label := fields.Selector(); label.LabelType() == cue.StringLabel && fields.FieldType().ConstraintType() == 0 {
			found.Regular = append(found.Regular, label.Unquoted())
		}
	}
	return found
}

type Filling struct{ Path, JSON string }

// Fill puts data into the module as it was built, for Read and Evaluate to look at. The path must end up concrete.
// A failure's stage is "compile" or "validate".
func (m *Module) Fill(f Filling) *Failure {
	m.filled = m.value
	// CompileString would do the same, but the context would keep every input for ever.
	syntax, err := parser.ParseExpr("", f.JSON)
	if err != nil {
		return m.failure("compile", err)
	}
	data := m.value.Context().BuildExpr(syntax)
	if err := data.Err(); err != nil {
		return m.failure("compile", err)
	}
	path := cue.ParsePath(f.Path)
	m.filled, m.data = m.value.FillPath(path, data), data
	if err := m.filled.LookupPath(path).Validate(cue.Concrete(true)); err != nil {
		return m.failure("validate", err)
	}
	return nil
}

// Query names a value of the filled module, and the shape to decode it into.
type Query struct {
	Path, Shape string
	// Optional values may be missing, and have their errors found by validation rather than by the lookup.
	Optional bool
	// Unfilled reads the module as it was built.
	Unfilled bool
}

// Reading has a value or a failure, whose stage is "lookup", "validate" or "decode".
type Reading struct {
	Value any `json:"value"`
	// Unfit is the Go type of a number in the value that neither an int64 nor a float64 holds.
	Unfit   string   `json:"unfit,omitempty"`
	Failure *Failure `json:"failure,omitempty"`
}

type resource struct {
	Object map[string]any `json:"object"`
	Ready  string         `json:"ready"`
}

type requirement struct {
	APIVersion  string            `json:"apiVersion"`
	Kind        string            `json:"kind"`
	MatchName   string            `json:"matchName,omitempty"`
	MatchLabels map[string]string `json:"matchLabels,omitempty"`
	Namespace   string            `json:"namespace,omitempty"`
}

// What CUE's decoder accepts, ignores and says depends on the Go type, so each shape is the type that cuefn decodes into.
var shapes = map[string]func(cue.Value) (any, error){
	"resources":    decode[map[string]resource],
	"requirements": decode[map[string]requirement],
	"object":       decode[map[string]any],
	"json": func(value cue.Value) (any, error) {
		text, err := value.MarshalJSON()
		return json.RawMessage(text), err
	},
}

func decode[T any](value cue.Value) (any, error) {
	var decoded T
	err := value.Decode(&decoded)
	return decoded, err
}

func (m *Module) Read(q Query) Reading {
	root := m.filled
	if q.Unfilled {
		root = m.value
	}
	value := root.LookupPath(cue.ParsePath(q.Path))
	if q.Optional && !value.Exists() {
		return Reading{}
	}
	if err := value.Err(); err != nil && !q.Optional {
		return Reading{Failure: m.failure("lookup", err)}
	}
	if err := value.Validate(cue.Concrete(true)); err != nil {
		return Reading{Failure: m.failure("validate", err)}
	}
	decoded, err := shapes[q.Shape](value)
	if err != nil {
		return Reading{Failure: m.failure("decode", err)}
	}
	reading := Reading{Value: decoded}
	reading.narrow(decoded)
	return reading
}

// narrow notes the numbers that are too big, and leaves each as a JSON number.
func (r *Reading) narrow(value any) any {
	switch value := value.(type) {
	case *big.Int:
		r.Unfit = "*big.Int"
	case *big.Float:
		r.Unfit = "*big.Float"
		return json.Number(value.Text('g', 17))
	case []any:
		for i, item := range value {
			value[i] = r.narrow(item)
		}
	case map[string]any:
		for key, item := range value {
			value[key] = r.narrow(item)
		}
	case map[string]resource:
		for _, entry := range value {
			r.narrow(entry.Object)
		}
	}
	return value
}
