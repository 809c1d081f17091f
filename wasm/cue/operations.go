// Package cue builds and evaluates CUE modules that are held in memory. It gives no meaning to what it reads.
package cue

import (
	"fmt"
	"io/fs"

	"fixpoint/bridge"
)

// Mount makes files readable through the os package for a while. CUE's @embed reads them no other way.
type Mount func(fs.FS) (unmount func())

// Operations keeps each module that it builds under the caller's number, until the caller releases it.
func Operations(mount Mount) map[string]bridge.Operation {
	kept := keptModules{}
	return map[string]bridge.Operation{
		"build": bridge.Typed(func(a struct {
			Module int
			Sources
		}) (*Failure, error) {
			built, failure := Build(a.Sources, mount)
			if failure == nil {
				kept[a.Module] = built
			}
			return failure, nil
		}),
		"release": bridge.Typed(func(module int) (any, error) {
			delete(kept, module)
			return nil, nil
		}),
		"inspect":      method(kept, (*Module).Inspect),
		"fill":         method(kept, (*Module).Fill),
		"read":         method(kept, (*Module).Read),
		"additions":    method(kept, (*Module).Additions),
		"evaluate":     method(kept, (*Module).Evaluate),
		"declarations": method(kept, (*Module).Declarations),
		"leaves":       method(kept, (*Module).Leaves),
		"references":   method(kept, (*Module).References),
		"schemaKey":    method(kept, func(m *Module, _ any) string { return m.SchemaKey() }),
		"schemas":      method(kept, func(m *Module, _ any) Schemas { return m.Schemas() }),
		"format":       bridge.Typed(Format),
		"match":        bridge.Typed(Match),
	}
}

type keptModules map[int]*Module

func method[A, R any](kept keptModules, call func(*Module, A) R) bridge.Operation {
	return bridge.Typed(func(a struct {
		Module   int
		Argument A
	}) (any, error) {
		if kept[a.Module] == nil {
			return nil, fmt.Errorf("module %d is not built", a.Module)
		}
		return call(kept[a.Module], a.Argument), nil
	})
}
