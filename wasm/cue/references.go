package cue

import (
	"slices"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"
)

// Reference is a chain of selectors as it is written, with any name that merely stands for another chain spelled out.
type Reference struct {
	Path  []string `json:"path"`
	Range Range    `json:"range"`
}

// Aliases may refer to each other in a circle.
const aliasDepth = 8

// References lists the chains of the root package that go through one of these fields and on.
func (m *Module) References(through []string) []Reference {
	found := []Reference{}
	for _, file := range m.instance.Files {
		ast.Walk(file, func(node ast.Node) bool {
			switch node.(type) {
			case *ast.SelectorExpr, *ast.IndexExpr:
				path := m.chain(node, aliasDepth)
				if len(path) > 0 && slices.ContainsFunc(path[:len(path)-1], func(s string) bool { return slices.Contains(through, s) }) {
					found = append(found, Reference{path, m.sources.span(node)})
				}
				return path == nil
			}
			return true
		}, nil)
	}
	return found
}

// chain is nil for anything but a name followed by fixed selectors.
func (m *Module) chain(node ast.Node, depth int) []string {
	extend := func(owner ast.Node, name string) []string {
		if path := m.chain(owner, depth); path != nil {
			return append(path, name)
		}
		return nil
	}
	switch node := node.(type) {
	case *ast.ParenExpr:
		return m.chain(node.X, depth)
	case *ast.SelectorExpr:
		name, _, _ := ast.LabelName(node.Sel)
		return extend(node.X, name)
	case *ast.IndexExpr:
		if index, ok := node.Index.(*ast.BasicLit); ok && index.Kind == token.STRING {
			name, _, _ := ast.LabelName(index)
			return extend(node.X, name)
		}
	case *ast.Ident:
		if targets := m.targets(node); len(targets) == 1 && depth > 0 {
			if path := m.chain(targets[0], depth-1); path != nil && path[0] != "_" {
				return path
			}
		}
		return []string{node.Name}
	}
	return nil
}

// eachName visits every identifier under a node, other than the labels of fields and selectors.
func eachName(node ast.Node, visit func(name string)) {
	ast.Walk(node, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			visit(node.Name)
		case *ast.SelectorExpr:
			eachName(node.X, visit)
			return false
		case *ast.Field:
			if _, plain := node.Label.(*ast.Ident); plain {
				eachName(node.Value, visit)
				return false
			}
		}
		return true
	}, nil)
}
