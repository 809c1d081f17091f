package template

import (
	"bytes"
	"strings"
)

// recorder is the writer of one template or include. It keeps the template line that each line of output came from.
type recorder struct {
	run     *execution
	text    strings.Builder
	origins []int
	// action is the one being evaluated, and included is the last thing that it included.
	action   *mark
	included *recorder
}

// Write receives a text node, an action's value, or a marker, which is empty.
func (r *recorder) Write(text []byte) (int, error) {
	m := r.run.program.byAddress[addressOf(text)]
	if m != nil {
		r.run.reached[m.id] = true
	}
	switch {
	case m == nil:
		if string(text) == "<no value>" && r.included == nil && r.run.first("no value") {
			r.run.noValues = append(r.run.noValues, r.action)
		}
		r.trace(text, r.valueOrigins())
	case len(text) == 0:
		r.action, r.included = m, nil
	default:
		r.trace(text, func(index int, _ []byte) int { return m.line + index })
	}
	return r.text.Write(text)
}

// trace gives each line the origin of the first thing on it that is not blank.
func (r *recorder) trace(text []byte, origin func(index int, line []byte) int) {
	for index, more := 0, true; more; index++ {
		var line []byte
		line, text, more = bytes.Cut(text, []byte{'\n'})
		if line = bytes.TrimSpace(line); len(line) > 0 {
			if from, last := origin(index, line), len(r.origins)-1; r.origins[last] == 0 {
				r.origins[last] = from
			}
		}
		if more {
			r.origins = append(r.origins, 0)
		}
	}
}

// valueOrigins follows included lines through `indent` and its like. Any other line comes from the action itself.
func (r *recorder) valueOrigins() func(int, []byte) int {
	var lines []string
	if r.included != nil {
		lines = strings.Split(r.included.text.String(), "\n")
	}
	next := 0
	return func(_ int, line []byte) int {
		for next < len(lines) && r.included.origins[next] == 0 {
			next++
		}
		if next == len(lines) || strings.TrimSpace(lines[next]) != string(line) {
			return r.action.line
		}
		next++
		return r.included.origins[next-1]
	}
}
