//go:build js

// Command cue is the CUE evaluator, for WebAssembly.
package main

import (
	"fixpoint/bridge"
	"fixpoint/wasm/cue"
)

func main() {
	bridge.Serve(cue.Operations(mount))
}
