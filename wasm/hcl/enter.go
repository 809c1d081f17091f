package hcl

import (
	"encoding/json"
	"fmt"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// shownBytes bounds the copy of a local that is made only to be looked at.
const shownBytes = 64 << 10

// entry is all the work of one block: open a scope, and evaluate expressions in it.
type entry struct {
	Parent int
	Self   []selfField
	Locals []binding
	// Guard must be true for what follows to be evaluated.
	Guard       *handle
	Expressions []handle
	// Audit asks what each variable of an incomplete expression holds.
	Audit bool
	// Trace asks what each expression reads.
	Trace bool
	Loop  *loop
}

// loop opens a scope with `each` for every element of Over, and evaluates Name in it.
type loop struct {
	Over handle
	Name handle
}

type entered struct {
	Scope    int       `json:"scope"`
	Locals   []shown   `json:"locals,omitempty"`
	Guard    *outcome  `json:"guard,omitempty"`
	Outcomes []outcome `json:"outcomes,omitempty"`
	// Conjuncts are those of a guard that is false.
	Conjuncts []conjunct `json:"conjuncts,omitempty"`
	// LoopReads is what the loop's collection is made from.
	LoopReads []path `json:"loopReads,omitempty"`
	// Over is set only when it cannot be iterated.
	Over    *outcome `json:"over,omitempty"`
	Members []member `json:"members,omitempty"`
	// Panic is set, and nothing else, when the library panicked on the user's code.
	Panic string `json:"panic,omitempty"`
}

type shown struct {
	Value       json.RawMessage `json:"value,omitempty"`
	Diagnostics []diagnostic    `json:"diagnostics,omitempty"`
}

type member struct {
	Scope int     `json:"scope"`
	Name  outcome `json:"name"`
}

type outcome struct {
	// Value is absent when it is unknown, or holds an infinity.
	Value       json.RawMessage `json:"value,omitempty"`
	Unknown     bool            `json:"unknown,omitempty"`
	Type        string          `json:"type"`
	Diagnostics []diagnostic    `json:"diagnostics,omitempty"`
	// PrintedType is what %s makes of the type of a guard that is no bool.
	PrintedType string    `json:"printedType,omitempty"`
	Missing     []missing `json:"missing,omitempty"`
	Audit       *audit    `json:"audit,omitempty"`
	Reads       []path    `json:"reads,omitempty"`
}

func (o outcome) incomplete() bool {
	return o.Unknown || len(o.Diagnostics) > 0
}

func (e *engine) enter(in entry) (out entered, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			out = entered{Panic: fmt.Sprint(cause)}
		}
	}()
	s := e.bind(e.scopes[in.Parent].withSelf(in.Self), in.Locals)
	out.Scope = e.keep(s)
	for _, b := range in.Locals {
		out.Locals = append(out.Locals, e.show(s.locals[b.Name], b.Show))
	}
	if in.Guard != nil {
		guard, value := e.evaluate(e.expression(*in.Guard), s)
		out.Guard = &guard
		if value.Type() != cty.Bool {
			guard.PrintedType = fmt.Sprintf("%s", any(value.Type()))
		}
		if !guard.incomplete() && string(guard.Value) == "false" {
			out.Conjuncts = e.conjuncts(e.expression(*in.Guard), s, nil)
		}
		if guard.incomplete() || string(guard.Value) != "true" {
			return out, nil
		}
	}
	for _, h := range in.Expressions {
		result, _ := e.evaluate(e.expression(h), s)
		if in.Audit && result.incomplete() {
			result.Audit = e.audit(e.expression(h), s)
		}
		if in.Trace {
			result.Reads = e.reads(e.expression(h), s)
		}
		out.Outcomes = append(out.Outcomes, result)
	}
	if in.Loop != nil {
		out.Over, out.Members = e.iterate(*in.Loop, s)
		out.LoopReads = e.reads(e.expression(in.Loop.Over), s)
	}
	return out, nil
}

func (e *engine) show(l *local, withValue bool) shown {
	out := shown{Diagnostics: e.report(l.problems)}
	if !withValue {
		return out
	}
	w := encoder{limit: shownBytes}
	w.value(l.value)
	switch {
	case w.unknown:
	case w.tooLong():
		out.Value = json.RawMessage(`"(too large to show)"`)
	case w.infinite:
		out.Value = json.RawMessage(`"(holds an infinite number)"`)
	default:
		out.Value = w.text
	}
	return out
}

func (e *engine) evaluate(expr hclsyntax.Expression, s *scope) (outcome, cty.Value) {
	value, problems := expr.Value(s.context)
	result := e.describe(value, problems)
	if result.incomplete() {
		result.Missing = e.findMissing(expr, s, problems)
	}
	return result, value
}

func (e *engine) describe(value cty.Value, problems hcl.Diagnostics) outcome {
	w := encoder{text: make([]byte, 0, 512)}
	w.value(value)
	result := outcome{Unknown: w.unknown, Type: "dynamic", Diagnostics: e.report(problems)}
	if !w.unknown && !w.infinite {
		result.Value = w.text
	}
	if value.Type() != cty.NilType {
		result.Type = value.Type().FriendlyName()
	}
	return result
}

func (e *engine) iterate(l loop, s *scope) (*outcome, []member) {
	expr := e.expression(l.Over)
	over, problems := expr.Value(s.context)
	if len(problems) > 0 || over.IsNull() || !over.IsWhollyKnown() || !over.CanIterateElements() {
		result := e.describe(over, problems)
		result.Missing = e.findMissing(expr, s, problems)
		return &result, nil
	}
	var members []member
	source := &local{expr: expr, scope: s}
	for key, value := range over.Elements() {
		each := cty.ObjectVal(map[string]cty.Value{"key": key, "value": value})
		inner := s.child(map[string]cty.Value{"each": each})
		inner.over = source
		name, _ := e.evaluate(e.expression(l.Name), inner)
		members = append(members, member{Scope: e.keep(inner), Name: name})
	}
	return nil, members
}
