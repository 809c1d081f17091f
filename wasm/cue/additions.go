package cue

import (
	"encoding/json"
	"strconv"

	"cuelang.org/go/cue"
)

// Additions is how a filled value differs from the data: as a whole, or in some of its fields or items.
type Additions struct {
	Whole json.RawMessage       `json:"whole,omitempty"`
	Parts map[string]*Additions `json:"parts,omitempty"`
}

// This reaches each object of a map of lists. Comparing a longer list in one go would take quadratic time.
const comparedDepth = 3

// Additions gives what the module added to the latest data, such as defaults; nil if nothing.
// Comparing is several times faster than exporting a thousand objects that the caller already has.
func (m *Module) Additions(path string) *Additions {
	return additions(m.filled.LookupPath(cue.ParsePath(path)), m.data, comparedDepth)
}

func additions(filled, data cue.Value, depth int) *Additions {
	filled, _ = filled.Default()
	parts := map[string]*Additions{}
	compare := func(key string, filled, data cue.Value) {
		if added := additions(filled, data, depth-1); added != nil {
			parts[key] = added
		}
	}
	switch kind := data.Kind(); {
	case depth > 0 && kind == cue.StructKind:
		for fields, _ := filled.Fields(); fields.Next(); {
			compare(fields.Selector().Unquoted(), fields.Value(), data.LookupPath(cue.MakePath(fields.Selector())))
		}
	case depth > 0 && kind == cue.ListKind:
		items, _ := filled.List()
		given, _ := data.List()
		for i := 0; items.Next() && given.Next(); i++ {
			compare(strconv.Itoa(i), items.Value(), given.Value())
		}
	case !data.Exists() || !filled.Equals(data):
		text, _ := filled.MarshalJSON()
		return &Additions{Whole: text}
	}
	if len(parts) == 0 {
		return nil
	}
	return &Additions{Parts: parts}
}
