package template

import (
	"maps"
	"math/rand"
	"net/netip"
	"reflect"
	"slices"
	"text/template"
	"time"
	_ "time/tzdata" // The function's image has time zones, and a browser gives Go none.
)

// standInAddress is every host's address. It is reserved for documentation.
const standInAddress = "192.0.2.1"

func init() {
	time.Local = time.UTC
}

// alwaysImpure are the functions that read the clock or randomness whatever they are given.
var alwaysImpure = []string{
	"now", "ago",
	"randomChoice", "randAlpha", "randAlphaNum", "randAscii", "randNumeric", "randBytes", "randInt", "shuffle", "uuidv4",
	"bcrypt", "htpasswd", "encryptAES", "genPrivateKey",
	"genCA", "genCAWithKey", "genSelfSignedCert", "genSelfSignedCertWithKey", "genSignedCert", "genSignedCertWithKey",
}

// dateArguments are the formatters that use the present in place of an argument that is not a time, with its position.
var dateArguments = map[string]int{"date": 1, "dateInZone": 1, "date_in_zone": 1, "htmlDate": 0, "htmlDateInZone": 0}

// simulateImpure makes the functions that depend on more than their arguments repeatable, and has them note each use.
func (e *Engine) simulateImpure(functions template.FuncMap) {
	// Printing a time would otherwise show the monotonic clock, which is the real one.
	functions["now"] = func() time.Time { return time.Now().Round(0) }

	watch := func(name string, readsMoment func(args []reflect.Value) bool) {
		function := reflect.ValueOf(functions[name])
		functions[name] = reflect.MakeFunc(function.Type(), func(args []reflect.Value) []reflect.Value {
			if readsMoment(args) {
				e.running.noteCall(name, "moment")
			}
			if function.Type().IsVariadic() {
				return function.CallSlice(args)
			}
			return function.Call(args)
		}).Interface()
	}
	for _, name := range alwaysImpure {
		watch(name, func([]reflect.Value) bool { return true })
	}
	for name, position := range dateArguments {
		watch(name, func(args []reflect.Value) bool { return !isDate(args[position].Interface()) })
	}
	watch("durationRound", func(args []reflect.Value) bool {
		_, sinceThen := args[0].Interface().(time.Time)
		return sinceThen
	})

	functions["keys"] = func(dicts ...map[string]any) []string {
		keys := []string{}
		for _, dict := range dicts {
			keys = append(keys, e.running.orderedKeys("keys", dict)...)
		}
		return keys
	}
	functions["values"] = func(dict map[string]any) []any {
		values := []any{}
		for _, key := range e.running.orderedKeys("values", dict) {
			values = append(values, dict[key])
		}
		return values
	}
	functions["getHostByName"] = func(host string) string {
		if _, err := netip.ParseAddr(host); err == nil {
			return host
		}
		e.running.noteCall("getHostByName", "network")
		return standInAddress
	}
}

func isDate(value any) bool {
	switch value.(type) {
	case time.Time, *time.Time, int, int32, int64:
		return true
	}
	return false
}

// orderedKeys stands in for Go's random order of a map.
func (x *execution) orderedKeys(function string, dict map[string]any) []string {
	keys := slices.Sorted(maps.Keys(dict))
	if len(keys) > 1 {
		x.noteCall(function, "mapOrder")
	}
	switch x.mapOrder {
	case "reversed":
		slices.Reverse(keys)
	case "shuffled":
		rand.Shuffle(len(keys), func(i, j int) { keys[i], keys[j] = keys[j], keys[i] })
	}
	return keys
}
