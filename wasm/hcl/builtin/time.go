package builtin

import (
	"fmt"
	"time"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

func timestamp(onClock func()) function.Function {
	return textual(func([]string) (string, error) {
		onClock()
		return time.Now().UTC().Format(time.RFC3339), nil
	})
}

func timeCompare(args []cty.Value) (cty.Value, error) {
	var times [2]time.Time
	for i, arg := range args {
		var err error
		if times[i], err = time.Parse(time.RFC3339, arg.AsString()); err == nil {
			continue
		}
		return cty.NilVal, function.NewArgError(i, reword(err, arg))
	}
	return cty.NumberIntVal(int64(times[0].Compare(times[1]))), nil
}

// reword says what is wrong with a timestamp as `timeadd` does, except about its hour and minute.
func reword(err error, given cty.Value) error {
	if cause, ok := err.(*time.ParseError); ok && cause.ValueElem != "" {
		if part, ok := map[string]string{"15": "hour", "04": "minute"}[cause.LayoutElem]; ok {
			return fmt.Errorf("not a valid RFC3339 timestamp: cannot use %q as %s", cause.ValueElem, part)
		}
	}
	if _, worded := stdlib.TimeAdd(given, cty.StringVal("0s")); worded != nil {
		return worded
	}
	return err
}
