package template

import "slices"

// reference is what can be told about a value without running the template. The zero value is an unknown one.
type reference struct {
	// constant is set for a literal string or integer.
	constant any
	// path leads from the top of the request, and is not nil for a value that is found there.
	path []any
	// derived says that the value was computed from the one at path, so that its own fields are not known.
	derived bool
}

var wholeRequest = reference{path: []any{}}

func (r reference) at(segments ...any) reference {
	if r.path == nil || r.derived || len(segments) == 0 {
		if len(segments) > 0 {
			r.constant = nil
		}
		return r
	}
	if unknown := slices.Index(segments, nil); unknown >= 0 {
		return r.at(segments[:unknown]...).computed()
	}
	return reference{path: slices.Concat(r.path, segments)}
}

func (r reference) fields(names []string) reference {
	segments := make([]any, len(names))
	for i, name := range names {
		segments[i] = name
	}
	return r.at(segments...)
}

func (r reference) computed() reference {
	return reference{path: r.path, derived: true}
}

func (r reference) key(index int) string {
	if index >= len(r.path) {
		return ""
	}
	key, _ := r.path[index].(string)
	return key
}

// accessors are the functions that give a part of an argument.
var accessors = []string{
	"index", "get", "hasKey", "dig", "first", "getCompositeResource", "getComposedResource", "getComposedConnectionDetails",
	"getResourceCondition", "getExtraResources", "getExtraResourcesFromContext",
}

// resultOf is what a function gives for these arguments, of which a piped one is the last.
func resultOf(function string, args []reference) reference {
	last := len(args) - 1
	switch {
	case last < 0:
		return reference{}
	case function == "index" || function == "get":
		return args[0].at(constants(args[1:])...)
	case function == "hasKey":
		return args[0].at(constants(args[1:])...).computed()
	case function == "dig" && last >= 2:
		return args[last].at(constants(args[:last-1])...)
	case function == "default" && args[last].path != nil:
		return args[last]
	case function == "first":
		return args[0].at(int64(0))
	case function == "getCompositeResource":
		return args[0].at("observed", "composite", "resource")
	case function == "getComposedResource":
		return args[0].at("observed", "resources", args[last].constant, "resource")
	case function == "getComposedConnectionDetails":
		return args[0].at("observed", "resources", args[last].constant, "connectionDetails")
	case function == "getResourceCondition" && len(args[last].path) == 3:
		return args[last].at("resource", "status", "conditions").computed()
	case function == "getResourceCondition":
		return args[last].at("status", "conditions").computed()
	}
	return reference{}
}

func constants(args []reference) []any {
	values := make([]any, len(args))
	for i, argument := range args {
		values[i] = argument.constant
	}
	return values
}
