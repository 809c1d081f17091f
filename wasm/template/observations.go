package template

import (
	"cmp"
	"slices"
	"strings"
)

// requirementFields are the keys of the data that hold delivered resources, and the request's names for them.
var requirementFields = map[string]string{"requiredResources": "resources", "extraResources": "extraResources"}

// Read is a requirement key that the template read.
type Read struct {
	Name  string `json:"name"`
	Field string `json:"field"`
	Span  Span   `json:"span"`
}

// Awaited is a value of a composed resource.
type Awaited struct {
	Name string `json:"name"`
	Path []any  `json:"path"`
}

// Withheld is a resource name that was not printed, because of the guard before it.
type Withheld struct {
	Name      string    `json:"name"`
	Line      int       `json:"line"`
	Guard     string    `json:"guard"`
	GuardSpan Span      `json:"guardSpan"`
	Awaits    []Awaited `json:"awaits"`
}

// reads lists each key and field once, at its first place. An action that was not reached read nothing.
func (x *execution) reads() []Read {
	all := x.lookups
	for _, m := range x.program.byNode {
		for _, r := range m.references {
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

// withheld blames the outermost arm that execution never entered.
func (x *execution) withheld() []Withheld {
	settled := map[string]bool{}
	for _, site := range x.program.names {
		if x.reached[site.mark.id] {
			settled[site.name] = true
		}
	}
	withheld := []Withheld{}
	for _, site := range x.program.names {
		closed := slices.IndexFunc(site.arms, func(a arm) bool { return !x.reached[a.body.id] })
		if settled[site.name] || closed < 0 || !x.reached[site.arms[closed].guard.id] {
			continue
		}
		settled[site.name] = true
		blamed := site.arms[closed]
		guard, span := x.program.written(int(blamed.guard.pipe.Pos))
		if blamed.isElse {
			guard = "not (" + guard + ")"
		}
		withheld = append(withheld, Withheld{site.name, x.program.source.line(site.offset), guard, span, blamed.guard.awaited()})
	}
	return withheld
}

// awaited gives the deepest path that an action reads in each composed resource.
func (m *mark) awaited() []Awaited {
	awaited := []Awaited{}
	for _, r := range m.references {
		name, path := r.composed()
		known := slices.IndexFunc(awaited, func(a Awaited) bool { return a.Name == name })
		if name != "" && known < 0 {
			awaited = append(awaited, Awaited{name, path})
		} else if name != "" && len(path) > len(awaited[known].Path) {
			awaited[known].Path = path
		}
	}
	return awaited
}
