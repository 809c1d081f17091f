//go:build js

package main

import (
	"fixpoint/apiserver/custom"
	"fixpoint/apiserver/write"
	"fixpoint/bridge"
)

func main() {
	bridge.Serve(map[string]bridge.Operation{
		"define":          custom.Define,
		"checkDefinition": custom.CheckDefinition,
		"write":           write.Operation(custom.Write),
	})
}
