package builtin

import (
	"errors"
	"fmt"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

func allTrue(args []cty.Value) (cty.Value, error) {
	for _, item := range args[0].Elements() {
		if !item.IsKnown() {
			return item, nil
		}
		if !item.RawEquals(cty.True) {
			return cty.False, nil
		}
	}
	return cty.True, nil
}

func anyTrue(args []cty.Value) (cty.Value, error) {
	otherwise := cty.False
	for _, item := range args[0].Elements() {
		if item.RawEquals(cty.True) {
			return cty.True, nil
		}
		if !item.IsKnown() {
			otherwise = item
		}
	}
	return otherwise, nil
}

func sum(args []cty.Value) (cty.Value, error) {
	list := args[0]
	switch {
	case !list.CanIterateElements():
		return cty.NilVal, function.NewArgErrorf(0, "cannot sum noniterable")
	case list.LengthInt() == 0:
		return cty.NilVal, function.NewArgErrorf(0, "cannot sum an empty list")
	case list.Type().IsMapType() || list.Type().IsObjectType():
		return cty.NilVal, function.NewArgErrorf(0, "argument must be list, set, or tuple. Received %s", list.Type().FriendlyName())
	case !list.IsWhollyKnown():
		return cty.UnknownVal(cty.Number), nil
	}
	var total cty.Value
	for i, item := range list.AsValueSlice() {
		number, err := convert.Convert(item, cty.Number)
		if err != nil || number.IsNull() {
			return cty.NilVal, function.NewArgErrorf(0, "argument must be list, set, or tuple of number values")
		}
		if i == 0 {
			total = number
			continue
		}
		if a, b := total.AsBigFloat(), number.AsBigFloat(); a.IsInf() && b.IsInf() && a.Sign() != b.Sign() {
			return cty.NilVal, errors.New("can't compute sum of opposing infinities")
		}
		total = total.Add(number)
	}
	return total, nil
}

var length = fixed(cty.Number, func(args []cty.Value) (cty.Value, error) {
	switch value, kind := args[0], args[0].Type(); {
	case kind == anyType:
		return cty.UnknownVal(cty.Number), nil
	case kind == cty.String:
		return stdlib.Strlen(value)
	case kind.IsObjectType():
		return cty.NumberIntVal(int64(len(kind.AttributeTypes()))), nil
	case kind.IsTupleType() || kind.IsCollectionType():
		return value.Length(), nil
	}
	return cty.NilVal, errors.New("argument must be a string, a collection type, or a structural type")
}, function.Parameter{Name: "value", Type: anyType, AllowUnknown: true, AllowDynamicType: true, AllowMarked: true})

var coalesce = function.New(&function.Spec{
	VarParam: anything("vals"),
	Type: func(args []cty.Value) (cty.Type, error) {
		kinds := make([]cty.Type, len(args))
		for i, arg := range args {
			kinds[i] = arg.Type()
		}
		if common, _ := convert.UnifyUnsafe(kinds); common != cty.NilType {
			return common, nil
		}
		return cty.NilType, errors.New("all arguments must have the same type")
	},
	Impl: func(args []cty.Value, common cty.Type) (cty.Value, error) {
		for _, arg := range args {
			candidate, err := convert.Convert(arg, common)
			switch {
			case err != nil:
				return cty.NilVal, err
			case !candidate.IsKnown():
				return cty.UnknownVal(common), nil
			case !candidate.IsNull() && !(common == cty.String && candidate.AsString() == ""):
				return candidate, nil
			}
		}
		return cty.NilVal, errors.New("no non-null, non-empty-string arguments")
	},
})

var errNotOne = function.NewArgErrorf(0, "must be a list, set, or tuple value with either zero or one elements")

var one = function.New(&function.Spec{
	Params: []function.Parameter{parameter("list", anyType)},
	Type: func(args []cty.Value) (cty.Type, error) {
		switch kind := args[0].Type(); {
		case kind.IsListType() || kind.IsSetType():
			return kind.ElementType(), nil
		case kind.IsTupleType() && kind.Length() == 0:
			return anyType, nil
		case kind.IsTupleType() && kind.Length() == 1:
			return kind.TupleElementType(0), nil
		}
		return cty.NilType, errNotOne
	},
	Impl: func(args []cty.Value, element cty.Type) (cty.Value, error) {
		switch items := args[0].AsValueSlice(); {
		case !args[0].Length().IsKnown():
			return cty.UnknownVal(element), nil
		case len(items) == 0:
			return cty.NullVal(element), nil
		case len(items) == 1:
			return items[0], nil
		}
		return cty.NilVal, errNotOne
	},
})

func retired(name, instead string) function.Function {
	err := fmt.Errorf("the %q function was deprecated in Terraform v0.12 and is no longer available; use %s syntax to write a literal %s", name, instead, name)
	return function.New(&function.Spec{
		VarParam: anything("vals"),
		Type:     func([]cty.Value) (cty.Type, error) { return cty.NilType, err },
	})
}
