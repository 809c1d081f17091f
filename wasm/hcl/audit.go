package hcl

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// audit is the result of looking up each variable reference of an expression by itself, even one inside `try` or in a
// branch that was not taken.
type audit struct {
	// Unknown has the text of each reference that is not wholly known, followed by the path to each unknown part.
	Unknown     []string     `json:"unknown,omitempty"`
	Diagnostics []diagnostic `json:"diagnostics,omitempty"`
}

func (e *engine) audit(expr hclsyntax.Expression, s *scope) *audit {
	out := &audit{}
	for _, traversal := range expr.Variables() {
		value, problems := traversal.TraverseAbs(s.context)
		out.Diagnostics = append(out.Diagnostics, e.report(problems)...)
		// Only a local can hold an unknown part, and the other variables may be large.
		if l := s.local(traversal.RootName()); len(problems) == 0 && (l == nil || l.whollyKnown()) {
			continue
		}
		text := e.sourceText(traversal.SourceRange())
		_ = cty.Walk(value, func(steps cty.Path, part cty.Value) (bool, error) {
			if !part.IsKnown() {
				out.Unknown = append(out.Unknown, text+spell(steps))
			}
			return true, nil
		})
	}
	return out
}

func spell(steps cty.Path) (text string) {
	for _, step := range steps {
		index, isIndex := step.(cty.IndexStep)
		switch {
		case !isIndex:
			text += "." + step.(cty.GetAttrStep).Name
		case index.Key.IsKnown() && index.Key.Type() == cty.String:
			text += "[" + index.Key.AsString() + "]"
		case index.Key.IsKnown() && index.Key.Type() == cty.Number:
			text += "[" + index.Key.AsBigFloat().Text('f', 0) + "]"
		default:
			text += "<?>"
		}
	}
	return text
}
