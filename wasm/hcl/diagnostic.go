package hcl

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/agext/levenshtein"
	"github.com/hashicorp/hcl/v2"
)

// diagnostic is always an error: the parser and the evaluator raise no warnings.
type diagnostic struct {
	Summary string `json:"summary"`
	Detail  string `json:"detail"`
	Subject string `json:"subject,omitempty"`
	// Source is the text of the expression that failed.
	Source string `json:"source,omitempty"`
}

func (e *engine) report(problems hcl.Diagnostics) []diagnostic {
	var out []diagnostic
	for _, d := range repeatable(problems) {
		described := diagnostic{Summary: d.Summary, Detail: d.Detail}
		if d.Subject != nil {
			described.Subject = rangeText(*d.Subject)
		}
		if d.Expression != nil {
			described.Source = e.sourceText(d.Expression.Range())
		} else if d.Context != nil {
			described.Source = e.sourceText(*d.Context)
		}
		out = append(out, described)
	}
	return out
}

func (e *engine) sourceText(r hcl.Range) string {
	return string(r.SliceBytes(e.sources[r.Filename]))
}

// rangeText is hcl.Range's String, without the cost of fmt.
func rangeText(r hcl.Range) string {
	text := append(make([]byte, 0, 64), r.Filename...)
	text = strconv.AppendInt(append(text, ':'), int64(r.Start.Line), 10)
	text = strconv.AppendInt(append(text, ','), int64(r.Start.Column), 10)
	text = append(text, '-')
	if r.End.Line != r.Start.Line {
		text = append(strconv.AppendInt(text, int64(r.End.Line), 10), ',')
	}
	return string(strconv.AppendInt(text, int64(r.End.Column), 10))
}

// repeatable rewrites what differs from run to run: a suggestion taken from a Go map, and the stack of a panic.
func repeatable(problems hcl.Diagnostics) hcl.Diagnostics {
	for _, d := range problems {
		if before, _, panicked := strings.Cut(d.Detail, "\ngoroutine "); panicked && strings.Contains(before, "panic in function") {
			d.Detail = before + "."
		}
		if d.Summary != "Unknown variable" && d.Summary != "Call to unknown function" {
			continue
		}
		claim, _, suggests := strings.Cut(d.Detail, ` Did you mean "`)
		if quoted := strings.Split(claim, `"`); suggests && len(quoted) == 3 {
			if name, ok := nearest(quoted[1], d.EvalContext, d.Summary == "Unknown variable"); ok {
				d.Detail = fmt.Sprintf("%s Did you mean %q?", claim, name)
			}
		}
	}
	return problems
}

func nearest(given string, context *hcl.EvalContext, isVariable bool) (string, bool) {
	for ; context != nil; context = context.Parent() {
		names := maps.Keys(context.Functions)
		if isVariable {
			names = maps.Keys(context.Variables)
		}
		best, least := "", 3
		for _, name := range slices.Sorted(names) {
			if distance := levenshtein.Distance(given, name, nil); distance < least {
				best, least = name, distance
			}
		}
		if best != "" {
			return best, true
		}
	}
	return "", false
}
