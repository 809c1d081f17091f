package hcl

import (
	"reflect"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// lookup is a variable followed by keys and indexes, literal or computed, such as `req.resource["a-${n}"].status`.
type lookup struct {
	// links runs from the whole lookup in to its variable.
	links []hclsyntax.Expression
}

func lookupOf(expr hclsyntax.Node) (lookup, bool) {
	var l lookup
	for {
		switch node := expr.(type) {
		case *hclsyntax.ScopeTraversalExpr:
			return lookup{append(l.links, node)}, true
		case *hclsyntax.RelativeTraversalExpr:
			l.links, expr = append(l.links, node), node.Source
		case *hclsyntax.IndexExpr:
			l.links, expr = append(l.links, node), node.Collection
		case *hclsyntax.ParenthesesExpr:
			l.links, expr = append(l.links, node), node.Expression
		default:
			return l, false
		}
	}
}

// path is the variable's name, the steps after it and then the suffix, up to the first key that is not known.
func (l lookup) path(context *hcl.EvalContext, suffix path) path {
	var steps path
	for _, link := range slices.Backward(l.links) {
		switch node := link.(type) {
		case *hclsyntax.ScopeTraversalExpr:
			steps = pathOf(node.Traversal)
		case *hclsyntax.RelativeTraversalExpr:
			steps = append(steps, pathOf(node.Traversal)...)
		case *hclsyntax.IndexExpr:
			key, _ := node.Key.Value(context)
			step, ok := stepOf(key)
			if !ok {
				return steps
			}
			steps = append(steps, step)
		}
	}
	return append(steps, suffix...)
}

// narrow goes into object and tuple literals as far as the path leads.
func narrow(expr hclsyntax.Expression, context *hcl.EvalContext, steps path) (hclsyntax.Expression, path) {
	if len(steps) == 0 {
		return expr, steps
	}
	switch node := expr.(type) {
	case *hclsyntax.ObjectConsExpr:
		for _, item := range slices.Backward(node.Items) {
			key, _ := item.KeyExpr.Value(context)
			if step, ok := stepOf(key); ok && step == steps[0] {
				return narrow(item.ValueExpr, context, steps[1:])
			}
		}
	case *hclsyntax.TupleConsExpr:
		if i, ok := steps[0].(int); ok && i >= 0 && i < len(node.Exprs) {
			return narrow(node.Exprs[i], context, steps[1:])
		}
	}
	return expr, steps
}

// origin rewrites a path that starts at any variable as one that starts at `req`, `self` or a stored object's id.
// It is nil when the value was computed rather than passed along.
func (e *engine) origin(steps path, context *hcl.EvalContext, s *scope) path {
	name := steps[0].(string)
	for s != nil && !hides(context, s.context, name) {
		l := s.local(name)
		if l == nil {
			if name == "req" || name == "self" {
				return steps
			}
			break
		}
		expr, rest := narrow(l.expr, l.scope.context, steps[1:])
		if call, ok := expr.(*hclsyntax.FunctionCallExpr); ok && call.Name == "try" && len(call.Args) > 0 {
			expr = call.Args[0]
		}
		alias, ok := lookupOf(expr)
		if !ok {
			break
		}
		s, context, steps = l.scope, l.scope.context, alias.path(l.scope.context, rest)
		name = steps[0].(string)
	}
	value, exists := variable(context, name)
	for i := 1; exists; i++ {
		if id, ok := e.storedID(value); ok {
			return append(path{id}, steps[i:]...)
		}
		if i == len(steps) {
			break
		}
		value, exists = descend(value, steps[i])
	}
	return nil
}

// hides says whether a `for` expression between two contexts has a variable of this name.
func hides(inner, outer *hcl.EvalContext, name string) bool {
	for ; inner != nil && inner != outer; inner = inner.Parent() {
		if _, ok := inner.Variables[name]; ok {
			return true
		}
	}
	return false
}

// storedID recognises a stored object by its type's table of attributes, which is its own and travels with it.
func (e *engine) storedID(value cty.Value) (int, bool) {
	identity := func(v cty.Value) uintptr { return reflect.ValueOf(v.Type().AttributeTypes()).Pointer() }
	if !value.Type().IsObjectType() {
		return 0, false
	}
	if e.objectIDs == nil {
		e.objectIDs = make(map[uintptr]int, len(e.objects))
		for id, object := range e.objects {
			if object.Type().IsObjectType() {
				e.objectIDs[identity(object)] = id
			}
		}
	}
	id, ok := e.objectIDs[identity(value)]
	return id, ok
}
