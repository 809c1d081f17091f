package builtin

import (
	"errors"
	"fmt"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
)

// position is that of the first item equal to wanted, or -1. It is not known if an unknown item might be an earlier one.
func position(items []cty.Value, wanted cty.Value) (at int, known bool) {
	for i, item := range items {
		if same := item.Equals(wanted); !same.IsKnown() || same.True() {
			return i, same.IsKnown()
		}
	}
	return -1, true
}

func index(args []cty.Value) (cty.Value, error) {
	if kind := args[0].Type(); !kind.IsListType() && !kind.IsTupleType() {
		return cty.NilVal, errors.New("argument must be a list or tuple")
	}
	if args[0].LengthInt() == 0 {
		return cty.NilVal, errors.New("cannot search an empty list")
	}
	at, known := position(args[0].AsValueSlice(), args[1])
	if !known {
		return cty.UnknownVal(cty.Number), nil
	}
	if at < 0 {
		return cty.NilVal, errors.New("item not found")
	}
	return cty.NumberIntVal(int64(at)), nil
}

var lookup = function.New(&function.Spec{
	Params:   []function.Parameter{parameter("inputMap", anyType), parameter("key", cty.String)},
	VarParam: anything("default"),
	Type:     lookupType,
	Impl: func(args []cty.Value, result cty.Type) (cty.Value, error) {
		from, key := args[0], args[1]
		switch {
		case from.Type().IsObjectType() && from.Type().HasAttribute(key.AsString()):
			return from.GetAttr(key.AsString()), nil
		case from.Type().IsMapType() && from.HasIndex(key).True():
			return from.Index(key), nil
		case len(args) == 3:
			return convert.Convert(args[2], result)
		}
		return cty.NilVal, fmt.Errorf("lookup failed to find key %s", key.AsString())
	},
})

func lookupType(args []cty.Value) (cty.Type, error) {
	kind, key, fallback := args[0].Type(), args[1], args[2:]
	switch {
	case len(fallback) > 1:
		return cty.NilType, fmt.Errorf("lookup() takes two or three arguments, got %d", len(args))
	case kind.IsMapType():
		for _, value := range fallback {
			if _, err := convert.Convert(value, kind.ElementType()); err != nil {
				return cty.NilType, function.NewArgErrorf(2, "the default value must have the same type as the map elements")
			}
		}
		return kind.ElementType(), nil
	case !kind.IsObjectType():
		return cty.NilType, function.NewArgErrorf(0, "lookup() requires a map as the first argument")
	case !key.IsKnown():
		return anyType, nil
	case kind.HasAttribute(key.AsString()):
		return kind.AttributeType(key.AsString()), nil
	case len(fallback) == 1:
		return fallback[0].Type(), nil
	}
	return cty.NilType, function.NewArgErrorf(0, "the given object has no attribute %q", key.AsString())
}

func commonType(a, b cty.Value) cty.Type {
	common, _ := convert.UnifyUnsafe([]cty.Type{a.Type(), b.Type()})
	return common
}

var matchKeys = function.New(&function.Spec{
	Params: []function.Parameter{
		parameter("values", cty.List(anyType)),
		parameter("keys", cty.List(anyType)),
		parameter("searchset", cty.List(anyType)),
	},
	Type: func(args []cty.Value) (cty.Type, error) {
		if commonType(args[1], args[2]) == cty.NilType {
			return cty.NilType, errors.New("keys and searchset must be of the same type")
		}
		return args[0].Type(), nil
	},
	Impl: func(args []cty.Value, result cty.Type) (cty.Value, error) {
		if args[0].LengthInt() != args[1].LengthInt() {
			return cty.NilVal, errors.New("length of keys and values should be equal")
		}
		common := commonType(args[1], args[2])
		keys, keysErr := convert.Convert(args[1], common)
		searchSet, searchErr := convert.Convert(args[2], common)
		if err := errors.Join(keysErr, searchErr); err != nil {
			return cty.NilVal, err
		}
		values, wanted := args[0].AsValueSlice(), searchSet.AsValueSlice()
		if len(wanted) > 0 && !(args[0].IsWhollyKnown() && keys.IsWhollyKnown()) {
			return cty.UnknownVal(result), nil
		}
		var matched []cty.Value
		for i, key := range keys.AsValueSlice() {
			// As upstream, an unknown value in the search set empties the result rather than deferring it.
			if at, known := position(wanted, key); !known {
				return cty.ListValEmpty(result.ElementType()), nil
			} else if at >= 0 {
				matched = append(matched, values[i])
			}
		}
		if len(matched) == 0 {
			return cty.ListValEmpty(result.ElementType()), nil
		}
		return cty.ListVal(matched), nil
	},
})

var listsByKey = cty.Map(cty.List(cty.String))

func transpose(args []cty.Value) (cty.Value, error) {
	if !args[0].IsWhollyKnown() {
		return cty.UnknownVal(listsByKey), nil
	}
	keysByItem := map[string][]cty.Value{}
	for key, list := range args[0].Elements() {
		if list.IsNull() {
			return cty.NilVal, errors.New("input must not contain null list")
		}
		for _, item := range list.Elements() {
			if item.IsNull() {
				return cty.NilVal, errors.New("input list must not contain null string")
			}
			keysByItem[item.AsString()] = append(keysByItem[item.AsString()], key)
		}
	}
	if len(keysByItem) == 0 {
		return cty.MapValEmpty(listsByKey.ElementType()), nil
	}
	lists := make(map[string]cty.Value, len(keysByItem))
	for item, keys := range keysByItem {
		lists[item] = cty.ListVal(keys)
	}
	return cty.MapVal(lists), nil
}
