package template

import (
	"reflect"
	"slices"
	"unsafe"
)

// mutators are the only functions that change a value in place.
var mutators = []string{"set", "unset", "merge", "mustMerge", "mergeOverwrite", "mustMergeOverwrite"}

func (p *program) callsMutator() bool {
	for _, m := range p.byNode {
		if m.pipe != nil && slices.ContainsFunc(mutators, func(name string) bool { return findCall(m.pipe, name) != nil }) {
			return true
		}
	}
	return false
}

type lookup struct {
	function, key string
	request       unsafe.Pointer
}

// lookUp calls a function that copies a list out of the request. A template that changes nothing cannot tell one copy
// from another, so it gets the first again, and a lookup in a loop does not take quadratic time.
func (x *execution) lookUp(function string, get func(map[string]any, string) []any, request map[string]any, key string) []any {
	if x.program.mutates {
		return get(request, key)
	}
	id := lookup{function, key, reflect.ValueOf(request).UnsafePointer()}
	if _, known := x.copies[id]; !known {
		x.copies[id] = get(request, key)
	}
	return x.copies[id]
}
