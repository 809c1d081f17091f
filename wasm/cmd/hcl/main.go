//go:build js

// Command hcl is the HCL evaluator as a WebAssembly binary.
package main

import (
	"fixpoint/bridge"
	"fixpoint/wasm/hcl"
)

func main() {
	bridge.Serve(hcl.Operations())
}
