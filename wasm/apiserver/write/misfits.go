package write

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"sigs.k8s.io/structured-merge-diff/v6/schema"
	"sigs.k8s.io/structured-merge-diff/v6/typed"
	"sigs.k8s.io/structured-merge-diff/v6/value"
)

// undeclared is the field manager's word for an unknown field.
const undeclared = "field not declared in schema"

// deepestGuess is how far below its place an unknown field is sought: a Pod's spec is four levels inside a CronJob's.
const deepestGuess = 4

type place struct {
	ref    schema.TypeRef
	field  string
	parent *place
}

func (p place) child(ref schema.TypeRef, step string) place {
	return place{ref: ref, field: strings.TrimPrefix(p.field+step, "."), parent: &p}
}

// misfits finds every unknown field and wrong type. The field manager leaves an object at its first unknown field.
func misfits(types *schema.Schema, at place, given any) (causes []Cause) {
	atom, _ := types.Resolve(at.ref)
	if fields, ok := given.(map[string]any); ok && atom.Map != nil {
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			ref := atom.Map.ElementType
			if field, ok := atom.Map.FindField(name); ok {
				ref = field.Type
			}
			if ref != (schema.TypeRef{}) {
				causes = append(causes, misfits(types, at.child(ref, "."+name), fields[name])...)
				continue
			}
			cause := Cause{Field: at.child(ref, "."+name).field, Message: undeclared, Elsewhere: elsewhere(types, at, name)}
			for _, field := range atom.Map.Fields {
				cause.Declared = append(cause.Declared, field.Name)
			}
			causes = append(causes, cause)
		}
		return causes
	}
	if items, ok := given.([]any); ok && atom.List != nil {
		for i, item := range items {
			causes = append(causes, misfits(types, at.child(atom.List.ElementType, fmt.Sprintf("[%d]", i)), item)...)
		}
		return causes
	}
	var faults typed.ValidationErrors
	if _, err := typed.AsTyped(value.NewValueInterface(given), types, at.ref); errors.As(err, &faults) {
		return []Cause{{Field: at.field, Message: faults[0].ErrorMessage}}
	}
	return nil
}

// elsewhere is the nearest field of this name in an object around a place, or else in one inside it.
func elsewhere(types *schema.Schema, at place, name string) string {
	var around []place
	for above := at.parent; above != nil; above = above.parent {
		around = append(around, *above)
	}
	inside := []place{at}
	for range deepestGuess {
		var deeper []place
		for _, each := range inside {
			if atom, _ := types.Resolve(each.ref); atom.Map != nil {
				for _, field := range atom.Map.Fields {
					if field.Name != "status" {
						deeper = append(deeper, each.child(field.Type, "."+field.Name))
					}
				}
			}
		}
		inside, around = deeper, append(around, deeper...)
	}
	for _, each := range around {
		if atom, _ := types.Resolve(each.ref); atom.Map != nil {
			if field, ok := atom.Map.FindField(name); ok {
				return each.child(field.Type, "."+name).field
			}
		}
	}
	return ""
}
