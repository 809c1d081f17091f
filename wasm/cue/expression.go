package cue

import (
	"encoding/json"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/format"
	"cuelang.org/go/cue/parser"
)

// Expression is evaluated as if it stood in a top-level struct of the filled module.
type Expression struct{ Within, Text string }

// Answer has a concrete value as JSON, any other as CUE text, or a failure.
type Answer struct {
	Value   json.RawMessage `json:"value,omitempty"`
	Text    string          `json:"text,omitempty"`
	Failure *Failure        `json:"failure,omitempty"`
}

func (m *Module) Evaluate(e Expression) Answer {
	syntax, err := parser.ParseExpr("", e.Text)
	if err == nil {
		syntax, err = m.withLets(syntax, e.Within)
	}
	if err != nil {
		return Answer{Failure: m.failure("parse", err)}
	}
	scope := m.filled.LookupPath(cue.ParsePath(e.Within))
	value := scope.Context().BuildExpr(syntax, cue.Scope(scope), cue.ImportPath(m.instance.ID()), cue.InferBuiltins(true))
	if err := value.Err(); err != nil {
		return Answer{Failure: m.failure("evaluate", err)}
	}
	if text, err := value.MarshalJSON(); err == nil {
		return Answer{Value: text}
	}
	text, err := format.Node(value.Syntax(cue.Final()))
	if err != nil {
		return Answer{Failure: m.failure("format", err)}
	}
	return Answer{Text: strings.TrimSpace(string(text))}
}

// withLets declares the `let` names that an expression needs. They are not part of any value, so no scope has them.
func (m *Module) withLets(expression ast.Expr, within string) (ast.Expr, error) {
	lets := map[string]*ast.LetClause{}
	for _, s := range append(m.roots(), labelled(m.members(m.roots()), within)...) {
		collectLets(s.value, lets)
	}
	var declarations []ast.Decl
	var failed error
	var need func(name string)
	need = func(name string) {
		let := lets[name]
		if let == nil {
			return
		}
		delete(lets, name)
		// Parsed afresh, because the module's own identifiers are bound to its files.
		value, err := parser.ParseExpr("", m.sources.text(let.Expr))
		if err != nil {
			failed = err
			return
		}
		declarations = append(declarations, &ast.LetClause{Ident: ast.NewIdent(name), Expr: value})
		eachName(value, need)
	}
	eachName(expression, need)
	if declarations == nil {
		return expression, failed
	}
	return &ast.StructLit{Elts: append(declarations, &ast.EmbedDecl{Expr: expression})}, failed
}

func collectLets(node ast.Node, lets map[string]*ast.LetClause) {
	switch node := node.(type) {
	case *ast.BinaryExpr:
		collectLets(node.X, lets)
		collectLets(node.Y, lets)
	case *ast.StructLit:
		for _, element := range node.Elts {
			if let, ok := element.(*ast.LetClause); ok {
				lets[let.Ident.Name] = let
			}
		}
	}
}

// Format gives the text as `cue fmt` prints it, or nil if it does not parse.
func Format(text string) (*string, error) {
	formatted, err := format.Source([]byte(text))
	if err != nil {
		return nil, nil
	}
	text = string(formatted)
	return &text, nil
}

// Expectation is CUE source that some JSON should satisfy.
type Expectation struct{ File, Source, JSON string }

// Mismatch has CUE's full report, with positions. Its stage is "compile" or "validate".
type Mismatch struct {
	Stage   string `json:"stage"`
	Details string `json:"details"`
}

// Match gives nil if the expectation and the data unify to something concrete.
func Match(e Expectation) (*Mismatch, error) {
	context := cuecontext.New()
	want := context.CompileString(e.Source, cue.Filename(e.File))
	if err := want.Err(); err != nil {
		return &Mismatch{"compile", errors.Details(err, nil)}, nil
	}
	if err := want.Unify(context.CompileString(e.JSON)).Validate(cue.Concrete(true)); err != nil {
		return &Mismatch{"validate", errors.Details(err, nil)}, nil
	}
	return nil, nil
}
