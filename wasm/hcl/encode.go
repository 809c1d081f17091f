package hcl

import (
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"
)

// encoder writes a value as JSON with sorted keys, and each number as the nearest double.
type encoder struct {
	text []byte
	// limit, unless 0, is the length past which it gives up.
	limit    int
	unknown  bool
	infinite bool
}

func (w *encoder) tooLong() bool {
	return w.limit > 0 && len(w.text) > w.limit
}

func (w *encoder) value(v cty.Value) {
	kind := v.Type()
	switch {
	case w.unknown || w.tooLong():
	case !v.IsKnown():
		w.unknown = true
	case v.IsNull():
		w.text = append(w.text, "null"...)
	case kind == cty.String:
		w.string(v.AsString())
	case kind == cty.Bool:
		w.text = strconv.AppendBool(w.text, v.True())
	case kind == cty.Number:
		number, _ := v.AsBigFloat().Float64()
		w.infinite = w.infinite || math.IsInf(number, 0)
		w.text = strconv.AppendFloat(w.text, number, 'g', -1, 64)
	case kind.IsObjectType():
		w.object(slices.Sorted(maps.Keys(kind.AttributeTypes())), v.GetAttr)
	case kind.IsMapType():
		fields := v.AsValueMap()
		w.object(slices.Sorted(maps.Keys(fields)), func(key string) cty.Value { return fields[key] })
	default:
		w.text = append(w.text, '[')
		for i, item := range v.AsValueSlice() {
			if i > 0 {
				w.text = append(w.text, ',')
			}
			w.value(item)
		}
		w.text = append(w.text, ']')
	}
}

func (w *encoder) object(keys []string, field func(string) cty.Value) {
	w.text = append(w.text, '{')
	for i, key := range keys {
		if i > 0 {
			w.text = append(w.text, ',')
		}
		w.string(key)
		w.text = append(w.text, ':')
		w.value(field(key))
	}
	w.text = append(w.text, '}')
}

func (w *encoder) string(text string) {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			quoted, _ := json.Marshal(text)
			w.text = append(w.text, quoted...)
			return
		}
	}
	w.text = append(append(append(w.text, '"'), text...), '"')
}
