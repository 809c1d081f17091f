package hcl

import (
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// missing is one cause of an incomplete expression: a value that is not there, or some other error.
type missing struct {
	Text  string `json:"text"`
	Range string `json:"range"`
	// Path starts at "req", "self" or the id of a stored object.
	Path path `json:"path,omitempty"`
	// Problem is set when the cause is not a missing value.
	Problem string `json:"problem,omitempty"`
}

// mostCauses keeps the work linear when each of many blocks waits for each of many objects.
const mostCauses = 32

// search follows an incomplete expression through the locals that it uses to the errors behind it.
type search struct {
	*engine
	found   []missing
	pending []lead
	visited map[visit]bool
}

// lead is the part of an expression's value that the suffix leads to.
type lead struct {
	expr     hclsyntax.Expression
	scope    *scope
	problems hcl.Diagnostics
	suffix   path
}

type visit struct {
	local *local
	path  string
}

func (e *engine) findMissing(expr hclsyntax.Expression, s *scope, problems hcl.Diagnostics) (found []missing) {
	q := search{engine: e, pending: []lead{{expr, s, problems, nil}}, visited: map[visit]bool{}}
	// The search evaluates parts of the expression again, which must leave no mark on the call, even if one panics.
	defer func(depth int, clockRead bool) {
		_ = recover()
		e.depth, e.clockRead, found = depth, clockRead, q.found
	}(e.depth, e.clockRead)
	for i := 0; i < len(q.pending) && len(q.found) < mostCauses; i++ {
		q.follow(q.pending[i])
	}
	return q.found
}

func (q *search) enqueue(source *local, suffix path) {
	if key := (visit{source, fmt.Sprintf("%q", suffix)}); !q.visited[key] {
		q.visited[key] = true
		q.pending = append(q.pending, lead{source.expr, source.scope, source.problems, suffix})
	}
}

func (q *search) follow(l lead) {
	expr, suffix := narrow(l.expr, l.scope.context, l.suffix)
	w := &walker{search: q, scope: l.scope, whole: expr, suffix: suffix, problems: map[hcl.Expression]hcl.Diagnostics{}}
	var relevant hcl.Diagnostics
	for _, d := range l.problems {
		if len(relevant) == mostCauses {
			break
		}
		if d.Subject != nil && expr.Range().Overlaps(*d.Subject) {
			relevant = append(relevant, d)
			w.problems[d.Expression] = append(w.problems[d.Expression], d)
		}
	}
	_ = hclsyntax.Walk(expr, w)
	for _, d := range relevant {
		if _, unexplained := w.problems[d.Expression]; unexplained {
			q.failure(d)
		}
	}
}

// failure records an error that no lookup accounts for. For a user function's, it looks inside the function.
func (q *search) failure(d *hcl.Diagnostic) {
	call, inCall := hcl.DiagnosticExtra[hclsyntax.FunctionCallDiagExtra](d)
	if inCall {
		if inner, ok := call.FunctionCallError().(hcl.Diagnostics); ok {
			for _, cause := range inner {
				node, _ := cause.Expression.(hclsyntax.Node)
				if l, ok := lookupOf(node); ok && absent(cause) {
					q.add(node.Range(), q.origin(l.path(cause.EvalContext, nil), cause.EvalContext, nil))
				} else {
					q.failure(cause)
				}
			}
			return
		}
	}
	at := *d.Subject
	if inCall && d.Context != nil {
		at = *d.Context
	} else if d.Expression != nil {
		at = d.Expression.Range()
	}
	q.add(at, nil)
	if !absent(d) {
		q.found[len(q.found)-1].Problem = d.Summary + ": " + d.Detail
	}
}

func (q *search) add(at hcl.Range, origin path) {
	q.found = append(q.found, missing{Text: q.sourceText(at), Range: rangeText(at), Path: origin})
}

// absent says whether an error means that a value is not there.
func absent(d *hcl.Diagnostic) bool {
	return d.Summary == "Unsupported attribute" || d.Summary == "Invalid index" ||
		strings.Contains(d.Summary, "null value") || strings.Contains(d.Detail, "not be null") ||
		strings.Contains(d.Detail, "is null")
}
