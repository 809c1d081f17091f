package template

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/template"
)

// Path leads from the top of the request to a value, by keys (string) and indexes (int64). An empty one says that the
// value may depend on anything.
type Path []any

// anyItem stands in a path for whichever item a range was at.
type anyItem struct{}

// inquiry answers questions about terms once an execution has ended.
type inquiry struct {
	engine  *Engine
	run     *execution
	request map[string]any
	values  map[*term]*evaluated
	places  map[*term]reference
}

// evaluated is the data of a term's own template, and takes its value.
type evaluated struct {
	Request map[string]any
	value   any
	known   bool
}

// Keep is called by the template.
func (v *evaluated) Keep(value any) string {
	v.value, v.known = value, true
	return ""
}

func (e *Engine) inquire(run *execution, request map[string]any) *inquiry {
	return &inquiry{e, run, request, map[*term]*evaluated{}, map[*term]reference{}}
}

// value computes a term again with the real functions. It is not known in a loop, or if it fails or is not repeatable.
func (q *inquiry) value(t *term) (value any, known bool) {
	if t.constant != nil {
		return t.constant, true
	}
	if q.values[t] == nil {
		q.values[t] = &evaluated{Request: q.request}
		if compiled := q.run.program.templateOf(t); compiled != nil {
			aside := newExecution(q.run.program, "")
			aside.output = &recorder{action: &mark{}}
			q.engine.running = aside
			err := compiled.Execute(io.Discard, q.values[t])
			q.engine.running = nil
			q.values[t].known = err == nil && len(aside.calls) == 0
		}
	}
	return q.values[t].value, q.values[t].known
}

func (p *program) templateOf(t *term) *template.Template {
	compiled, tried := p.terms[t]
	if source := new(strings.Builder); !tried && t.write(source) {
		name := fmt.Sprint("\x00", len(p.terms))
		compiled, _ = p.template.New(name).Delims("{{", "}}").Parse("{{ .Keep " + source.String() + " }}")
	}
	p.terms[t] = compiled
	return compiled
}

func (q *inquiry) holds(t *term) *bool {
	value, known := q.value(t)
	truth, meaningful := template.IsTrue(value)
	if !known || !meaningful {
		return nil
	}
	return &truth
}

// place is the term's reference, made more exact by computing the keys that are not literal.
func (q *inquiry) place(t *term) reference {
	if found, known := q.places[t]; known {
		return found
	}
	found := t.reference
	switch t.kind {
	case fieldTerm:
		found = q.place(t.args[0]).fields(t.fields)
	case itemTerm:
		found = q.place(t.args[0]).at(anyItem{})
	case choiceTerm:
		found = either(q.place(t.args[1]), q.place(t.args[2]))
	case callTerm:
		found = q.placeOfCall(t)
	}
	q.places[t] = found
	return found
}

// either is the place of one of two values, if the other is no part of the request.
func either(a, b reference) reference {
	if (a.path == nil) == (b.path == nil) {
		return reference{}
	}
	if a.path == nil {
		return b
	}
	return a
}

func (q *inquiry) placeOfCall(t *term) reference {
	if t.is("default") && len(t.args) == 2 {
		return either(q.place(t.args[0]), q.place(t.args[1]))
	}
	if !slices.Contains(accessors, t.text) || len(t.args) == 0 {
		return reference{}
	}
	args := make([]reference, len(t.args))
	for i, argument := range t.args {
		args[i] = q.place(argument)
		isKey := i > 0
		if t.is("dig") || t.is("getResourceCondition") {
			isKey = i < len(t.args)-1
		}
		if isKey {
			args[i] = reference{constant: q.key(argument)}
		}
	}
	key := args[len(args)-1].constant
	switch {
	case t.is("getExtraResourcesFromContext"):
		return args[0].at("context", extraResourcesContextKey, key, "items")
	case t.is("getExtraResources") && q.request["requiredResources"] == nil:
		return args[0].at("extraResources", key, "items")
	case t.is("getExtraResources"):
		return args[0].at("requiredResources", key, "items")
	}
	return resultOf(t.text, args)
}

func (q *inquiry) key(t *term) any {
	switch value, _ := q.value(t); value.(type) {
	case string, int64:
		return value
	}
	return nil
}

// reads gives the parts of the request that the terms depend on.
func (q *inquiry) reads(terms ...*term) []Path {
	return q.readsWith(q.concrete, terms)
}

// tests is reads for a condition, which is no more about one item of a range than about another.
func (q *inquiry) tests(condition *term) []Path {
	return q.readsWith(func(path []any) Path {
		if at := slices.Index(path, any(anyItem{})); at >= 0 {
			return path[:at]
		}
		return path
	}, []*term{condition})
}

func (q *inquiry) readsWith(withoutItems func([]any) Path, terms []*term) []Path {
	found, seen := []Path{}, map[*term]bool{}
	var visit func(t *term)
	visit = func(t *term) {
		if seen[t] {
			return
		}
		seen[t] = true
		place := q.place(t)
		exact := !place.derived && t.kind != choiceTerm && !t.is("default")
		if t.kind == unknownTerm {
			found = append(found, Path{})
		} else if place.path != nil && (exact || (t.kind == callTerm && slices.Contains(accessors, t.text))) {
			found = append(found, withoutItems(place.path))
			return
		}
		for _, argument := range t.args {
			visit(argument)
		}
	}
	for _, t := range terms {
		visit(t)
	}
	return found
}

// concrete puts in place of anyItem the first item that lacks the rest of the path, or else ends the path there.
func (q *inquiry) concrete(path []any) Path {
	at := slices.Index(path, any(anyItem{}))
	if at < 0 {
		return path
	}
	for _, key := range keysOf(q.at(path[:at])) {
		candidate := q.concrete(slices.Concat(path[:at], []any{key}, path[at+1:]))
		if q.at(candidate) == nil {
			return candidate
		}
	}
	return path[:at]
}

func keysOf(collection any) (keys []any) {
	for i := range as[[]any](collection) {
		keys = append(keys, int64(i))
	}
	for key := range as[map[string]any](collection) {
		keys = append(keys, key)
	}
	slices.SortStableFunc(keys, func(a, b any) int { return strings.Compare(as[string](a), as[string](b)) })
	return keys
}

// at is the request's value at a path, or nil.
func (q *inquiry) at(path []any) any {
	var value any = q.request
	for _, step := range path {
		if index, isIndex := step.(int64); isIndex && index >= 0 && index < int64(len(as[[]any](value))) {
			value = as[[]any](value)[index]
		} else {
			value = as[map[string]any](value)[as[string](step)]
		}
	}
	return value
}
