package cue

import (
	"fmt"
	"slices"
	"strconv"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"
)

// InputPath leads from `out.input` to a value, by keys (string) and indexes (int).
type InputPath []any

// Fields may refer to each other in a circle that makes the path ever longer.
const longestPath = 16

// inputReads gives the parts of the input that these expressions depend on, through any lets, fields and loops.
func (m *Module) inputReads(nodes ...ast.Node) []InputPath {
	w := readWalk{module: m, seen: map[readVisit]bool{}, found: []InputPath{}}
	for _, node := range nodes {
		w.visit(node, nil)
	}
	return w.found
}

type readVisit struct {
	node ast.Node
	rest string
}

type readWalk struct {
	module *Module
	seen   map[readVisit]bool
	found  []InputPath
}

// visit follows the part of a node's value that rest leads to.
func (w *readWalk) visit(node ast.Node, rest InputPath) {
	key := readVisit{node: node}
	if len(rest) > 0 {
		key.rest = fmt.Sprintf("%q", rest)
	}
	if node == nil || w.seen[key] || len(rest) > longestPath {
		return
	}
	w.seen[key] = true
	switch node := node.(type) {
	case *ast.Ident:
		w.name(node, rest)
	case *ast.SelectorExpr:
		name, _, _ := ast.LabelName(node.Sel)
		w.visit(node.X, slices.Concat(InputPath{name}, rest))
	case *ast.IndexExpr:
		if step, fixed := stepOf(node.Index); fixed {
			w.visit(node.X, slices.Concat(InputPath{step}, rest))
		} else {
			w.visit(node.X, nil)
			w.visit(node.Index, nil)
		}
	case *ast.StructLit:
		w.fields(node, rest)
	case *ast.Field:
		if _, plain := node.Label.(*ast.Ident); !plain {
			w.visit(node.Label, nil)
		}
		w.visit(node.Value, nil)
	case *ast.ForClause:
		w.visit(node.Source, nil)
	case *ast.ParenExpr, *ast.UnaryExpr, *ast.BinaryExpr:
		w.children(node, rest)
	default:
		w.children(node, nil)
	}
}

func (w *readWalk) children(node ast.Node, rest InputPath) {
	ast.Walk(node, func(child ast.Node) bool {
		if child != node {
			w.visit(child, rest)
		}
		return child == node
	}, nil)
}

func (w *readWalk) name(ident *ast.Ident, rest InputPath) {
	if ident.Name == "out" && len(rest) > 0 && rest[0] == "input" {
		w.found = append(w.found, rest[1:])
		return
	}
	if ident.Name == "input" {
		w.found = append(w.found, append(InputPath{}, rest...))
		return
	}
	_, isLet := ident.Node.(*ast.LetClause)
	if loop, inLoop := ident.Scope.(*ast.ForClause); inLoop && !isLet {
		w.visit(loop, nil)
	} else if owner, inStruct := ident.Scope.(*ast.StructLit); inStruct && !isLet {
		w.visit(owner, slices.Concat(InputPath{ident.Name}, rest))
	} else {
		for _, target := range w.module.targets(ident) {
			w.visit(target, rest)
		}
	}
}

// fields counts the guards that a field stands under among what it depends on.
func (w *readWalk) fields(owner *ast.StructLit, rest InputPath) {
	var named []site
	if len(rest) > 0 {
		named = labelled(w.module.members([]site{{value: owner}}), fmt.Sprint(rest[0]))
	}
	if len(named) == 0 {
		w.children(owner, nil)
	}
	for _, member := range named {
		for _, guard := range member.guards {
			w.visit(guard, nil)
		}
		w.visit(member.value, rest[1:])
	}
}

func stepOf(index ast.Expr) (step any, fixed bool) {
	written, isLiteral := index.(*ast.BasicLit)
	if !isLiteral {
		return nil, false
	}
	if written.Kind == token.STRING {
		name, _, err := ast.LabelName(written)
		return name, err == nil
	}
	number, err := strconv.Atoi(written.Value)
	return number, err == nil
}

// conjuncts splits a condition at its `&&`, also where a let names a part of it.
func conjuncts(condition ast.Expr, depth int) []ast.Expr {
	switch node := condition.(type) {
	case *ast.ParenExpr:
		return conjuncts(node.X, depth)
	case *ast.BinaryExpr:
		if node.Op == token.LAND {
			return append(conjuncts(node.X, depth), conjuncts(node.Y, depth)...)
		}
	case *ast.Ident:
		if let, isLet := node.Node.(*ast.LetClause); isLet && depth > 0 {
			return conjuncts(let.Expr, depth-1)
		}
	}
	return []ast.Expr{condition}
}
