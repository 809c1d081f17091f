//go:build js

// The template binary: Go's text/template and sprig, as function-go-templating sets them up.
package main

import (
	"fixpoint/bridge"
	"fixpoint/wasm/template"
)

func main() {
	bridge.Serve(template.NewEngine().Operations())
}
