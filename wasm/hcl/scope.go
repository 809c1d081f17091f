package hcl

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

type scope struct {
	parent  *scope
	context *hcl.EvalContext
	locals  map[string]*local
	// over is the collection that this scope's `each` is an element of.
	over *local
}

// local keeps how its value came about, so that an unknown one can be traced to its cause.
type local struct {
	expr     hclsyntax.Expression
	scope    *scope
	value    cty.Value
	problems hcl.Diagnostics
	checked  bool
	known    bool
}

func (l *local) whollyKnown() bool {
	if !l.checked {
		l.checked, l.known = true, l.value.IsWhollyKnown()
	}
	return l.known
}

type binding struct {
	Name       string
	Expression handle
	// Show asks for the value.
	Show bool
}

func (s *scope) child(variables map[string]cty.Value) *scope {
	context := s.context.NewChild()
	context.Variables = variables
	return &scope{parent: s, context: context}
}

// local finds the local that a name stands for. It is nil for any other variable.
func (s *scope) local(name string) *local {
	for ; s != nil; s = s.parent {
		if _, ok := s.context.Variables[name]; ok {
			return s.locals[name]
		}
	}
	return nil
}

func (s *scope) loop() *local {
	for ; s != nil; s = s.parent {
		if s.over != nil {
			return s.over
		}
	}
	return nil
}

// bind evaluates locals in the order given. One that fails is unknown, in whole or in part.
func (e *engine) bind(parent *scope, bindings []binding) *scope {
	if len(bindings) == 0 {
		return parent
	}
	s := parent.child(make(map[string]cty.Value, len(bindings)))
	s.locals = make(map[string]*local, len(bindings))
	for _, b := range bindings {
		l := &local{expr: e.expression(b.Expression), scope: s}
		l.value, l.problems = l.expr.Value(s.context)
		s.locals[b.Name], s.context.Variables[b.Name] = l, l.value
	}
	return s
}

// selfField is a text, the value at a path under `req`, or neither.
type selfField struct {
	Name string
	Text *string
	Path []string
}

// withSelf adds fields to `self`. A field with no value is cty.NilVal, as upstream's is: a null without a type.
func (s *scope) withSelf(added []selfField) *scope {
	if len(added) == 0 {
		return s
	}
	fields := map[string]cty.Value{}
	if self, exists := variable(s.context, "self"); exists {
		// As upstream, this panics on a local named `self` that has no fields.
		fields = self.AsValueMap()
	}
	for _, field := range added {
		value := cty.NilVal
		if field.Text != nil {
			value = cty.StringVal(*field.Text)
		} else if field.Path != nil {
			value, _ = variable(s.context, "req")
			for _, key := range field.Path {
				value = value.GetAttr(key)
			}
		}
		fields[field.Name] = value
	}
	return s.child(map[string]cty.Value{"self": cty.ObjectVal(fields)})
}

func (e *engine) keep(s *scope) int {
	e.scopes = append(e.scopes, s)
	return len(e.scopes) - 1
}
