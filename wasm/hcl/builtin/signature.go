package builtin

import (
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

var anyType = cty.DynamicPseudoType

// parameter takes neither null nor unknown. No value here has marks, and allowing them spares cty a deep copy.
func parameter(name string, kind cty.Type) function.Parameter {
	return function.Parameter{Name: name, Type: kind, AllowMarked: true}
}

// anything is a parameter that also takes null and unknown values.
func anything(name string) *function.Parameter {
	p := parameter(name, anyType)
	p.AllowNull, p.AllowUnknown, p.AllowDynamicType = true, true, true
	return &p
}

// fixed is a function whose result always has the same type.
func fixed(result cty.Type, run func([]cty.Value) (cty.Value, error), params ...function.Parameter) function.Function {
	return function.New(&function.Spec{
		Params: params,
		Type:   function.StaticReturnType(result),
		Impl:   func(args []cty.Value, _ cty.Type) (cty.Value, error) { return run(args) },
	})
}

// textual is a function from strings to a string.
func textual(run func([]string) (string, error), names ...string) function.Function {
	params := make([]function.Parameter, len(names))
	for i, name := range names {
		params[i] = parameter(name, cty.String)
	}
	return fixed(cty.String, func(args []cty.Value) (cty.Value, error) {
		texts := make([]string, len(args))
		for i, arg := range args {
			texts[i] = arg.AsString()
		}
		result, err := run(texts)
		return cty.StringVal(result), err
	}, params...)
}

// mapping is a function of one string that cannot fail.
func mapping(run func(string) string) function.Function {
	return textual(func(args []string) (string, error) { return run(args[0]), nil }, "str")
}

func predicate(holds func(string, string) bool, second string) function.Function {
	return fixed(cty.Bool, func(args []cty.Value) (cty.Value, error) {
		return cty.BoolVal(holds(args[0].AsString(), args[1].AsString())), nil
	}, parameter("str", cty.String), parameter(second, cty.String))
}
