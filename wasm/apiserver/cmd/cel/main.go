//go:build js

package main

import (
	// An expression may name a time zone.
	_ "time/tzdata"

	"fixpoint/apiserver/expression"
	"fixpoint/bridge"
)

func main() {
	bridge.Serve(map[string]bridge.Operation{
		"declare":  bridge.Typed(expression.Declare),
		"compile":  bridge.Typed(expression.Compile),
		"evaluate": bridge.Typed(expression.Evaluate),
	})
}
