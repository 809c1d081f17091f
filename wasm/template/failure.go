package template

import (
	"regexp"
	"strconv"
	"strings"
)

// Failure is why rendering stopped.
type Failure struct {
	// Stage is parse, options, execute, decode or annotations.
	Stage string `json:"stage"`
	// Message is the library's own.
	Message string `json:"message"`
	// Span is the place in the template, for parse and execute. Inside an include it is the innermost place.
	Span *Span `json:"span,omitempty"`
	// Cause is the innermost part of Message, without Go's idea of the place.
	Cause string `json:"cause,omitempty"`
	// Pipeline is the failing action, as it is written.
	Pipeline string `json:"pipeline,omitempty"`
	// Reads are the parts of the request that the failing action reads, and Causes those that it failed over.
	Reads  []Path `json:"reads,omitempty"`
	Causes []Path `json:"causes,omitempty"`
	// Lines are the rendered lines of the document at fault, for decode and annotations.
	Lines *Lines `json:"lines,omitempty"`
	// Annotation is the key whose value is not a string.
	Annotation string `json:"annotation,omitempty"`
}

const errorPrefix = "template: " + rootName + ":"

var (
	errorPlace  = regexp.MustCompile(`^(\d+):(?:(\d+):)? (?:executing "(?:[^"\\]|\\.)*" )?`)
	errorOpened = regexp.MustCompile(`(?: in action)? started at ` + rootName + `:(\d+)$`)
)

// locate splits the innermost of an error's nested messages into its line, its column in bytes, and the rest.
func locate(message string) (line, column int, cause string) {
	start := strings.LastIndex(message, errorPrefix)
	if start < 0 {
		return 0, 0, message
	}
	rest := message[start+len(errorPrefix):]
	place := errorPlace.FindStringSubmatch(rest)
	if place == nil {
		return 0, 0, message
	}
	line, _ = strconv.Atoi(place[1])
	column, _ = strconv.Atoi(place[2])
	return line, column, rest[len(place[0]):]
}

func parseFailure(err error) *Failure {
	line, _, cause := locate(err.Error())
	// The parser notices an unclosed action some lines on, but the fault is where it was opened.
	if opened := errorOpened.FindStringSubmatch(cause); opened != nil {
		line, _ = strconv.Atoi(opened[1])
		cause = strings.TrimSuffix(cause, opened[0])
	}
	return &Failure{Stage: "parse", Message: err.Error(), Cause: cause, Span: &Span{Line: max(line, 1)}}
}

func (q *inquiry) failure(err error) *Failure {
	x := q.run
	line, column, cause := locate(err.Error())
	failure := &Failure{Stage: "execute", Message: err.Error(), Cause: cause}
	if x.failed == nil || x.failed.pipe == nil {
		failure.Span = &Span{Line: max(line, 1)}
		return failure
	}
	source := x.program.source
	start := int(x.failed.pipe.Pos)
	end := source.pipelineEnd(start)
	failure.Pipeline = source.Text[start:end]
	// Of an action that covers several lines, show the part from the line that Go blames.
	if line > source.line(start) && line <= source.line(end) {
		start = min(source.lineStarts[line-1]+column, end)
	}
	span := source.span(start, end)
	failure.Span = &span
	if line > 0 && x.failed.value != nil {
		failure.Reads = q.reads(x.failed.value)
		failure.Causes = q.causes(x.failed, source.lineStarts[line-1]+column, cause)
	}
	return failure
}
