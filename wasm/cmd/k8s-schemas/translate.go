package main

import (
	"errors"
	"fmt"
	"go/ast"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"
)

type typeName struct{ pkg, name string }

const meta = "apimachinery/pkg/apis/meta/v1"

// customJSON has the types whose JSON is not that of their fields.
var customJSON = map[typeName]string{
	{meta, "Time"}:      "string",
	{meta, "MicroTime"}: "string",
	{meta, "Duration"}:  "string",
	{meta, "FieldsV1"}:  "{...}",
	{"apimachinery/pkg/api/resource", "Quantity"}:   "number | string",
	{"apimachinery/pkg/util/intstr", "IntOrString"}: "int | string",
	{"apimachinery/pkg/runtime", "RawExtension"}:    "{...}",
}

var scalars = map[string]string{
	"string": "string", "bool": "bool", "int": "int", "int32": "int", "int64": "int", "float64": "number",
}

type translator struct {
	sources     sources
	packages    map[string]*goPackage
	definitions map[string]map[string]string
	imports     map[string]map[string]bool
	err         error
}

// translate gives one CUE file per package, with every kind and each type that a kind can hold.
func translate(s sources) (map[string]string, error) {
	t := &translator{s, map[string]*goPackage{}, map[string]map[string]string{}, map[string]map[string]bool{}, nil}
	groupVersions, err := s.groupVersions()
	if err != nil {
		return nil, err
	}
	for _, pkg := range groupVersions {
		for name, declared := range t.load(pkg).types {
			if _, isStruct := declared.expr.(*ast.StructType); isStruct && ast.IsExported(name) {
				t.define(typeName{pkg, name})
			}
		}
	}
	files := map[string]string{}
	for pkg := range t.definitions {
		files[pkg+"/schema.cue"] = t.file(pkg)
	}
	return files, t.err
}

func (t *translator) load(pkg string) *goPackage {
	if t.packages[pkg] == nil {
		parsed, err := t.sources.parse(pkg)
		if err != nil {
			t.err, parsed = errors.Join(t.err, err), &goPackage{}
		}
		t.packages[pkg] = parsed
	}
	return t.packages[pkg]
}

// file keeps to the layout that the evaluator prunes by: a blank line before each definition and none inside one.
func (t *translator) file(pkg string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "package %s\n", path.Base(pkg))
	for _, imported := range slices.Sorted(maps.Keys(t.imports[pkg])) {
		fmt.Fprintf(&text, "import %s \"cue.dev/x/k8s.io/%s\"\n", alias(imported), imported)
	}
	for _, name := range slices.Sorted(maps.Keys(t.definitions[pkg])) {
		fmt.Fprintf(&text, "\n#%s: %s\n", name, t.definitions[pkg][name])
	}
	return text.String()
}

func alias(pkg string) string {
	return path.Base(path.Dir(pkg)) + path.Base(pkg)
}

func (t *translator) define(target typeName) {
	if t.definitions[target.pkg] == nil {
		t.definitions[target.pkg], t.imports[target.pkg] = map[string]string{}, map[string]bool{}
	}
	defined := t.definitions[target.pkg]
	if _, begun := defined[target.name]; begun {
		return
	}
	defined[target.name] = customJSON[target]
	if defined[target.name] == "" {
		defined[target.name] = "{\n" + t.fields(target, t.load(target.pkg).types[target.name]) + "}"
	}
}

func (t *translator) fields(owner typeName, declared goType) string {
	structure, isStruct := declared.expr.(*ast.StructType)
	if !isStruct {
		return t.inlined(owner, declared.resolve(declared.expr))
	}
	var text strings.Builder
	for _, field := range structure.Fields.List {
		if field.Tag == nil {
			continue
		}
		name, options, _ := strings.Cut(reflect.StructTag(unquote(field.Tag)).Get("json"), ",")
		if name == "" && len(field.Names) == 0 {
			text.WriteString(t.inlined(owner, declared.resolve(field.Type)))
		} else if name != "" && name != "-" {
			mark := "!"
			if strings.Contains(options, "omitempty") || strings.Contains(field.Doc.Text(), "+optional") {
				mark = "?"
			}
			// Quoted, because a field named `string` or `bool` would hide the type of that name.
			fmt.Fprintf(&text, "\t%q%s: %s\n", name, mark, t.expression(owner.pkg, declared.scope, field.Type))
		}
	}
	return text.String()
}

func (t *translator) inlined(owner, embedded typeName) string {
	if apiVersion := t.load(owner.pkg).apiVersion; embedded == (typeName{meta, "TypeMeta"}) && apiVersion != "" {
		return fmt.Sprintf("\t\"apiVersion\": %q\n\t\"kind\": %q\n", apiVersion, owner.name)
	}
	return t.fields(owner, t.load(embedded.pkg).types[embedded.name])
}

func (s scope) resolve(expr ast.Expr) typeName {
	switch expr := expr.(type) {
	case *ast.StarExpr:
		return s.resolve(expr.X)
	case *ast.SelectorExpr:
		return typeName{s.imports[expr.X.(*ast.Ident).Name], expr.Sel.Name}
	}
	return typeName{s.pkg, fmt.Sprint(expr)}
}

// expression spells a Go type in the CUE file of the package `from`.
func (t *translator) expression(from string, s scope, expr ast.Expr) string {
	switch expr := expr.(type) {
	case *ast.StarExpr:
		return t.expression(from, s, expr.X)
	case *ast.MapType:
		return "{[string]: " + t.expression(from, s, expr.Value) + "}"
	case *ast.ArrayType:
		if fmt.Sprint(expr.Elt) == "byte" {
			return "string"
		}
		return "[..." + t.expression(from, s, expr.Elt) + "]"
	case *ast.Ident:
		if scalar, ok := scalars[expr.Name]; ok {
			return scalar
		}
	}
	return t.reference(from, s.resolve(expr))
}

func (t *translator) reference(from string, target typeName) string {
	declared, known := t.load(target.pkg).types[target.name]
	if !known {
		t.err = errors.Join(t.err, fmt.Errorf("%s uses the unknown type %s.%s", from, target.pkg, target.name))
		return "_"
	}
	if _, isStruct := declared.expr.(*ast.StructType); !isStruct {
		return t.expression(from, declared.scope, declared.expr)
	}
	t.define(target)
	if target.pkg == from {
		return "#" + target.name
	}
	t.imports[from][target.pkg] = true
	return alias(target.pkg) + ".#" + target.name
}
