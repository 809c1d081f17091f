package template

import (
	"fmt"
	"text/template"
	"text/template/parse"
)

// rootName is what upstream calls the joined text, and so what every error calls it.
const rootName = "manifests"

// mark is a place in the template that execution can be seen to reach: a piece of text, an action or a branch's arm.
type mark struct {
	id     int
	offset int
	line   int
	// pipe is the action's pipeline, if it is an action.
	pipe *parse.PipeNode
	// terms are what the pipeline reads and calls, in the order of evaluation, and value is its result.
	terms []*term
	value *term
	// guard is the condition of the innermost arm that holds it.
	guard *term
	// ambiguous says that it is in a named template which is given different values.
	ambiguous bool
}

// program is a parsed template whose execution can be followed.
//
// text/template has no hooks, but it hands each text node's own bytes to the writer. So the address of those bytes
// tells which node is being written, and an empty text node in front of an action tells that the action is next.
type program struct {
	template  *template.Template
	source    sourceText
	byAddress map[*byte]*mark
	byNode    map[parse.Node]*mark
	names     []nameSite
	// changed has the variables that a function changes in place, but for those that are given its result. It is nil if
	// no such function is called.
	changed map[string]bool
	terms   map[*term]*template.Template
}

func compile(source Source, functions template.FuncMap) (*program, error) {
	parsed, err := template.New(rootName).Delims(source.Left, source.Right).Funcs(functions).Parse(source.Text)
	if err != nil {
		return nil, err
	}
	p := &program{
		template:  parsed,
		source:    newSourceText(source),
		byAddress: map[*byte]*mark{},
		byNode:    map[parse.Node]*mark{},
		terms:     map[*term]*template.Template{},
	}
	for _, defined := range parsed.Templates() {
		p.instrument(defined.Root)
	}
	p.changed = p.changedVariables()
	outline(p)
	return p, nil
}

func (p *program) instrument(list *parse.ListNode) {
	if list == nil {
		return
	}
	nodes := make([]parse.Node, 0, 2*len(list.Nodes)+1)
	nodes = append(nodes, p.marker(list, nil))
	for _, node := range list.Nodes {
		switch n := node.(type) {
		case *parse.TextNode:
			p.register(n, n.Text, nil)
		case *parse.ActionNode:
			nodes = append(nodes, p.marker(n, n.Pipe))
		case *parse.TemplateNode:
			nodes = append(nodes, p.marker(n, n.Pipe))
		default:
			if branch := branchOf(node); branch != nil {
				nodes = append(nodes, p.marker(node, branch.Pipe))
				p.instrument(branch.List)
				p.instrument(branch.ElseList)
			}
		}
		nodes = append(nodes, node)
	}
	list.Nodes = nodes
}

func (p *program) marker(node parse.Node, pipe *parse.PipeNode) parse.Node {
	empty := make([]byte, 0, 1)
	p.register(node, empty, pipe)
	return &parse.TextNode{NodeType: parse.NodeText, Pos: node.Position(), Text: empty}
}

func (p *program) register(node parse.Node, text []byte, pipe *parse.PipeNode) {
	offset := int(node.Position())
	m := &mark{id: len(p.byNode), offset: offset, line: p.source.line(offset), pipe: pipe}
	p.byNode[node], p.byAddress[addressOf(text)] = m, m
}

func addressOf(text []byte) *byte {
	if cap(text) == 0 {
		return nil
	}
	return &text[:1][0]
}

func branchOf(node parse.Node) *parse.BranchNode {
	switch n := node.(type) {
	case *parse.IfNode:
		return &n.BranchNode
	case *parse.WithNode:
		return &n.BranchNode
	case *parse.RangeNode:
		return &n.BranchNode
	}
	return nil
}

// written is a pipeline as the user wrote it, and its place.
func (p *program) written(start int) (string, Span) {
	end := p.source.pipelineEnd(start)
	return p.source.Text[start:end], p.source.span(start, end)
}

// setOptions replaces the options of the last execution. text/template panics on one that it does not know.
func (p *program) setOptions(options []string) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	p.template.Option("missingkey=default").Option(options...)
	return nil
}
