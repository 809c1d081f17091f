package hcl

import (
	"fmt"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// conjunct is one operand of a false condition's `&&`.
type conjunct struct {
	// Holds is absent when it has no value.
	Holds *bool  `json:"holds,omitempty"`
	Reads []path `json:"reads"`
}

// quietly runs work that evaluates the user's code again, which must leave no mark on the call, even if it panics.
func (e *engine) quietly(work func()) {
	defer func(depth int, clockRead bool) {
		_ = recover()
		e.depth, e.clockRead = depth, clockRead
	}(e.depth, e.clockRead)
	work()
}

// conjuncts splits a condition at its `&&`, also where a local names a part of it.
func (e *engine) conjuncts(expr hclsyntax.Expression, s *scope, found []conjunct) []conjunct {
	if len(found) >= mostCauses {
		return found
	}
	switch node := expr.(type) {
	case *hclsyntax.ParenthesesExpr:
		return e.conjuncts(node.Expression, s, found)
	case *hclsyntax.BinaryOpExpr:
		if node.Op == hclsyntax.OpLogicalAnd {
			return e.conjuncts(node.RHS, s, e.conjuncts(node.LHS, s, found))
		}
	case *hclsyntax.ScopeTraversalExpr:
		if l := s.local(node.Traversal.RootName()); l != nil && len(node.Traversal) == 1 {
			return e.conjuncts(l.expr, l.scope, found)
		}
	}
	part := conjunct{Reads: e.reads(expr, s)}
	e.quietly(func() {
		if value, problems := expr.Value(s.context); !problems.HasErrors() && value.IsKnown() {
			holds := value.RawEquals(cty.True)
			part.Holds = &holds
		}
	})
	return append(found, part)
}

// reads gives the paths in `req` and `self` that an expression depends on, through any locals and `each`.
func (e *engine) reads(expr hclsyntax.Expression, s *scope) []path {
	r := &reading{found: []path{}, visited: map[visit]bool{}}
	e.quietly(func() { r.follow(expr, s, nil) })
	return r.found
}

type reading struct {
	found   []path
	visited map[visit]bool
}

// follow goes after the part of an expression's value that the suffix leads to.
func (r *reading) follow(expr hclsyntax.Expression, s *scope, suffix path) {
	expr, suffix = narrow(expr, s.context, suffix)
	if call, ok := expr.(*hclsyntax.FunctionCallExpr); ok && call.Name == "try" {
		for _, argument := range call.Args {
			r.follow(argument, s, suffix)
		}
		return
	}
	var lookups []lookup
	inner := map[hclsyntax.Expression]bool{}
	// Parents come first, so the links of a longer lookup are known when they come up.
	_ = hclsyntax.VisitAll(expr, func(node hclsyntax.Node) hcl.Diagnostics {
		if l, ok := lookupOf(node); ok && !inner[l.links[0]] {
			lookups = append(lookups, l)
			for _, link := range l.links {
				inner[link] = true
			}
		}
		return nil
	})
	for _, l := range lookups {
		if l.links[0] == expr {
			r.variable(l.path(s.context, suffix), s)
		} else {
			r.variable(l.path(s.context, nil), s)
		}
	}
}

func (r *reading) variable(steps path, s *scope) {
	name := steps[0].(string)
	source, rest := s.local(name), steps[1:]
	if source == nil && name == "each" {
		source, rest = s.loop(), nil
	}
	if source == nil {
		if name == "req" || name == "self" {
			r.found = append(r.found, steps)
		}
		return
	}
	if key := (visit{source, fmt.Sprintf("%q", rest)}); !r.visited[key] && len(r.found) < mostCauses {
		r.visited[key] = true
		r.follow(source.expr, source.scope, rest)
	}
}
