package template

import (
	"bytes"
	"slices"
	"strings"
	"text/template/parse"
)

const (
	nameAnnotation = "gotemplating.fn.crossplane.io/composition-resource-name"
	// maxDescents bounds the walk of named templates that call each other many times over.
	maxDescents = 500
)

// arm is one way through an if, with or range.
type arm struct {
	guard, body *mark
	isElse      bool
}

// nameSite is a place that names a composed resource, inside at least one arm.
type nameSite struct {
	// name is as the template writes it when it is not a constant.
	name   string
	offset int
	mark   *mark
	arms   []arm
}

type variable struct {
	name  string
	value reference
}

// outliner walks a program once, to find what each action reads and which guards stand before each resource name.
type outliner struct {
	program   *program
	variables []variable
	arms      []arm
	action    *mark
	open      []string
	descents  int
}

func outline(p *program) {
	(&outliner{program: p}).descend(rootName, wholeRequest)
}

func (o *outliner) descend(name string, dot reference) {
	defined := o.program.template.Lookup(name)
	if defined == nil || defined.Tree == nil || slices.Contains(o.open, name) || o.descents == maxDescents {
		return
	}
	o.descents++
	variables, action := o.variables, o.action
	o.open, o.variables = append(o.open, name), []variable{{"$", dot}}
	o.list(defined.Root, dot)
	o.open, o.variables, o.action = o.open[:len(o.open)-1], variables, action
}

func (o *outliner) list(list *parse.ListNode, dot reference) {
	for _, node := range list.Nodes {
		if o.action = o.program.byNode[node]; o.action == nil {
			continue
		}
		switch n := node.(type) {
		case *parse.TextNode:
			o.text(n)
		case *parse.ActionNode:
			o.pipeline(n.Pipe, dot)
		case *parse.TemplateNode:
			o.descend(n.Name, o.pipeline(n.Pipe, dot))
		default:
			o.branch(branchOf(node), dot)
		}
	}
}

func (o *outliner) branch(branch *parse.BranchNode, dot reference) {
	guard, declared := o.action, len(o.variables)
	inner := o.pipeline(branch.Pipe, dot)
	switch branch.NodeType {
	case parse.NodeRange:
		inner = inner.computed()
		for i := declared; i < len(o.variables); i++ {
			o.variables[i].value = inner
		}
	case parse.NodeIf:
		inner = dot
	}
	o.enter(arm{guard: guard}, branch.List, inner)
	if branch.ElseList != nil {
		o.enter(arm{guard: guard, isElse: true}, branch.ElseList, dot)
	}
	o.variables = o.variables[:declared]
}

func (o *outliner) enter(a arm, list *parse.ListNode, dot reference) {
	a.body = o.program.byNode[list]
	o.arms = append(o.arms, a)
	o.list(list, dot)
	o.arms = o.arms[:len(o.arms)-1]
}

func (o *outliner) pipeline(pipe *parse.PipeNode, dot reference) reference {
	var result reference
	if pipe == nil {
		return result
	}
	for i, command := range pipe.Cmds {
		function, isCall := command.Args[0].(*parse.IdentifierNode)
		if !isCall {
			result = o.value(command.Args[0], dot)
			continue
		}
		args := make([]reference, 0, len(command.Args))
		for _, argument := range command.Args[1:] {
			args = append(args, o.value(argument, dot))
		}
		if i > 0 {
			args = append(args, result)
		}
		o.call(function.Ident, args, pipe)
		result = o.read(resultOf(function.Ident, args))
	}
	for _, declared := range pipe.Decl {
		if assigned := o.lookUp(declared.Ident[0]); pipe.IsAssign && assigned != nil {
			*assigned = result.computed()
		} else {
			o.variables = append(o.variables, variable{declared.Ident[0], result})
		}
	}
	return result
}

func (o *outliner) value(node parse.Node, dot reference) reference {
	switch n := node.(type) {
	case *parse.StringNode:
		return reference{constant: n.Text}
	case *parse.NumberNode:
		return reference{constant: n.Int64}
	case *parse.DotNode:
		return o.read(dot)
	case *parse.FieldNode:
		return o.read(dot.fields(n.Ident))
	case *parse.ChainNode:
		return o.read(o.value(n.Node, dot).fields(n.Field))
	case *parse.PipeNode:
		return o.pipeline(n, dot)
	case *parse.VariableNode:
		if known := o.lookUp(n.Ident[0]); known != nil {
			return o.read(known.fields(n.Ident[1:]))
		}
	}
	return reference{}
}

func (o *outliner) lookUp(name string) *reference {
	for i, known := range slices.Backward(o.variables) {
		if known.name == name {
			return &o.variables[i].value
		}
	}
	return nil
}

func (o *outliner) read(r reference) reference {
	if name, _ := r.composed(); name != "" || requirementFields[r.key(0)] != "" {
		o.action.references = append(o.action.references, r)
	}
	return r
}

func (o *outliner) call(function string, args []reference, pipe *parse.PipeNode) {
	if len(args) == 0 {
		return
	}
	name, isConstant := args[0].constant.(string)
	switch {
	case function == "include" && isConstant && len(args) == 2:
		o.descend(name, args[1])
	case function == "setResourceNameAnnotation" && len(o.arms) > 0:
		if !isConstant {
			written, _ := o.program.written(int(pipe.Pos))
			name = strings.Trim(strings.Replace(written, function, "", 1), " |")
		}
		o.name(name, int(pipe.Pos))
	}
}

// text finds the name annotation where it is written out, and takes the rest of its line for the name.
func (o *outliner) text(node *parse.TextNode) {
	for searched := 0; len(o.arms) > 0; {
		found := bytes.Index(node.Text[searched:], []byte(nameAnnotation))
		if found < 0 {
			return
		}
		searched += found + len(nameAnnotation)
		line, _, _ := strings.Cut(o.program.source.Text[int(node.Pos)+searched:], "\n")
		name, isKey := strings.CutPrefix(strings.TrimLeft(line, `"' `), ":")
		name, _, _ = strings.Cut(name, " #")
		if !strings.Contains(name, o.program.source.Left) {
			name, _, _ = strings.Cut(strings.ReplaceAll(name, "}", ","), ",")
		}
		if name = strings.Trim(name, "\"' \t\r"); isKey && name != "" {
			o.name(name, int(node.Pos)+searched)
		}
	}
}

func (o *outliner) name(name string, offset int) {
	o.program.names = append(o.program.names, nameSite{name, offset, o.action, slices.Clone(o.arms)})
}
