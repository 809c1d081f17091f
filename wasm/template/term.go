package template

import (
	"slices"
	"strings"
	"text/template/parse"
)

// term is a value as the template computes it from the request, with variables and the dot replaced by what they hold.
type term struct {
	kind termKind
	// text is a literal as it is written, or the name of a function.
	text   string
	fields []string
	// args are a call's arguments, of which a piped one is the last. Any other term is made from them.
	args []*term
	// pos is where Go reports an error in it.
	pos parse.Pos
	// members are the keys that have been looked for in it.
	members map[string]member
	reference
}

type termKind int

const (
	// unknown values may depend on anything.
	unknownTerm termKind = iota
	requestTerm
	literalTerm
	fieldTerm
	callTerm
	// itemTerm and keyTerm are the variables of a range over args[0].
	itemTerm
	keyTerm
	// choiceTerm is a variable that was given args[1] if args[0] held, and otherwise kept args[2].
	choiceTerm
)

var (
	requestRoot = &term{kind: requestTerm, reference: wholeRequest}
	unknown     = &term{}
)

func literal(text string, constant any) *term {
	return &term{kind: literalTerm, text: text, reference: reference{constant: constant}}
}

func call(function string, pos parse.Pos, args ...*term) *term {
	references := make([]reference, len(args))
	for i, argument := range args {
		references[i] = argument.reference
	}
	return &term{kind: callTerm, text: function, args: args, pos: pos, reference: resultOf(function, references)}
}

func (t *term) is(function string) bool {
	return t.kind == callTerm && t.text == function
}

func (t *term) field(names []string, pos parse.Pos) *term {
	if len(names) == 0 {
		return t
	}
	if found := t.member(names[0]); found.value != nil {
		return found.value.field(names[1:], pos)
	} else if found.known {
		// It may have been put there through another name for the same dict.
		return unknown
	}
	return &term{kind: fieldTerm, fields: names, args: []*term{t}, pos: pos, reference: t.reference.fields(names)}
}

func (t *term) derive(kind termKind, args ...*term) *term {
	return &term{kind: kind, args: args, reference: t.computed()}
}

const (
	mostConjuncts = 32
	longestSource = 4000
)

// conjuncts gives the conditions that must all hold for the term to be true, or with negated, false.
func (t *term) conjuncts(negated bool, found []*term) []*term {
	switch {
	case len(found) >= mostConjuncts:
		return found
	case t.is("not") && len(t.args) == 1:
		return t.args[0].conjuncts(!negated, found)
	case t.is("and") && !negated, t.is("or") && negated:
		for _, argument := range t.args {
			found = argument.conjuncts(negated, found)
		}
		return found
	case negated:
		return append(found, call("not", t.pos, t))
	}
	return append(found, t)
}

// write spells the term as an operand over `$.Request`. It fails for one that cannot safely be computed again.
func (t *term) write(out *strings.Builder) bool {
	parts := func(parts ...any) bool {
		for _, part := range parts {
			if text, isText := part.(string); isText {
				out.WriteString(text)
			} else if out.Len() > longestSource || !part.(*term).write(out) {
				return false
			}
		}
		return true
	}
	switch t.kind {
	case requestTerm:
		return parts("$.Request")
	case literalTerm:
		return parts(t.text)
	case fieldTerm:
		return parts("(", t.args[0], ").", strings.Join(t.fields, "."))
	case choiceTerm:
		return parts("(first (or (and ", t.args[0], " (list ", t.args[1], ")) (list ", t.args[2], ")))")
	case callTerm:
		ok := t.text != "include" && !slices.Contains(mutators, t.text) && parts("(", t.text)
		for _, argument := range t.args {
			ok = ok && parts(" ", argument)
		}
		return ok && parts(")")
	}
	return false
}
