package builtin

import (
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
)

// stringAdvice follows the refusal of a string whose type would do, but whose text does not.
var stringAdvice = map[string]string{
	"bool":   `only the strings "true" or "false" are allowed`,
	"number": "given string must be a decimal representation of a number",
}

func conversion(target cty.Type) function.Function {
	name := target.FriendlyNameForConstraint()
	refuse := func(value cty.Value) error {
		return function.NewArgErrorf(0, "cannot convert %s to %s", value.Type().FriendlyName(), name)
	}
	param := *anything("v")
	param.AllowUnknown = false
	return function.New(&function.Spec{
		Params: []function.Parameter{param},
		Type: func(args []cty.Value) (cty.Type, error) {
			if given := args[0].Type(); !given.Equals(target) && convert.GetConversionUnsafe(given, target) == nil {
				return cty.NilType, refuse(args[0])
			}
			return target, nil
		},
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
			result, err := convert.Convert(args[0], target)
			if err == nil {
				return result, nil
			}
			if advice, ok := stringAdvice[name]; ok && args[0].Type() == cty.String {
				return cty.NilVal, function.NewArgErrorf(0, "cannot convert %q to %s; %s", args[0].AsString(), name, advice)
			}
			return cty.NilVal, refuse(args[0])
		},
	})
}
