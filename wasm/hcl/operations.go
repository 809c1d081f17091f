// Package hcl parses HCL, holds scopes and values, and evaluates expressions. What a block means is the caller's
// business: it says which blocks exist, and which expressions to evaluate in which scope.
package hcl

import (
	"fixpoint/bridge"
	"fixpoint/wasm/hcl/builtin"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

// engine keeps files and objects, under ids that the caller chose, until the caller releases them.
type engine struct {
	grammar   grammar
	functions map[string]function.Function
	files     map[int]*file
	objects   map[int]cty.Value
	call
}

// call is what lasts from begin to end.
type call struct {
	scopes        []*scope
	sources       map[string][]byte
	userFunctions map[string]*userFunction
	depth         int
	clockRead     bool
	objectIDs     map[uintptr]int
}

// Operations makes an evaluator and returns what it can be asked to do.
func Operations() map[string]bridge.Operation {
	e := &engine{files: map[int]*file{}, objects: map[int]cty.Value{}}
	e.functions = builtin.All(func() { e.clockRead = true })
	e.functions["invoke"] = e.invokeFunction()
	return map[string]bridge.Operation{
		"grammar": bridge.Typed(e.setGrammar),
		"parse":   bridge.Typed(e.parse),
		"store":   e.store,
		"begin":   e.begin,
		"link":    bridge.Typed(e.link),
		"enter":   bridge.Typed(e.enter),
		"end":     bridge.Typed(e.end),
		"format":  bridge.Typed(format),
	}
}

// store takes a list in which ids and JSON values alternate.
func (e *engine) store(argument []byte) (any, error) {
	items, err := (&decoder{text: argument}).list()
	if err != nil {
		return nil, err
	}
	for i := 0; i+1 < len(items); i += 2 {
		id, _ := items[i].AsBigFloat().Int64()
		e.objects[int(id)] = items[i+1]
	}
	return nil, nil
}

// begin opens scope 0 with the argument's keys as its variables. Each number in it is the id of a stored object.
func (e *engine) begin(argument []byte) (any, error) {
	variables, err := (&decoder{text: argument, stored: e.objects}).value()
	if err != nil {
		return nil, err
	}
	context := (&hcl.EvalContext{Functions: e.functions}).NewChild()
	context.Variables = variables.AsValueMap()
	e.call = call{scopes: []*scope{{context: context}}, sources: map[string][]byte{}}
	return nil, nil
}

type release struct {
	Files   []int
	Objects []int
}

// end frees every scope, and the files and objects named. It says whether the clock was read since begin.
func (e *engine) end(stale release) (bool, error) {
	for _, id := range stale.Files {
		delete(e.files, id)
	}
	for _, id := range stale.Objects {
		delete(e.objects, id)
	}
	clockRead := e.clockRead
	e.call = call{}
	return clockRead, nil
}

func format(text string) (*string, error) {
	if _, problems := hclsyntax.ParseConfig([]byte(text), "", hcl.InitialPos); problems.HasErrors() {
		return nil, nil
	}
	formatted := string(hclwrite.Format([]byte(text)))
	return &formatted, nil
}
