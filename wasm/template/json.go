package template

import (
	"encoding/json"
	"strconv"
	"strings"
)

// jsonReader reads JSON that an encoder wrote, as Kubernetes does: a whole number that fits is an int64.
// It takes one pass and checks nothing, because decoding a large request is most of the cost of a call.
type jsonReader struct {
	text string
	at   int
}

func readJSON(text []byte) any {
	return (&jsonReader{text: string(text)}).value()
}

// next passes over the space and punctuation before a token, and gives its first byte.
func (r *jsonReader) next() byte {
	for ; ; r.at++ {
		if c := r.text[r.at]; c > ' ' && c != ',' && c != ':' {
			return c
		}
	}
}

func (r *jsonReader) value() any {
	switch r.next() {
	case '{':
		object := map[string]any{}
		for r.at++; r.next() != '}'; {
			key := r.quoted()
			object[key] = r.value()
		}
		r.at++
		return object
	case '[':
		list := []any{}
		for r.at++; r.next() != ']'; {
			list = append(list, r.value())
		}
		r.at++
		return list
	case '"':
		return r.quoted()
	}
	return r.literal()
}

func (r *jsonReader) quoted() string {
	start, end, escaped := r.at, r.at+1, false
	for ; r.text[end] != '"'; end++ {
		if r.text[end] == '\\' {
			escaped = true
			end++
		}
	}
	r.at = end + 1
	if !escaped {
		return r.text[start+1 : end]
	}
	// Go's own escapes are JSON's, but for a slash and for surrogate pairs.
	if text, err := strconv.Unquote(r.text[start:r.at]); err == nil {
		return text
	}
	var text string
	if err := json.Unmarshal([]byte(r.text[start:r.at]), &text); err != nil {
		panic(err)
	}
	return text
}

func (r *jsonReader) literal() any {
	start := r.at
	for r.at < len(r.text) && strings.IndexByte(",]} \t\r\n", r.text[r.at]) < 0 {
		r.at++
	}
	switch word := r.text[start:r.at]; word {
	case "null":
		return nil
	case "true", "false":
		return word == "true"
	default:
		if whole, err := strconv.ParseInt(word, 10, 64); err == nil {
			return whole
		}
		number, err := strconv.ParseFloat(word, 64)
		if err != nil {
			panic(err)
		}
		return number
	}
}
