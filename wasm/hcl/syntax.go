package hcl

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// grammar has a rule for each type of block. The rule for a file's top level has the empty name.
type grammar map[string]*rule

type rule struct {
	Labels     []string
	Attributes []string
	Required   []string
	Blocks     []string
	// Constants are the attributes to evaluate with no variables or functions as soon as they are parsed.
	Constants []string
	// Open is set for a block of arbitrary attributes.
	Open   bool
	schema hcl.BodySchema
}

func (e *engine) setGrammar(rules grammar) (any, error) {
	for _, r := range rules {
		for _, name := range r.Attributes {
			required := slices.Contains(r.Required, name)
			r.schema.Attributes = append(r.schema.Attributes, hcl.AttributeSchema{Name: name, Required: required})
		}
		for _, name := range r.Blocks {
			r.schema.Blocks = append(r.schema.Blocks, hcl.BlockHeaderSchema{Type: name, LabelNames: rules[name].Labels})
		}
	}
	e.grammar = rules
	return nil, nil
}

type file struct {
	id          int
	name        string
	text        []byte
	expressions []hclsyntax.Expression
}

// handle names an expression: its file's id and its place in that file's list.
type handle [2]int

func (e *engine) expression(h handle) hclsyntax.Expression {
	return e.files[h[0]].expressions[h[1]]
}

type source struct {
	ID   int
	Name string
	Text string
	// Form is "file", "expression" or "template". The last two come back as a body with one nameless attribute.
	Form string
}

type parsed struct {
	SyntaxErrors []diagnostic `json:"syntaxErrors,omitempty"`
	body
}

type body struct {
	Attributes []attribute `json:"attributes"`
	Blocks     []block     `json:"blocks"`
	// Violations are the ways in which the body breaks its rule.
	Violations []diagnostic `json:"violations,omitempty"`
}

type block struct {
	Type       string `json:"type"`
	Label      string `json:"label"`
	LabelRange string `json:"labelRange,omitempty"`
	Header     string `json:"header"`
	Range      string `json:"range"`
	body
}

func (e *engine) parse(in source) (parsed, error) {
	f := &file{id: in.ID, name: in.Name, text: []byte(in.Text)}
	e.files[in.ID] = f
	result := parsed{body: body{Attributes: []attribute{}, Blocks: []block{}}}
	var problems hcl.Diagnostics
	if in.Form == "file" {
		var tree *hcl.File
		if tree, problems = hclsyntax.ParseConfig(f.text, f.name, hcl.InitialPos); !problems.HasErrors() {
			result.body = e.outline(f, tree.Body.(*hclsyntax.Body), e.grammar[""])
		}
	} else {
		read := hclsyntax.ParseExpression
		if in.Form == "template" {
			read = hclsyntax.ParseTemplate
		}
		var expr hclsyntax.Expression
		if expr, problems = read(f.text, f.name, hcl.InitialPos); !problems.HasErrors() {
			result.Attributes = append(result.Attributes, f.add(&hcl.Attribute{Expr: expr, Range: expr.Range()}))
		}
	}
	result.SyntaxErrors = e.report(problems)
	return result, nil
}

func (e *engine) outline(f *file, syntax *hclsyntax.Body, r *rule) body {
	content := &hcl.BodyContent{}
	var problems hcl.Diagnostics
	if r.Open {
		content.Attributes, problems = syntax.JustAttributes()
	} else {
		content, problems = syntax.Content(&r.schema)
		orderUnsupportedArguments(problems)
	}
	out := body{Attributes: []attribute{}, Blocks: []block{}, Violations: e.report(problems)}
	byPosition := func(a, b *hcl.Attribute) int { return cmp.Compare(a.Range.Start.Byte, b.Range.Start.Byte) }
	for _, a := range slices.SortedFunc(maps.Values(content.Attributes), byPosition) {
		described := f.add(a)
		if slices.Contains(r.Constants, a.Name) {
			constant := e.describe(a.Expr.Value(&hcl.EvalContext{}))
			described.Constant = &constant
		}
		out.Attributes = append(out.Attributes, described)
	}
	for _, b := range content.Blocks {
		inner := b.Body.(*hclsyntax.Body)
		described := block{
			Type:   b.Type,
			Header: rangeText(b.DefRange),
			Range:  rangeText(hcl.RangeBetween(b.TypeRange, inner.SrcRange)),
			body:   e.outline(f, inner, e.grammar[b.Type]),
		}
		if len(b.Labels) > 0 {
			described.Label, described.LabelRange = b.Labels[0], rangeText(b.LabelRanges[0])
		}
		out.Blocks = append(out.Blocks, described)
	}
	return out
}

// The library reports unsupported arguments together, in the order of a Go map.
func orderUnsupportedArguments(problems hcl.Diagnostics) {
	unsupported := func(d *hcl.Diagnostic) bool { return d.Summary == "Unsupported argument" }
	start := slices.IndexFunc(problems, unsupported)
	if start < 0 {
		return
	}
	end := start
	for end < len(problems) && unsupported(problems[end]) {
		end++
	}
	slices.SortFunc(problems[start:end], func(a, b *hcl.Diagnostic) int {
		return cmp.Compare(a.Subject.Start.Byte, b.Subject.Start.Byte)
	})
}
