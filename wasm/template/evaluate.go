package template

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"text/template/parse"
)

const (
	keepFunction = "expressionValue"
	// boundary parts the template's output from the expression's.
	boundary = "\x00"
)

// Evaluated has one of its fields set.
type Evaluated struct {
	Value json.RawMessage `json:"value,omitempty"`
	Text  *string         `json:"text,omitempty"`
	Error string          `json:"error,omitempty"`
}

// Evaluate gives the value of a bare pipeline, or the output of a piece of template. It runs after as much of the
// job's template as works, so that it sees that template's definitions and top-level variables.
func (e *Engine) Evaluate(job Job) Evaluated {
	var value any
	functions := maps.Clone(e.functions)
	functions[keepFunction] = func(kept any) string { value = kept; return "" }

	if _, err := compile(job.Source, functions); err != nil {
		job.Source.Text = ""
	}
	source, expression := newSourceText(job.Source), job.Expression
	isBare := !strings.Contains(expression, source.Left)
	if isBare {
		expression = source.Left + " " + expression + " | " + keepFunction + " " + source.Right
	}
	// The comment ends the template's last piece of text, so that the boundary starts a node of its own.
	source.Text += source.Left + "/**/" + source.Right
	start := len(source.Text)
	source.Text += boundary + expression

	p, err := compile(source.Source, functions)
	if err != nil {
		return Evaluated{Error: parseFailure(err).Cause}
	}
	if err := p.setOptions(job.Options); err != nil {
		return Evaluated{Error: err.Error()}
	}
	output, err := e.executeFrom(p, job, start)
	if err != nil {
		_, _, cause := locate(err.Error())
		return Evaluated{Error: cause}
	}
	if !isBare {
		return Evaluated{Text: &output}
	}
	encoded, err := json.Marshal(value)
	if err != nil {
		return Evaluated{Error: err.Error()}
	}
	return Evaluated{Value: encoded}
}

// executeFrom gives the output of the nodes from this offset on. If an earlier one fails, it tries again without
// that one and those between.
func (e *Engine) executeFrom(p *program, job Job, start int) (string, error) {
	root := p.template.Root
	own := slices.IndexFunc(root.Nodes, func(n parse.Node) bool { return p.byNode[n] != nil && int(n.Position()) >= start })
	attempt := job
	attempt.Data, _ = copyValue(job.Data).(map[string]any)
	run, output, err := e.execute(p, attempt)
	if err != nil && !run.reached[p.byNode[root.Nodes[own]].id] {
		failed := own - 1
		for m := p.byNode[root.Nodes[failed]]; m == nil || !run.reached[m.id]; m = p.byNode[root.Nodes[failed]] {
			failed--
		}
		root.Nodes = slices.Delete(root.Nodes, failed, own)
		_, output, err = e.execute(p, job)
	}
	text := output.text.String()
	return text[strings.LastIndex(text, boundary)+1:], err
}
