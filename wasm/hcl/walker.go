package hcl

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// walker goes over one expression, and takes from `problems` the errors that it can account for.
type walker struct {
	*search
	scope    *scope
	whole    hclsyntax.Expression
	suffix   path
	problems map[hcl.Expression]hcl.Diagnostics
	// inner holds the links of lookups already seen, and idle the parts that had no say in the result.
	inner, idle []hclsyntax.Expression
	skipping    int
}

func (w *walker) Enter(node hclsyntax.Node) hcl.Diagnostics {
	expr, _ := node.(hclsyntax.Expression)
	if w.skipping > 0 || take(&w.idle, expr) {
		w.skipping++
		return nil
	}
	if take(&w.inner, expr) {
		return nil
	}
	if l, ok := lookupOf(node); ok {
		w.inner = append(w.inner, l.links[1:]...)
		w.lookup(l)
		return nil
	}
	switch n := node.(type) {
	case *hclsyntax.ConditionalExpr:
		if condition, _ := n.Condition.Value(w.scope.context); condition.RawEquals(cty.True) {
			w.idle = append(w.idle, n.FalseResult)
		} else if condition.RawEquals(cty.False) {
			w.idle = append(w.idle, n.TrueResult)
		}
	case *hclsyntax.FunctionCallExpr:
		if n.Name == "try" {
			w.try(n)
		}
	case *hclsyntax.SplatExpr:
		w.splat(n)
	}
	return nil
}

func (w *walker) Exit(hclsyntax.Node) hcl.Diagnostics {
	w.skipping = max(w.skipping-1, 0)
	return nil
}

func take(list *[]hclsyntax.Expression, expr hclsyntax.Expression) bool {
	i := slices.Index(*list, expr)
	if i >= 0 {
		*list = slices.Delete(*list, i, i+1)
	}
	return i >= 0
}

func (w *walker) lookup(l lookup) {
	var suffix path
	if l.links[0] == w.whole {
		suffix = w.suffix
	}
	for _, link := range l.links {
		if problems := w.problems[link]; len(problems) > 0 && absent(problems[0]) {
			delete(w.problems, link)
			for _, d := range problems {
				w.add(l.links[0].Range(), w.origin(l.path(d.EvalContext, suffix), d.EvalContext, w.scope))
			}
			return
		}
	}
	steps := l.path(w.scope.context, suffix)
	source := w.scope.local(steps[0].(string))
	if source == nil || source.whollyKnown() {
		return
	}
	if part, exists := descend(source.value, steps[1:]...); exists && part.IsWhollyKnown() {
		return
	}
	w.enqueue(source, steps[1:])
}

// try waits for its first argument that raises no error. If they all do, any of them would be enough.
func (w *walker) try(call *hclsyntax.FunctionCallExpr) {
	if failed := w.problems[call]; len(failed) > 0 && len(call.Args) > 0 {
		delete(w.problems, call)
		for _, arg := range call.Args {
			_, problems := arg.Value(failed[0].EvalContext)
			w.pending = append(w.pending, lead{arg, w.scope, problems, nil})
		}
		w.idle = append(w.idle, call.Args...)
		return
	}
	for i, arg := range call.Args {
		if _, problems := arg.Value(w.scope.context); !problems.HasErrors() {
			w.idle = append(append(w.idle, call.Args[:i]...), call.Args[i+1:]...)
			return
		}
	}
}

// splat names the elements that lack what `list[*].field` reads.
func (w *walker) splat(splat *hclsyntax.SplatExpr) {
	each, isTraversal := splat.Each.(*hclsyntax.RelativeTraversalExpr)
	source, isLookup := lookupOf(splat.Source)
	if !isTraversal || !isLookup || len(w.problems[each]) == 0 {
		return
	}
	context := w.problems[each][0].EvalContext
	list, _ := splat.Source.Value(context)
	if list.IsNull() || !list.IsKnown() || !(list.Type().IsTupleType() || list.Type().IsListType()) {
		return
	}
	delete(w.problems, each)
	for i, element := range list.AsValueSlice() {
		if _, problems := each.Traversal.TraverseRel(element); problems.HasErrors() && len(w.found) < mostCauses {
			steps := source.path(context, append(path{i}, pathOf(each.Traversal)...))
			w.add(splat.Range(), w.origin(steps, context, w.scope))
		}
	}
}
