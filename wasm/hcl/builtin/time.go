package builtin

import (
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
		// `timeadd` has the wording for what is wrong with a timestamp.
		if _, worded := stdlib.TimeAdd(arg, cty.StringVal("0s")); worded != nil {
			err = worded
		}
		return cty.NilVal, function.NewArgError(i, err)
	}
	return cty.NumberIntVal(int64(times[0].Compare(times[1]))), nil
}
