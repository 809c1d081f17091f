package bridge

import "syscall/js"

// Serve hands the operations to the loader, through the global function that it set up, and never returns.
func Serve(operations map[string]Operation) {
	js.Global().Call("fixpointServe", js.FuncOf(func(_ js.Value, args []js.Value) any {
		return Dispatch(operations, args[0].String(), args[1].String())
	}))
	select {}
}
