package cue

import (
	"slices"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/literal"
)

// Declaration is a field as it is written, whether or not it is ever evaluated.
type Declaration struct {
	// Label is the name, or for a computed name the fixed text around each computed part.
	Label  []string `json:"label"`
	Range  Range    `json:"range"`
	Guards []Guard  `json:"guards"`
}

// Guard is an `if` or `for` clause that a declaration stands under.
type Guard struct {
	Keyword string `json:"keyword"`
	// Text and Range are those of the condition, or of what is looped over.
	Text  string `json:"text"`
	Range Range  `json:"range"`
	Parts []Part `json:"parts"`
}

// Part is one operand of a condition's `&&`, or else the whole of what a guard tests.
type Part struct {
	Text  string      `json:"text"`
	Reads []InputPath `json:"reads"`
}

// Leaf is a field that is written with a value of its own.
type Leaf struct {
	Path  []string    `json:"path"`
	Range Range       `json:"range"`
	Reads []InputPath `json:"reads"`
}

// site is a place in the root package that contributes to a value.
type site struct {
	label []string
	// pattern marks a constraint such as `[string]:`, which declares no field.
	pattern bool
	node    ast.Node
	value   ast.Node
	guards  []ast.Clause
}

// Declarations lists the fields that are written for the struct at a path.
func (m *Module) Declarations(path []string) []Declaration {
	found := []Declaration{}
	sites := m.roots()
	for _, name := range path {
		sites = labelled(m.members(sites), name)
	}
	for _, member := range m.members(sites) {
		if !member.pattern {
			found = append(found, Declaration{member.label, m.sources.span(member.node), m.describe(member.guards)})
		}
	}
	return found
}

// Leaves lists the fields of the struct at a path and of its structs, with those that a pattern gives it.
func (m *Module) Leaves(path []string) []Leaf {
	sites := m.roots()
	for _, name := range path {
		members := m.members(sites)
		patterns := slices.DeleteFunc(slices.Clone(members), func(s site) bool { return !s.pattern })
		if sites = labelled(members, name); len(sites) == 0 {
			sites = computed(members, name)
		}
		sites = append(sites, patterns...)
	}
	found := []Leaf{}
	add := func(s site, path ...string) {
		if _, isType := s.value.(*ast.Ident); len(s.label) == 1 && !(isType && m.sources.text(s.value) == "string") {
			found = append(found, Leaf{path, m.sources.span(s.node), m.inputReads(s.value)})
		}
	}
	for _, member := range m.members(sites) {
		add(member, member.label[0])
		for _, inner := range m.members([]site{member}) {
			add(inner, member.label[0], inner.label[0])
		}
	}
	return found
}

func (m *Module) describe(clauses []ast.Clause) []Guard {
	guards := []Guard{}
	for _, clause := range clauses {
		switch clause := clause.(type) {
		case *ast.IfClause:
			guards = append(guards, m.guard("if", clause.Condition, conjuncts(clause.Condition, conjunctDepth)...))
		case *ast.ForClause:
			guards = append(guards, m.guard("for", clause.Source, clause.Source))
		}
	}
	return guards
}

// conjunctDepth bounds the lets that are opened, each of which may double the parts.
const conjunctDepth = 4

func (m *Module) guard(keyword string, tested ast.Expr, parts ...ast.Expr) Guard {
	guard := Guard{Keyword: keyword, Text: m.sources.text(tested), Range: m.sources.span(tested)}
	for _, part := range parts {
		guard.Parts = append(guard.Parts, Part{m.sources.text(part), m.inputReads(part)})
	}
	return guard
}

// declared gives the places of deepestSites.
func (m *Module) declared(path []string) []Range {
	ranges := []Range{}
	for _, s := range m.deepestSites(path) {
		ranges = append(ranges, m.sources.span(s.node))
	}
	return ranges
}

// deepestSites follows an error's path through the source as far as it can.
func (m *Module) deepestSites(path []string) (deepest []site) {
	sites := m.roots()
	for _, name := range path {
		if unquoted, err := literal.Unquote(name); err == nil {
			name = unquoted
		}
		members := m.members(sites)
		if sites = labelled(members, name); len(sites) == 0 {
			sites = computed(members, name)
		}
		if len(sites) == 0 {
			break
		}
		deepest = sites
	}
	return deepest
}

func (m *Module) roots() []site {
	var sites []site
	for _, file := range m.instance.Files {
		sites = append(sites, site{value: &ast.StructLit{Elts: file.Decls}})
	}
	return sites
}

func labelled(members []site, name string) (found []site) {
	for _, member := range members {
		if len(member.label) == 1 && member.label[0] == name {
			found = append(found, member)
		}
	}
	return found
}

// computed gives the members whose computed label could spell the name, or else the patterns.
func computed(members []site, name string) (found []site) {
	var patterns []site
	for _, member := range members {
		label := member.label
		if member.pattern {
			patterns = append(patterns, member)
		} else if len(label) > 1 && strings.HasPrefix(name, label[0]) && strings.HasSuffix(name, label[len(label)-1]) {
			found = append(found, member)
		}
	}
	if found == nil {
		return patterns
	}
	return found
}
