package template

import (
	"cmp"
	"sort"
	"strings"
	"unicode/utf16"
)

// Span is a part of the template. Lines and columns count from 1, columns in UTF-16 units, and the end is exclusive.
type Span struct {
	Line      int `json:"line"`
	Column    int `json:"column,omitempty"`
	EndLine   int `json:"endLine,omitempty"`
	EndColumn int `json:"endColumn,omitempty"`
}

// sourceText turns the parser's byte offsets into lines and columns.
type sourceText struct {
	Source
	lineStarts []int
}

func newSourceText(source Source) sourceText {
	source.Left, source.Right = cmp.Or(source.Left, "{{"), cmp.Or(source.Right, "}}")
	starts := []int{0}
	for i := range len(source.Text) {
		if source.Text[i] == '\n' {
			starts = append(starts, i+1)
		}
	}
	return sourceText{source, starts}
}

func (s sourceText) line(offset int) int {
	return sort.SearchInts(s.lineStarts, offset+1)
}

func (s sourceText) column(offset int) int {
	column := 1
	for _, r := range s.Text[s.lineStarts[s.line(offset)-1]:offset] {
		column += utf16.RuneLen(r)
	}
	return column
}

func (s sourceText) span(start, end int) Span {
	return Span{s.line(start), s.column(start), s.line(end), s.column(end)}
}

// pipelineEnd is where the pipeline that starts at this offset ends. The parse tree does not say.
func (s sourceText) pipelineEnd(start int) int {
	end := start
	for quote := byte(0); end < len(s.Text); end++ {
		c := s.Text[end]
		if quote == 0 && strings.HasPrefix(s.Text[end:], s.Right) {
			break
		}
		switch {
		case quote == 0 && (c == '"' || c == '\'' || c == '`'):
			quote = c
		case c == quote:
			quote = 0
		case c == '\\' && quote != 0 && quote != '`':
			end++
		}
	}
	written := strings.TrimSuffix(s.Text[start:min(end, len(s.Text))], "-")
	return start + len(strings.TrimRight(written, " \t\r\n"))
}
