package write

import (
	"unsafe"

	jsoniter "github.com/json-iterator/go"
)

// Content is an object as Kubernetes' libraries want it, with its whole numbers as int64.
type Content map[string]any

// Kubernetes' own decoder takes over twice as long, which is a tenth of a write.
func init() {
	jsoniter.RegisterTypeDecoderFunc("write.Content", func(into unsafe.Pointer, input *jsoniter.Iterator) {
		*(*Content)(into), _ = read(input).(map[string]any)
	})
}

func read(input *jsoniter.Iterator) any {
	switch input.WhatIsNext() {
	case jsoniter.ObjectValue:
		object := map[string]any{}
		input.ReadMapCB(func(input *jsoniter.Iterator, key string) bool {
			object[key] = read(input)
			return true
		})
		return object
	case jsoniter.ArrayValue:
		list := []any{}
		for input.ReadArray() {
			list = append(list, read(input))
		}
		return list
	case jsoniter.NumberValue:
		number := input.ReadNumber()
		if whole, err := number.Int64(); err == nil {
			return whole
		}
		fraction, _ := number.Float64()
		return fraction
	}
	return input.Read()
}
