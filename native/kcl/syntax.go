package main

import (
	"encoding/json"
	"strings"

	"kcl-lang.io/lib/go/api"
)

// A span is a line, a column, an end line and an end column. Lines count from 1 and columns from 0.
type span [4]int

type importStatement struct {
	// written is as in the source, and path as the engine resolves it.
	written, path, alias string
	at                   span
}

// A member is a name after a dot. of is the name before it, if there is just a name.
type member struct {
	of, name string
	called   bool
	at       span
}

type parsedFile struct {
	name, path string
	imports    []importStatement
	// Only those with the name of a refused function.
	members []member
	tree    json.RawMessage
}

// parse asks the engine's own parser, so that what is checked is what would run.
func (e *engine) parse(name, path, text string) (*parsedFile, error) {
	// For empty source, the parser would read the path.
	result, err := e.client.ParseFile(&api.ParseFileArgs{Path: path, Source: text + "\n"})
	if err != nil {
		return nil, err
	}
	var module struct{ Body []any }
	if err := json.Unmarshal([]byte(result.AstJson), &module); err != nil {
		return nil, err
	}
	file := &parsedFile{name: name, path: path}
	file.tree, err = json.Marshal(file.compact(module.Body))
	return file, err
}

// What no reader of the tree needs.
var dropped = map[string]bool{
	"ctx": true, "pkgpath": true, "pkg_name": true, "raw_value": true, "is_long_string": true, "doc": true,
	"ty": true, "ty_list": true, "return_ty": true, "decorators": true, "checks": true, "index_signature": true,
}

// compact notes the imports and members in a part of the engine's tree, and gives it in a tenth of the size: a node's
// position becomes its field "at", and what is empty is left out.
func (f *parsedFile) compact(value any) any {
	switch value := value.(type) {
	case []any:
		kept := value[:0]
		for _, item := range value {
			item = f.compact(item)
			if node, _ := item.(map[string]any); node["type"] != "SchemaAttr" || node["value"] != nil {
				kept = append(kept, item)
			}
		}
		return kept
	case map[string]any:
		if inner, wrapped := value["node"]; wrapped {
			inner = f.compact(inner)
			if node, isNode := inner.(map[string]any); isNode {
				node["at"] = spanOf(value)
				f.note(node)
			}
			return inner
		}
		for key, field := range value {
			// What is dropped is checked all the same.
			field = f.compact(field)
			if list, isList := field.([]any); dropped[key] || field == nil || field == false || isList && len(list) == 0 {
				delete(value, key)
			} else {
				value[key] = field
			}
		}
	}
	return value
}

func spanOf(wrapper map[string]any) (at span) {
	for i, key := range [...]string{"line", "column", "end_line", "end_column"} {
		number, _ := wrapper[key].(float64)
		at[i] = int(number)
	}
	return at
}

func (f *parsedFile) note(node map[string]any) {
	text := func(value any) string { found, _ := value.(string); return found }
	at, _ := node["at"].(span)
	if node["type"] == "Import" {
		f.imports = append(f.imports, importStatement{text(node["rawpath"]), text(node["path"]), text(node["name"]), at})
	}
	names, _ := node["names"].([]any)
	for i, name := range names {
		found := member{name: strings.TrimPrefix(text(name), "$"), at: at}
		if i > 0 {
			found.of = text(names[i-1])
		}
		if _, refused := refusedFunctions[found.name]; refused {
			f.members = append(f.members, found)
		}
	}
	if callee, _ := node["func"].(map[string]any); callee != nil && len(f.members) > 0 {
		end, _ := callee["at"].(span)
		for i := range f.members {
			if m := &f.members[i]; m.at[2] == end[2] && m.at[3] == end[3] {
				m.called = true
			}
		}
	}
}
