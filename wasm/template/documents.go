package template

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	kyaml "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/yaml"
)

// jsonSniffBytes is how far upstream's decoder looks for an opening brace.
const jsonSniffBytes = 1024

// Lines are lines of the rendered text, counted from 1, the last included.
type Lines struct {
	First int `json:"first"`
	Last  int `json:"last"`
}

// Document is one object that the template printed.
type Document struct {
	Object json.RawMessage `json:"object"`
	Lines  Lines           `json:"lines"`
}

// decoded is an object, a failure, or neither for an empty document.
type decoded struct {
	object  json.RawMessage
	failure *Failure
}

type chunk struct {
	text  []byte
	lines Lines
}

// decodeDocuments gives the objects before the first failure. An edit changes few documents, so they are cached.
func decodeDocuments(text string, known *cache[string, decoded]) ([]Document, *Failure) {
	chunks, splitFailure := split(text)
	if kyaml.IsJSONBuffer([]byte(text[:min(len(text), jsonSniffBytes)])) {
		return decodeJSONStream(text, chunks)
	}
	documents := []Document{}
	for _, c := range chunks {
		result, found := known.get(string(c.text))
		if !found {
			result = decodeYAML(c.text)
			known.put(string(c.text), result, len(c.text)+len(result.object))
		}
		if result.failure != nil {
			return documents, result.failure.within(c.lines)
		}
		if result.object != nil {
			documents = append(documents, Document{result.object, c.lines})
		}
	}
	return documents, splitFailure
}

func (f Failure) within(lines Lines) *Failure {
	f.Lines = &lines
	return &f
}

func split(text string) ([]chunk, *Failure) {
	var chunks []chunk
	reader := kyaml.NewYAMLReader(bufio.NewReader(strings.NewReader(text)))
	for line := 1; ; {
		document, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return chunks, nil
		}
		if err != nil {
			line = badSeparator(text, line)
			return chunks, Failure{Stage: "decode", Message: err.Error()}.within(Lines{line, line})
		}
		count := bytes.Count(document, []byte{'\n'})
		chunks = append(chunks, chunk{document, Lines{line, line + count - 1}})
		line += count + 1
	}
}

// badSeparator is the first line, from this one on, that has more than a comment after its three hyphens.
func badSeparator(text string, from int) int {
	for i, line := range strings.Split(text, "\n")[from-1:] {
		rest, separates := strings.CutPrefix(line, "---")
		if rest = strings.TrimSpace(rest); separates && rest != "" && rest[0] != '#' {
			return from + i
		}
	}
	return from
}

func decodeYAML(text []byte) decoded {
	object, err := yaml.YAMLToJSON(text)
	if err != nil {
		return decoded{failure: &Failure{Stage: "decode", Message: "error converting YAML to JSON: " + err.Error()}}
	}
	if string(object) == "null" {
		return decoded{}
	}
	var m manifest
	if err := m.UnmarshalJSON(object); err != nil {
		return decoded{failure: &Failure{Stage: "decode", Message: "error unmarshaling JSON: while decoding JSON: " + err.Error()}}
	}
	return decoded{m.object, m.annotationFailure()}
}

// decodeJSONStream reads output that starts with a brace, where the decoder tries JSON before YAML. It does not say
// where an object was, so each is given the next chunk that is not blank.
func decodeJSONStream(text string, chunks []chunk) ([]Document, *Failure) {
	chunks = slices.DeleteFunc(chunks, func(c chunk) bool { return len(bytes.Trim(c.text, "- \t\n")) == 0 })
	decoder := kyaml.NewYAMLOrJSONDecoder(strings.NewReader(text), jsonSniffBytes)
	for documents := []Document{}; ; {
		lines := Lines{1, 1}
		if len(chunks) > 0 {
			lines = chunks[min(len(documents), len(chunks)-1)].lines
		}
		m := &manifest{}
		if err := decoder.Decode(&m); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return documents, Failure{Stage: "decode", Message: err.Error()}.within(lines)
		}
		if m == nil {
			continue
		}
		if failure := m.annotationFailure(); failure != nil {
			return documents, failure.within(lines)
		}
		documents = append(documents, Document{m.object, lines})
	}
}

// manifest decodes with the checks and messages of Kubernetes' Unstructured, which is too heavy to link.
type manifest struct {
	object               json.RawMessage
	group, version, kind string
	metadata             any
}

// UnmarshalJSON implements json.Unmarshaler.
func (m *manifest) UnmarshalJSON(text []byte) error {
	fields, isObject := readJSON(text).(map[string]any)
	if !isObject {
		return json.Unmarshal(text, &fields)
	}
	m.object, m.metadata = bytes.Clone(text), fields["metadata"]
	m.kind, _ = fields["kind"].(string)
	m.version, _ = fields["apiVersion"].(string)
	if group, version, grouped := strings.Cut(m.version, "/"); grouped {
		m.group, m.version = group, version
	}
	if m.kind == "" || strings.Contains(m.version, "/") {
		return fmt.Errorf("Object 'Kind' is missing in '%s'", text)
	}
	return nil
}

func (m *manifest) annotationFailure() *Failure {
	const notAnObject = "%v is of the type %[1]T, expected map[string]interface{}"
	metadata, isObject := m.metadata.(map[string]any)
	value, found := metadata["annotations"]
	annotations, areObject := value.(map[string]any)
	fail := func(key, detail string) *Failure {
		message := fmt.Sprintf("invalid annotations in resource '%s/%s, Kind=%s resource-name=%v': .metadata.annotations accessor error: %s",
			m.group, m.version, m.kind, annotations[nameAnnotation], detail)
		return &Failure{Stage: "annotations", Message: message, Annotation: key}
	}
	if m.metadata != nil && !isObject {
		return fail("", fmt.Sprintf(notAnObject, m.metadata))
	}
	if found && !areObject {
		return fail("", fmt.Sprintf(notAnObject, value))
	}
	for _, key := range slices.Sorted(maps.Keys(annotations)) {
		if _, isString := annotations[key].(string); !isString {
			return fail(key, fmt.Sprintf("contains non-string value in the map under key %q: %v is of the type %[2]T, expected string", key, annotations[key]))
		}
	}
	return nil
}
