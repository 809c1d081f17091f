package template

import (
	"errors"
	"fmt"
	"runtime"
	"text/template/parse"
)

const (
	maxNesting = 1000
	// unwindEvery is how many nested includes may share the host's stack, which is far smaller than Go's.
	unwindEvery = 16
)

// Call is a use of a function whose result does not follow from the request alone.
type Call struct {
	Name string `json:"name"`
	// Depends is what it follows from instead: moment (the clock or randomness), mapOrder or network.
	Depends string `json:"depends"`
	Span    Span   `json:"span"`
}

type callSite struct {
	action *mark
	name   string
}

// execution is the state of one run of a program.
type execution struct {
	program  *program
	mapOrder string
	reached  []bool
	output   *recorder
	depth    int
	nesting  map[string]int
	noted    map[callSite]bool
	calls    []Call
	lookups  []Read
	// noValues are the actions that printed "<no value>".
	noValues []*mark
	copies   map[lookup][]any
	// failed is the action that failed, in the innermost include.
	failed *mark
}

func newExecution(p *program, mapOrder string) *execution {
	return &execution{
		program:  p,
		mapOrder: mapOrder,
		reached:  make([]bool, len(p.byNode)),
		nesting:  map[string]int{},
		noted:    map[callSite]bool{},
		calls:    []Call{},
		copies:   map[lookup][]any{},
	}
}

func (x *execution) record(name string, data any) (*recorder, error) {
	outer, inner := x.output, &recorder{run: x, origins: []int{0}}
	x.output = inner
	err := x.program.template.ExecuteTemplate(inner, name, data)
	x.output = outer
	if err != nil && x.failed == nil {
		x.failed = inner.action
	}
	return inner, err
}

func (x *execution) include(name string, data any) (string, error) {
	if x.nesting[name] > maxNesting {
		return "", fmt.Errorf("rendering template has a nested reference name: %s: unable to execute template", name)
	}
	x.nesting[name]++
	x.depth++
	if x.depth%unwindEvery == 0 {
		// In WebAssembly, yielding returns from every host frame, and Go resumes only the innermost.
		runtime.Gosched()
	}
	inner, err := x.record(name, data)
	x.depth--
	x.nesting[name]--
	if err != nil {
		// Each level repeats the whole message, so keeping the chain would take quadratic memory.
		return "", errors.New(err.Error())
	}
	inner.included = nil
	x.output.included = inner
	return inner.text.String(), nil
}

// first says whether this is the first time that the current action gives cause for this note.
func (x *execution) first(note string) bool {
	site := callSite{x.output.action, note}
	seen := x.noted[site]
	x.noted[site] = true
	return !seen
}

func (x *execution) noteCall(name, depends string) {
	if x.first(name) {
		x.calls = append(x.calls, Call{name, depends, x.spanOfCall(name)})
	}
}

func (x *execution) noteLookup(key string) {
	if x.first("lookup " + key) {
		x.lookups = append(x.lookups, Read{key, "either", x.spanOfCall("getExtraResources")})
	}
}

func (x *execution) spanOfCall(name string) Span {
	if found := findCall(x.output.action.pipe, name); found != nil {
		return x.program.source.span(int(found.Pos), int(found.Pos)+len(name))
	}
	return Span{Line: x.output.action.line}
}

func findCall(node parse.Node, name string) *parse.IdentifierNode {
	switch n := node.(type) {
	case *parse.IdentifierNode:
		if n.Ident == name {
			return n
		}
	case *parse.ChainNode:
		return findCall(n.Node, name)
	case *parse.PipeNode:
		for _, command := range n.Cmds {
			for _, argument := range command.Args {
				if found := findCall(argument, name); found != nil {
					return found
				}
			}
		}
	}
	return nil
}
