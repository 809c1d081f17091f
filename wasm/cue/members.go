package cue

import (
	"strconv"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"
)

// members gives the fields and items that are written at these sites, following unification and references.
func (m *Module) members(sites []site) []site {
	w := memberWalk{module: m, seen: map[ast.Node]bool{}}
	for _, s := range sites {
		w.visit(s.value, s.guards)
	}
	return w.found
}

type memberWalk struct {
	module *Module
	seen   map[ast.Node]bool
	found  []site
}

var anyLabel = []string{"", ""}

func (w *memberWalk) visit(node ast.Node, guards []ast.Clause) {
	if node == nil || w.seen[node] {
		return
	}
	w.seen[node] = true
	switch node := node.(type) {
	case *ast.Field:
		label, pattern := labelOf(node.Label)
		w.found = append(w.found, site{label, pattern, node, node.Value, guards})
	case *ast.StructLit:
		for _, element := range node.Elts {
			w.visit(element, guards)
		}
	case *ast.ListLit:
		w.items(node, guards)
	case *ast.Comprehension:
		w.visit(node.Value, append(guards[:len(guards):len(guards)], node.Clauses...))
	case *ast.BinaryExpr:
		if node.Op == token.AND || node.Op == token.OR {
			w.visit(node.X, guards)
			w.visit(node.Y, guards)
		}
	case *ast.EmbedDecl:
		w.visit(node.Expr, guards)
	case *ast.Alias:
		w.visit(node.Expr, guards)
	case *ast.ParenExpr:
		w.visit(node.X, guards)
	case *ast.UnaryExpr:
		w.visit(node.X, guards)
	case *ast.CallExpr:
		if callee, ok := node.Fun.(*ast.Ident); ok && callee.Name == "close" && len(node.Args) == 1 {
			w.visit(node.Args[0], guards)
		}
	case *ast.Ident:
		for _, target := range w.module.targets(node) {
			w.visit(target, guards)
		}
	case *ast.SelectorExpr:
		owner := memberWalk{module: w.module, seen: w.seen}
		owner.visit(node.X, guards)
		name, _, _ := ast.LabelName(node.Sel)
		for _, member := range labelled(owner.found, name) {
			w.visit(member.value, member.guards)
		}
	}
}

func (w *memberWalk) items(list *ast.ListLit, guards []ast.Clause) {
	counted := true
	for i, item := range list.Elts {
		member := site{label: anyLabel, node: item, value: item, guards: guards}
		switch item := item.(type) {
		case *ast.Ellipsis:
			member.pattern, member.value = true, item.Type
		case *ast.Comprehension:
			counted = false
		}
		if counted && !member.pattern {
			member.label = []string{strconv.Itoa(i)}
		}
		w.found = append(w.found, member)
	}
}

// targets gives the expressions that an identifier stands for.
func (m *Module) targets(ident *ast.Ident) (found []ast.Node) {
	if let, ok := ident.Node.(*ast.LetClause); ok {
		return []ast.Node{let.Expr}
	}
	if _, topLevel := ident.Scope.(*ast.File); ident.Node != nil && !topLevel {
		return []ast.Node{ident.Node}
	}
	if m.topLevel == nil {
		m.topLevel = map[string][]ast.Node{}
		for _, file := range m.instance.Files {
			for _, declaration := range file.Decls {
				if field, ok := declaration.(*ast.Field); ok {
					name, _, _ := ast.LabelName(field.Label)
					m.topLevel[name] = append(m.topLevel[name], field.Value)
				}
			}
		}
	}
	return m.topLevel[ident.Name]
}

func labelOf(label ast.Node) (parts []string, pattern bool) {
	switch label := label.(type) {
	case *ast.Alias:
		return labelOf(label.Expr)
	case *ast.ListLit:
		return anyLabel, true
	case *ast.Ident:
		return []string{label.Name}, false
	case *ast.BasicLit:
		name, _, _ := ast.LabelName(label)
		return []string{name}, false
	case *ast.ParenExpr:
		if _, reference := label.X.(*ast.Ident); !reference {
			return labelOf(label.X)
		}
	case *ast.Interpolation:
		// The fixed pieces keep their delimiters, such as `"job-\(` and `)"`.
		for i := 0; i < len(label.Elts); i += 2 {
			piece := label.Elts[i].(*ast.BasicLit).Value[1:]
			parts = append(parts, strings.TrimSuffix(strings.TrimSuffix(piece, `"`), `\(`))
		}
		return parts, false
	}
	return anyLabel, false
}
