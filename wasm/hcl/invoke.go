package hcl

import (
	"fmt"
	"maps"
	"runtime"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

const maxDepth = 100

type userFunction struct {
	Name      string
	Arguments []argument
	Locals    []binding
	Body      handle
	defaults  map[string]cty.Value
}

type argument struct {
	Name    string
	Default *handle
}

type program struct {
	Files     []int
	Functions []*userFunction
}

// link says which files this call evaluates, and what `invoke` can call. Like upstream, it tries out each function's
// locals on the default arguments, and it returns their errors.
func (e *engine) link(in program) ([]diagnostic, error) {
	for _, id := range in.Files {
		e.sources[e.files[id].name] = e.files[id].text
	}
	e.userFunctions = map[string]*userFunction{}
	for _, f := range in.Functions {
		e.userFunctions[f.Name] = f
		f.defaults = map[string]cty.Value{}
		for _, a := range f.Arguments {
			f.defaults[a.Name] = cty.DynamicVal
			if a.Default != nil {
				f.defaults[a.Name], _ = e.expression(*a.Default).Value(&hcl.EvalContext{})
			}
		}
	}
	problems := []diagnostic{}
	for _, f := range in.Functions {
		s := e.functionScope(f, f.defaults)
		for _, b := range f.Locals {
			problems = append(problems, e.report(s.locals[b.Name].problems)...)
		}
	}
	return problems, nil
}

func (e *engine) functionScope(f *userFunction, arguments map[string]cty.Value) *scope {
	return e.bind(&scope{context: &hcl.EvalContext{Variables: arguments, Functions: e.functions}}, f.Locals)
}

func (e *engine) invokeFunction() function.Function {
	return function.New(&function.Spec{
		Params: []function.Parameter{
			{Name: "name", Type: cty.String, AllowMarked: true},
			{Name: "args", Type: cty.DynamicPseudoType, AllowMarked: true},
		},
		Type: function.StaticReturnType(cty.DynamicPseudoType),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) { return e.invoke(args[0].AsString(), args[1]) },
	})
}

func (e *engine) invoke(name string, given cty.Value) (cty.Value, error) {
	// As upstream, a call that is too deep never gives its level back. That also ends recursion that branches.
	if e.depth++; e.depth >= maxDepth {
		return cty.NilVal, fmt.Errorf("user function calls: max depth %d exceeded", maxDepth)
	}
	defer func() { e.depth-- }()
	// Yielding unwinds the host's stack, which in WebAssembly is far smaller than Go's own.
	if e.depth%8 == 0 {
		runtime.Gosched()
	}
	f, ok := e.userFunctions[name]
	if !ok {
		return cty.NilVal, fmt.Errorf("user function '%s' not found", name)
	}
	if !given.Type().IsObjectType() {
		return cty.NilVal, fmt.Errorf("arguments to user function '%s' is not an object, found %s", name, given.Type().GoString())
	}
	arguments, err := f.complete(given)
	if err != nil {
		return cty.NilVal, err
	}
	result, problems := e.expression(f.Body).Value(e.functionScope(f, arguments).context)
	if problems.HasErrors() {
		return cty.NilVal, repeatable(problems)
	}
	return result, nil
}

func (f *userFunction) complete(given cty.Value) (map[string]cty.Value, error) {
	arguments := maps.Clone(f.defaults)
	for _, name := range slices.Sorted(maps.Keys(given.Type().AttributeTypes())) {
		if _, declared := arguments[name]; !declared {
			return nil, fmt.Errorf("function: %s, invalid argument %q", f.Name, name)
		}
		arguments[name] = given.GetAttr(name)
	}
	for _, a := range f.Arguments {
		if a.Default == nil && !given.Type().HasAttribute(a.Name) {
			return nil, fmt.Errorf("function: %s, argument %q expected but not supplied", f.Name, a.Name)
		}
	}
	return arguments, nil
}
