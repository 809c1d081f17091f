package hcl

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// attribute is what can be known of an attribute without evaluating it.
type attribute struct {
	Name       string      `json:"name"`
	Expression handle      `json:"expression"`
	Range      string      `json:"range"`
	ValueRange string      `json:"valueRange"`
	References []reference `json:"references,omitempty"`
	Calls      []callSite  `json:"calls,omitempty"`
	Constant   *outcome    `json:"constant,omitempty"`
}

// reference is a variable and the literal keys that follow it.
type reference struct {
	Path  path   `json:"path"`
	Range string `json:"range"`
}

type callSite struct {
	Name      string `json:"name"`
	Range     string `json:"range"`
	Arguments int    `json:"arguments"`
	// First is the first argument, if that is a constant string.
	First      *string `json:"first,omitempty"`
	FirstRange string  `json:"firstRange,omitempty"`
}

func (f *file) add(a *hcl.Attribute) attribute {
	expr := a.Expr.(hclsyntax.Expression)
	out := attribute{
		Name:       a.Name,
		Expression: handle{f.id, len(f.expressions)},
		Range:      rangeText(a.Range),
		ValueRange: rangeText(expr.Range()),
	}
	f.expressions = append(f.expressions, expr)
	for _, traversal := range expr.Variables() {
		out.References = append(out.References, reference{pathOf(traversal), rangeText(traversal.SourceRange())})
	}
	_ = hclsyntax.VisitAll(expr, func(node hclsyntax.Node) hcl.Diagnostics {
		if call, ok := node.(*hclsyntax.FunctionCallExpr); ok && (call.Name == "invoke" || call.Name == "timestamp") {
			out.Calls = append(out.Calls, describeCall(call))
		}
		return nil
	})
	return out
}

func describeCall(call *hclsyntax.FunctionCallExpr) callSite {
	site := callSite{Name: call.Name, Range: rangeText(call.Range()), Arguments: len(call.Args)}
	if len(call.Args) == 0 {
		return site
	}
	site.FirstRange = rangeText(call.Args[0].Range())
	if first, _ := call.Args[0].Value(&hcl.EvalContext{}); first.Type() == cty.String && first.IsKnown() && !first.IsNull() {
		text := first.AsString()
		site.First = &text
	}
	return site
}
