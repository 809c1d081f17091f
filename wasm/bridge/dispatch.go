// Package bridge connects a language package's operations to JavaScript, as JSON in and JSON out.
package bridge

import (
	"encoding/json"
	"fmt"
)

// Operation takes its argument as JSON text and returns a value to encode.
type Operation func(argument []byte) (any, error)

// Typed makes an Operation of a function with a typed argument.
func Typed[A, R any](f func(A) (R, error)) Operation {
	return func(text []byte) (any, error) {
		var argument A
		if err := json.Unmarshal(text, &argument); err != nil {
			return nil, fmt.Errorf("cannot decode the argument: %w", err)
		}
		return f(argument)
	}
}

// Dispatch runs one operation. The answer is "=" and the result as JSON, or "!" and the text of an error or panic.
func Dispatch(operations map[string]Operation, name, argument string) (answer string) {
	defer func() {
		if cause := recover(); cause != nil {
			answer = fmt.Sprintf("!%s panicked: %v", name, cause)
		}
	}()
	operation, known := operations[name]
	if !known {
		return "!unknown operation " + name
	}
	result, err := operation([]byte(argument))
	if err != nil {
		return "!" + err.Error()
	}
	text, err := json.Marshal(result)
	if err != nil {
		return "!cannot encode the result: " + err.Error()
	}
	return "=" + string(text)
}
