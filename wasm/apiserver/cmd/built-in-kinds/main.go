//go:build js

package main

import (
	// A CronJob's time zone is looked up.
	_ "time/tzdata"

	"fixpoint/apiserver/builtin"
	"fixpoint/apiserver/write"
	"fixpoint/bridge"
)

func main() {
	bridge.Serve(map[string]bridge.Operation{"write": write.Operation(builtin.Write)})
}
