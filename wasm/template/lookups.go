package template

import (
	"reflect"
	"slices"
	"text/template/parse"
	"unsafe"
)

// mutators are the only functions that change a value in place.
var mutators = []string{"set", "unset", "merge", "mustMerge", "mergeOverwrite", "mustMergeOverwrite"}

func (p *program) changedVariables() (changed map[string]bool) {
	var visit func(pipe, action *parse.PipeNode)
	visit = func(pipe, action *parse.PipeNode) {
		for _, command := range pipe.Cmds {
			function, isCall := command.Args[0].(*parse.IdentifierNode)
			mutates := isCall && slices.Contains(mutators, function.Ident)
			if mutates && changed == nil {
				changed = map[string]bool{}
			}
			for i, argument := range command.Args {
				if chain, isChain := argument.(*parse.ChainNode); isChain {
					argument = chain.Node
				}
				if inner, isPipe := argument.(*parse.PipeNode); isPipe {
					visit(inner, action)
				} else if name, isVariable := argument.(*parse.VariableNode); isVariable && mutates && i == 1 && !assigns(action, name) {
					changed[name.Ident[0]] = true
				}
			}
		}
	}
	for _, m := range p.byNode {
		if m.pipe != nil {
			visit(m.pipe, m.pipe)
		}
	}
	return changed
}

// assigns says whether an action gives its result to this variable, as in `$x = set $x …`.
func assigns(action *parse.PipeNode, variable *parse.VariableNode) bool {
	return len(action.Decl) == 1 && action.Decl[0].Ident[0] == variable.Ident[0]
}

type lookup struct {
	function, key string
	request       unsafe.Pointer
}

// lookUp calls a function that copies a list out of the request. A template that changes nothing cannot tell one copy
// from another, so it gets the first again, and a lookup in a loop does not take quadratic time.
func (x *execution) lookUp(function string, get func(map[string]any, string) []any, request map[string]any, key string) []any {
	if x.program.changed != nil {
		return get(request, key)
	}
	id := lookup{function, key, reflect.ValueOf(request).UnsafePointer()}
	if _, known := x.copies[id]; !known {
		x.copies[id] = get(request, key)
	}
	return x.copies[id]
}
