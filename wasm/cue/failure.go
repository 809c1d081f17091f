package cue

import (
	"strings"
	"unicode/utf16"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/token"
)

// Failure is an error from CUE, taken apart.
type Failure struct {
	Stage  string  `json:"stage"`
	Text   string  `json:"text"`
	Faults []Fault `json:"faults"`
}

// Fault is one of an error's individual errors. Its ranges are only those in the scenario's own files.
type Fault struct {
	Path    []string `json:"path"`
	Message string   `json:"message"`
	Ranges  []Range  `json:"ranges"`
	// Declared has the declarations of the path, or of its longest prefix that has any.
	Declared []Range `json:"declared"`
	// Causes are the parts of the input that it is about.
	Causes []InputPath `json:"causes,omitempty"`
}

// Range counts lines and UTF-16 columns from 1, as an editor does.
type Range struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"endLine,omitempty"`
	EndColumn int    `json:"endColumn,omitempty"`
}

// Only the first faults are placed: a bad pattern over a thousand objects gives a thousand.
const placedFaults = 50

var withoutRoots = strings.NewReplacer(scenarioRoot+"/", "", scenarioRoot, ".", bundledRoot+"/", "")

func (m *Module) failure(stage string, err error) *Failure {
	failure := m.sources.failure(stage, err, m.declared)
	for i, fault := range failure.Faults[:min(len(failure.Faults), placedFaults)] {
		failure.Faults[i].Causes = m.causes(fault)
	}
	return failure
}

func (s Sources) failure(stage string, err error, declared func(path []string) []Range) *Failure {
	failure := &Failure{stage, withoutRoots.Replace(err.Error()), []Fault{}}
	for i, e := range errors.Errors(err) {
		fault := Fault{append([]string{}, e.Path()...), withoutRoots.Replace(e.Error()), []Range{}, []Range{}, nil}
		if i < placedFaults {
			fault.Ranges = s.positions(e)
			if declared != nil {
				fault.Declared = declared(fault.Path)
			}
		}
		failure.Faults = append(failure.Faults, fault)
	}
	return failure
}

// positions has those of the innermost cause first: for a fault in an imported package, the import is the outer one.
func (s Sources) positions(err error) []Range {
	ranges := []Range{}
	if cause := errors.Unwrap(err); cause != nil {
		ranges = s.positions(cause)
	}
	for _, pos := range errors.Positions(err) {
		if place, ok := s.point(pos); ok {
			ranges = append(ranges, place)
		}
	}
	return ranges
}

func (s Sources) point(pos token.Pos) (Range, bool) {
	position := pos.Position()
	file, own := strings.CutPrefix(position.Filename, scenarioRoot+"/")
	if !own || !position.IsValid() {
		return Range{}, false
	}
	text := s.Files[file]
	before := text[:min(position.Offset, len(text))]
	column := 1
	for _, r := range before[strings.LastIndexByte(before, '\n')+1:] {
		column += utf16.RuneLen(r)
	}
	return Range{File: file, Line: position.Line, Column: column}, true
}

// end mends that of a node which ends in `_|_`, of which CUE counts only the first character.
func (s Sources) end(node ast.Node) token.Pos {
	text, end := s.Files[strings.TrimPrefix(node.Pos().Filename(), scenarioRoot+"/")], node.End()
	if at := end.Offset() - 1; at >= 0 && at < len(text) && strings.HasPrefix(text[at:], "_|_") {
		return end.Add(2)
	}
	return end
}

func (s Sources) span(node ast.Node) Range {
	start, _ := s.point(node.Pos())
	end, _ := s.point(s.end(node))
	start.EndLine, start.EndColumn = end.Line, end.Column
	return start
}

func (s Sources) text(node ast.Node) string {
	text := s.Files[strings.TrimPrefix(node.Pos().Filename(), scenarioRoot+"/")]
	end := min(s.end(node).Offset(), len(text))
	return text[min(node.Pos().Offset(), end):end]
}
