package builtin

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"fixpoint/apiserver/write"
)

// undecodable finds the values that their Go types cannot hold, such as a quantity of "1GB", as the server's error
// names no field. whole puts a value in this one's place in an otherwise empty object.
func undecodable(kind schema.GroupVersionKind, field string, value any, whole func(any) any) (causes []write.Cause) {
	object, _ := scheme.New(kind)
	content, _ := whole(value).(map[string]any)
	err := runtime.DefaultUnstructuredConverter.FromUnstructured(content, object)
	if err == nil {
		return nil
	}
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			within := func(part any) any { return whole(map[string]any{key: part}) }
			causes = append(causes, undecodable(kind, field+"."+key, value[key], within)...)
		}
	case []any:
		for i, item := range value {
			within := func(part any) any { return whole([]any{part}) }
			causes = append(causes, undecodable(kind, fmt.Sprintf("%s[%d]", field, i), item, within)...)
		}
	}
	if causes == nil {
		return []write.Cause{{Field: strings.TrimPrefix(field, "."), Message: err.Error()}}
	}
	return causes
}
