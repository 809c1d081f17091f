package template

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"text/template/parse"
)

// requirementFields are the keys of the data that hold delivered resources, and the request's names for them.
var requirementFields = map[string]string{"requiredResources": "resources", "extraResources": "extraResources"}

// Read is a requirement key that the template read.
type Read struct {
	Name  string `json:"name"`
	Field string `json:"field"`
	Span  Span   `json:"span"`
}

// Guard is an if, with or range that a resource's name stands under.
type Guard struct {
	Text string `json:"text"`
	Span Span   `json:"span"`
	Loop bool   `json:"loop"`
	// Closed says that execution reached it and never entered.
	Closed bool   `json:"closed"`
	Parts  []Part `json:"parts"`
}

// Part is one of the conditions that must all hold to get past a guard.
type Part struct {
	// Holds is absent when that cannot be told.
	Holds *bool  `json:"holds,omitempty"`
	Reads []Path `json:"reads"`
}

// Guarded is a place that names a resource, and some of the guards before it.
type Guarded struct {
	Name   string  `json:"name"`
	Line   int     `json:"line"`
	Guards []Guard `json:"guards"`
}

// Printed is an action that prints a value, and the parts of the request that it is made from.
type Printed struct {
	Text  string `json:"text"`
	Span  Span   `json:"span"`
	Reads []Path `json:"reads"`
}

// reads lists each key and field once, at its first place. An action that was not reached read nothing.
func (x *execution) reads() []Read {
	all := x.lookups
	for _, m := range x.program.byNode {
		for _, r := range m.terms {
			if field := requirementFields[r.key(0)]; field != "" && r.key(1) != "" && x.reached[m.id] {
				_, span := x.program.written(int(m.pipe.Pos))
				all = append(all, Read{r.key(1), field, span})
			}
		}
	}
	slices.SortFunc(all, func(a, b Read) int {
		return cmp.Or(a.Span.Line-b.Span.Line, a.Span.Column-b.Span.Column, strings.Compare(a.Name, b.Name), strings.Compare(a.Field, b.Field))
	})
	reads, seen := []Read{}, map[Read]bool{}
	for _, read := range all {
		if key := (Read{Name: read.Name, Field: read.Field}); !seen[key] {
			seen[key] = true
			reads = append(reads, read)
		}
	}
	return reads
}

// withheld gives the names that were not printed, with their guards from the outermost that was never entered.
func (q *inquiry) withheld() []Guarded {
	x, printed := q.run, map[string]bool{}
	for _, site := range x.program.names {
		printed[site.name] = printed[site.name] || x.reached[site.mark.id]
	}
	withheld := []Guarded{}
	for _, site := range x.program.names {
		closed := slices.IndexFunc(site.arms, func(a arm) bool { return !x.reached[a.body.id] })
		if printed[site.name] || closed < 0 || !x.reached[site.arms[closed].guard.id] {
			continue
		}
		var guards []Guard
		for i, a := range site.arms[closed:] {
			guard := q.guard(a)
			guard.Closed = i == 0
			for _, part := range a.tested.conjuncts(a.isElse, nil) {
				guard.Parts = append(guard.Parts, Part{q.holds(part), q.tests(part)})
			}
			guards = append(guards, guard)
		}
		withheld = append(withheld, Guarded{site.name, x.program.source.line(site.offset), guards})
	}
	return withheld
}

// looped gives the names that were printed inside a range, with those ranges.
func (q *inquiry) looped() []Guarded {
	looped := []Guarded{}
	for _, site := range q.run.program.names {
		var loops []Guard
		for _, a := range site.arms {
			if a.isLoop && q.run.reached[a.body.id] && q.run.reached[site.mark.id] {
				loop := q.guard(a)
				loop.Parts = []Part{{Reads: q.reads(a.tested)}}
				loops = append(loops, loop)
			}
		}
		if loops != nil {
			looped = append(looped, Guarded{site.name, q.run.program.source.line(site.offset), loops})
		}
	}
	return looped
}

func (q *inquiry) guard(a arm) Guard {
	text, span := q.run.program.written(int(a.guard.pipe.Cmds[0].Pos))
	if a.isElse {
		text = "not (" + text + ")"
	}
	return Guard{Text: text, Span: span, Loop: a.isLoop, Parts: []Part{}}
}

func (q *inquiry) printed(actions []*mark) []Printed {
	slices.SortFunc(actions, func(a, b *mark) int { return a.offset - b.offset })
	printed := []Printed{}
	for _, action := range actions {
		text, span := q.run.program.written(int(action.pipe.Pos))
		reads := []Path{}
		if action.value != nil && !action.ambiguous {
			reads = q.reads(action.value)
		}
		printed = append(printed, Printed{text, span, reads})
	}
	return printed
}

// selectorValues gives the actions on the lines that printed a document of lookups.
func (q *inquiry) selectorValues(documents []Document, origins []int) []Printed {
	lines := map[int]bool{}
	for _, document := range documents {
		if bytes.Contains(document.Object, []byte(`"kind":"ExtraResources"`)) {
			for _, line := range origins[document.Lines.First-1 : min(document.Lines.Last, len(origins))] {
				lines[line] = true
			}
		}
	}
	var actions []*mark
	for node, m := range q.run.program.byNode {
		if node.Type() == parse.NodeAction && lines[m.line] && q.run.reached[m.id] {
			actions = append(actions, m)
		}
	}
	return q.printed(actions)
}
