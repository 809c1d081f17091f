package hcl

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
)

// path holds keys (string) and indexes (int).
type path []any

// pathOf stops at a step that is neither a key nor an index.
func pathOf(traversal hcl.Traversal) path {
	steps := make(path, 0, len(traversal))
	for _, traverser := range traversal {
		switch t := traverser.(type) {
		case hcl.TraverseRoot:
			steps = append(steps, t.Name)
		case hcl.TraverseAttr:
			steps = append(steps, t.Name)
		case hcl.TraverseIndex:
			step, ok := stepOf(t.Key)
			if !ok {
				return steps
			}
			steps = append(steps, step)
		}
	}
	return steps
}

func stepOf(key cty.Value) (any, bool) {
	switch {
	case !key.IsKnown() || key.IsNull():
		return nil, false
	case key.Type() == cty.String:
		return key.AsString(), true
	case key.Type() == cty.Number && key.AsBigFloat().IsInt():
		index, _ := key.AsBigFloat().Int64()
		return int(index), true
	}
	return nil, false
}

// descend goes down a path. Anything below an unknown value is unknown.
func descend(value cty.Value, steps ...any) (found cty.Value, exists bool) {
	for _, step := range steps {
		if value.IsNull() {
			return cty.NilVal, false
		}
		var key cty.Value
		switch s := step.(type) {
		case string:
			key = cty.StringVal(s)
		case int:
			key = cty.NumberIntVal(int64(s))
		}
		var problems hcl.Diagnostics
		if value, problems = hcl.Index(value, key, nil); problems.HasErrors() {
			return cty.NilVal, false
		}
	}
	return value, true
}

func variable(context *hcl.EvalContext, name string) (cty.Value, bool) {
	for ; context != nil; context = context.Parent() {
		if value, ok := context.Variables[name]; ok {
			return value, true
		}
	}
	return cty.NilVal, false
}
