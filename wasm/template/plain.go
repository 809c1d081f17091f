package template

import (
	"strings"
	"text/template"
)

// Plain is a template with none but Go's own functions, as other functions use for a message.
type Plain struct {
	Text   string            `json:"text"`
	Values map[string]string `json:"values"`
}

// PlainResult has the output, or else the stage that failed, parse or execute, and Go's message.
type PlainResult struct {
	Text  string `json:"text"`
	Stage string `json:"stage,omitempty"`
	Error string `json:"error,omitempty"`
}

func plain(job Plain) (PlainResult, error) {
	parsed, err := template.New("").Parse(job.Text)
	if err != nil {
		return PlainResult{Stage: "parse", Error: err.Error()}, nil
	}
	var output strings.Builder
	if err := parsed.Execute(&output, job.Values); err != nil {
		return PlainResult{Stage: "execute", Error: err.Error()}, nil
	}
	return PlainResult{Text: output.String()}, nil
}
