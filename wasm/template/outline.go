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
	guard, body    *mark
	isElse, isLoop bool
	// tested is the guard's value, as it is where the arm was found.
	tested *term
}

// condition is true when the arm is entered.
func (a arm) condition() *term {
	if a.isElse {
		return call("not", a.tested.pos, a.tested)
	}
	return a.tested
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
	value *term
	// depth is how many arms were open at its declaration.
	depth int
}

// outliner walks a program once, to find what each action reads and which guards stand before each resource name.
type outliner struct {
	program   *program
	variables []variable
	arms      []arm
	action    *mark
	open      []string
	descents  int
	// dots has what each named template was first given.
	dots      map[string]*term
	ambiguous bool
}

func outline(p *program) {
	(&outliner{program: p, dots: map[string]*term{}}).descend(rootName, requestRoot)
}

func (o *outliner) descend(name string, dot *term) {
	defined := o.program.template.Lookup(name)
	if defined == nil || defined.Tree == nil || slices.Contains(o.open, name) || o.descents == maxDescents {
		return
	}
	o.descents++
	if o.dots[name] == nil {
		o.dots[name] = dot
	}
	variables, action, ambiguous := o.variables, o.action, o.ambiguous
	o.open, o.variables, o.ambiguous = append(o.open, name), []variable{{"$", dot, len(o.arms)}}, o.dots[name] != dot
	o.list(defined.Root, dot)
	o.open, o.variables, o.action, o.ambiguous = o.open[:len(o.open)-1], variables, action, ambiguous
}

func (o *outliner) list(list *parse.ListNode, dot *term) {
	for _, node := range list.Nodes {
		action := o.program.byNode[node]
		if action == nil {
			continue
		}
		o.action, action.ambiguous = action, action.ambiguous || o.ambiguous
		if len(o.arms) > 0 {
			action.guard = o.arms[len(o.arms)-1].condition()
		}
		switch n := node.(type) {
		case *parse.TextNode:
			o.text(n)
		case *parse.ActionNode:
			action.value = o.pipeline(n.Pipe, dot)
		case *parse.TemplateNode:
			o.descend(n.Name, o.pipeline(n.Pipe, dot))
		default:
			o.branch(branchOf(node), dot)
		}
	}
}

func (o *outliner) branch(branch *parse.BranchNode, dot *term) {
	guard, declared := o.action, len(o.variables)
	guard.value = o.pipeline(branch.Pipe, dot)
	tested, inner := guard.value, guard.value
	switch branch.NodeType {
	case parse.NodeRange:
		inner = tested.derive(itemTerm, tested)
		for i := declared; i < len(o.variables); i++ {
			o.variables[i].value = inner
		}
		if len(o.variables) == declared+2 {
			o.variables[declared].value = tested.derive(keyTerm, tested)
		}
	case parse.NodeIf:
		inner = dot
	}
	o.enter(arm{guard: guard, tested: tested, isLoop: branch.NodeType == parse.NodeRange}, branch.List, inner)
	if branch.ElseList != nil {
		o.enter(arm{guard: guard, tested: tested, isElse: true}, branch.ElseList, dot)
	}
	o.variables = o.variables[:declared]
}

func (o *outliner) enter(a arm, list *parse.ListNode, dot *term) {
	a.body = o.program.byNode[list]
	declared := len(o.variables)
	o.arms = append(o.arms, a)
	o.list(list, dot)
	o.arms, o.variables = o.arms[:len(o.arms)-1], o.variables[:declared]
}

func (o *outliner) pipeline(pipe *parse.PipeNode, dot *term) *term {
	result := unknown
	if pipe == nil {
		return result
	}
	for i, command := range pipe.Cmds {
		function, isCall := command.Args[0].(*parse.IdentifierNode)
		if !isCall {
			if result = o.value(command.Args[0], dot); i > 0 || len(command.Args) > 1 {
				result = result.derive(unknownTerm, result) // It is a method.
			}
			continue
		}
		args := make([]*term, 0, len(command.Args))
		for _, argument := range command.Args[1:] {
			args = append(args, o.value(argument, dot))
		}
		if i > 0 {
			args = append(args, result)
		}
		o.call(function.Ident, args, pipe)
		result = o.read(call(function.Ident, command.Pos, args...))
		if (result.is("get") || result.is("index")) && len(args) == 2 {
			if key, isConstant := args[1].constant.(string); isConstant && args[0].member(key).value != nil {
				result = args[0].member(key).value
			}
		} else if result.is("set") && len(command.Args) > 1 {
			if target, isVariable := command.Args[1].(*parse.VariableNode); isVariable && len(target.Ident) == 1 && !assigns(pipe, target) {
				o.assign(target.Ident[0], result, true)
			}
		}
	}
	for _, declared := range pipe.Decl {
		o.assign(declared.Ident[0], result, pipe.IsAssign)
	}
	return result
}

func (o *outliner) assign(name string, value *term, exists bool) {
	if o.program.changed[name] && value.path == nil {
		value = value.derive(unknownTerm, value)
	}
	known := o.lookUp(name)
	if !exists || known == nil {
		o.variables = append(o.variables, variable{name, value, len(o.arms)})
		return
	}
	if known.depth >= len(o.arms) {
		known.value = value
		return
	}
	var conditions []*term
	for _, a := range o.arms[known.depth:] {
		if a.isLoop {
			conditions = append(conditions, a.tested.derive(keyTerm, a.tested))
		} else {
			conditions = append(conditions, a.condition())
		}
	}
	known.value = value.derive(choiceTerm, call("and", 0, conditions...), value, known.value)
}

func (o *outliner) value(node parse.Node, dot *term) *term {
	switch n := node.(type) {
	case *parse.StringNode:
		return literal(n.Quoted, n.Text)
	case *parse.NumberNode:
		if n.IsInt {
			return literal(n.Text, n.Int64)
		}
		return literal(n.Text, nil)
	case *parse.BoolNode, *parse.NilNode:
		return literal(n.String(), nil)
	case *parse.IdentifierNode:
		return call(n.Ident, n.Pos)
	case *parse.DotNode:
		return o.read(dot)
	case *parse.FieldNode:
		return o.read(dot.field(n.Ident, n.Pos))
	case *parse.ChainNode:
		return o.read(o.value(n.Node, dot).field(n.Field, n.Pos))
	case *parse.PipeNode:
		return o.pipeline(n, dot)
	case *parse.VariableNode:
		if known := o.lookUp(n.Ident[0]); known != nil {
			return o.read(known.value.field(n.Ident[1:], n.Pos))
		}
	}
	return unknown
}

func (o *outliner) lookUp(name string) *variable {
	for i := len(o.variables) - 1; i >= 0; i-- {
		if o.variables[i].name == name {
			return &o.variables[i]
		}
	}
	return nil
}

func (o *outliner) read(t *term) *term {
	o.action.terms = append(o.action.terms, t)
	return t
}

func (o *outliner) call(function string, args []*term, pipe *parse.PipeNode) {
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
