package template

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
)

var (
	callError     = regexp.MustCompile(`>: error calling (\w+): `)
	fieldError    = regexp.MustCompile(`>: (nil pointer evaluating|nil data; no entry|map has no entry)`)
	argumentError = regexp.MustCompile(`>: (invalid value|wrong type for value); expected `)
)

// causes gives the parts of the request that an action failed over. Others that it reads have no part in the failure.
func (q *inquiry) causes(action *mark, offset int, message string) []Path {
	if action.ambiguous {
		return nil
	}
	called := callError.FindStringSubmatch(message)
	for _, t := range action.terms {
		here := int(t.pos) == offset
		switch {
		case called != nil:
			if here && t.is(called[1]) {
				return q.causesOfCall(t, action)
			}
		case argumentError.MatchString(message):
			// Go places this error at whatever it evaluated last.
			if unfit := q.unfitArgument(t); unfit != nil {
				return q.reads(unfit)
			}
		case strings.Contains(message, ">: range can't iterate over"):
			return q.reads(action.value)
		case here && t.kind == fieldTerm:
			return q.reads(t)
		}
	}
	// An error in the fields after a parenthesis is placed inside it.
	for _, t := range action.terms {
		if called == nil && t.kind == fieldTerm && fieldError.MatchString(message) && q.isNil(t) {
			return q.reads(t)
		}
	}
	return nil
}

func (q *inquiry) causesOfCall(t *term, action *mark) []Path {
	place := q.place(t)
	switch {
	case t.is("fail") && action.guard != nil:
		// Of the ways into the arm, the first that is not known to be closed.
		for _, barred := range action.guard.conjuncts(true, nil) {
			if holds := q.holds(barred); holds == nil || !*holds {
				return q.reads(barred)
			}
		}
		return nil
	case t.is("fail") || len(t.args) == 0:
		return nil
	case t.is("div") || t.is("mod") || t.is("divf") || len(t.args) == 1:
		return q.reads(t.args[len(t.args)-1])
	case place.path != nil && !place.derived:
		return q.reads(t)
	}
	return q.reads(slices.DeleteFunc(slices.Clone(t.args), func(argument *term) bool { return !q.isNil(argument) })...)
}

func (q *inquiry) isNil(t *term) bool {
	if value, known := q.value(t); known {
		return value == nil
	}
	place := q.place(t)
	return place.path != nil && !place.derived && q.at(q.concrete(place.path)) == nil
}

// unfitArgument is the first argument of a call that its function cannot take.
func (q *inquiry) unfitArgument(t *term) *term {
	if t.kind != callTerm || q.engine.functions[t.text] == nil {
		return nil
	}
	signature := reflect.TypeOf(q.engine.functions[t.text])
	for i, argument := range t.args[:min(len(t.args), signature.NumIn())] {
		wanted := signature.In(i)
		if signature.IsVariadic() && i == signature.NumIn()-1 {
			wanted = wanted.Elem()
		}
		if argument.kind == literalTerm || wanted.Kind() == reflect.Interface {
			continue
		}
		value, _ := q.value(argument)
		if q.isNil(argument) || (value != nil && !reflect.TypeOf(value).AssignableTo(wanted)) {
			return argument
		}
	}
	return nil
}
