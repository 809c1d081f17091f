//go:build js

package main

import (
	// A CEL rule may name a time zone.
	_ "time/tzdata"

	"fixpoint/apiserver/custom"
	"fixpoint/apiserver/write"
	"fixpoint/bridge"
)

func main() {
	bridge.Serve(map[string]bridge.Operation{
		"define":          custom.Define,
		"checkDefinition": bridge.Typed(custom.CheckDefinition),
		"checkSchema":     bridge.Typed(custom.CheckSchema),
		"write":           write.Operation(custom.Write),
	})
}
