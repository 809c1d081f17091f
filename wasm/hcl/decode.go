package hcl

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/big"
	"strconv"

	"github.com/zclconf/go-cty/cty"
)

// numberPrecision is what cty gives to a number that it parses.
const numberPrecision = 512

// decoder reads JSON without white space, as JSON.stringify writes it, into objects and tuples. It gives the same
// values as cty/json with an implied type, in one pass.
type decoder struct {
	text []byte
	at   int
	// stored, if set, makes each number stand for the value with that id.
	stored map[int]cty.Value
}

func (d *decoder) value() (cty.Value, error) {
	switch {
	case d.peek() == '"':
		text, err := d.string()
		return cty.StringVal(text), err
	case d.peek() == '{':
		return d.object()
	case d.peek() == '[':
		items, err := d.list()
		return cty.TupleVal(items), err
	case d.skip("null"):
		return cty.NullVal(cty.DynamicPseudoType), nil
	case d.skip("true"):
		return cty.True, nil
	case d.skip("false"):
		return cty.False, nil
	}
	return d.number()
}

func (d *decoder) peek() byte {
	if d.at >= len(d.text) {
		return 0
	}
	return d.text[d.at]
}

func (d *decoder) skip(token string) bool {
	end := d.at + len(token)
	if end > len(d.text) || string(d.text[d.at:end]) != token {
		return false
	}
	d.at = end
	return true
}

func (d *decoder) malformed() error {
	return fmt.Errorf("malformed JSON at byte %d", d.at)
}

func (d *decoder) list() ([]cty.Value, error) {
	if !d.skip("[") {
		return nil, d.malformed()
	}
	var items []cty.Value
	for !d.skip("]") {
		item, err := d.value()
		if err != nil {
			return nil, err
		}
		items = append(items, item)
		d.skip(",")
	}
	return items, nil
}

func (d *decoder) object() (cty.Value, error) {
	d.at++
	fields := map[string]cty.Value{}
	for !d.skip("}") {
		key, err := d.string()
		if err != nil || !d.skip(":") {
			return cty.NilVal, d.malformed()
		}
		if fields[key], err = d.value(); err != nil {
			return cty.NilVal, err
		}
		d.skip(",")
	}
	return cty.ObjectVal(fields), nil
}

func (d *decoder) string() (string, error) {
	if d.peek() != '"' {
		return "", d.malformed()
	}
	start, escaped := d.at, false
	for end := start + 1; end < len(d.text); end++ {
		switch d.text[end] {
		case '\\':
			escaped = true
			end++
		case '"':
			d.at = end + 1
			if !escaped {
				return string(d.text[start+1 : end]), nil
			}
			var text string
			err := json.Unmarshal(d.text[start:d.at], &text)
			return text, err
		}
	}
	return "", d.malformed()
}

func (d *decoder) number() (cty.Value, error) {
	length := bytes.IndexAny(d.text[d.at:], ",]}")
	if length < 0 {
		length = len(d.text) - d.at
	}
	text := string(d.text[d.at : d.at+length])
	d.at += length
	whole, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return cty.ParseNumberVal(text)
	}
	if d.stored == nil {
		return cty.NumberVal(new(big.Float).SetPrec(numberPrecision).SetInt64(whole)), nil
	}
	value, ok := d.stored[int(whole)]
	if !ok {
		return cty.NilVal, fmt.Errorf("no object has the id %d", whole)
	}
	return value, nil
}
