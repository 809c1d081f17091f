package cue

import (
	"strings"

	"cuelang.org/go/cue/ast"
)

// causes gives the parts of the input that a fault is about: what a failed selector or index looked for, what an
// incomplete field is made from, or what the guard before a deliberate error read.
func (m *Module) causes(fault Fault) []InputPath {
	notFound := strings.Contains(fault.Message, "undefined field") || strings.Contains(fault.Message, "out of range")
	for _, place := range fault.Ranges {
		var lookup, guarded ast.Node
		for _, node := range m.nodesAround(place) {
			switch node := node.(type) {
			case *ast.SelectorExpr, *ast.IndexExpr:
				if lookup == nil || lookup.Pos().Offset() != node.Pos().Offset() {
					lookup = node
				}
			case *ast.Comprehension:
				// With `||`, what the guard reads may not be what opened it.
				if guarded = node.Clauses[len(node.Clauses)-1]; strings.Contains(m.sources.text(guarded), "||") {
					guarded = nil
				}
			case *ast.BottomLit:
				return m.inputReads(guarded)
			case *ast.CallExpr:
				if callee, named := node.Fun.(*ast.Ident); named && callee.Name == "error" {
					return m.inputReads(guarded)
				}
			}
		}
		if notFound && lookup != nil {
			return m.inputReads(lookup)
		}
	}
	var values []ast.Node
	if strings.Contains(fault.Message, "incomplete value") || strings.Contains(fault.Message, "non-concrete") {
		for _, s := range m.deepestSites(fault.Path) {
			values = append(values, s.value)
		}
	}
	return m.inputReads(values...)
}

// nodesAround gives the nodes that hold a place, from the outermost in.
func (m *Module) nodesAround(place Range) (found []ast.Node) {
	for _, file := range m.instance.Files {
		if !strings.HasSuffix(file.Filename, "/"+place.File) {
			continue
		}
		for _, declaration := range file.Decls {
			ast.Walk(declaration, func(node ast.Node) bool {
				holds := node.Pos().Line() <= place.Line && place.Line <= node.End().Line() && m.sources.span(node).holds(place)
				if holds {
					found = append(found, node)
				}
				return holds
			}, nil)
		}
	}
	return found
}

func (r Range) holds(place Range) bool {
	begun := place.Line > r.Line || (place.Line == r.Line && place.Column >= r.Column)
	return begun && (place.Line < r.EndLine || (place.Line == r.EndLine && place.Column < r.EndColumn))
}
