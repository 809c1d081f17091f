package template

import (
	"encoding/base64"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	v2 "fixpoint/wasm/template/core/v2"
)

const extraResourcesContextKey = "apiextensions.crossplane.io/extra-resources"

var requestFields = []string{
	"meta", "observed", "desired", "input", "context", "extraResources", "credentials", "requiredResources", "requiredSchemas",
}

func getCompositeResource(request map[string]any) map[string]any {
	return copyAt[map[string]any](request, "observed", "composite", "resource")
}

func getComposedResource(request map[string]any, name string) map[string]any {
	return copyAt[map[string]any](request, "observed", "resources", bracketed(name), "resource")
}

func getComposedConnectionDetails(request map[string]any, name string) map[string]any {
	return copyAt[map[string]any](request, "observed", "resources", bracketed(name), "connectionDetails")
}

func getExtraResources(request map[string]any, key string) []any {
	if items := copyAt[[]any](request, "requiredResources", bracketed(key), "items"); items != nil {
		return items
	}
	return copyAt[[]any](request, "extraResources", bracketed(key), "items")
}

func getExtraResourcesFromContext(request map[string]any, key string) []any {
	return copyAt[[]any](request, "context", extraResourcesContextKey, bracketed(key), "items")
}

func getCredentialData(request map[string]any, name string) map[string][]byte {
	// Upstream turns the map back into a request, which a key that the template has added makes impossible.
	for field := range request {
		if !slices.Contains(requestFields, field) {
			return nil
		}
	}
	encoded := copyAt[map[string]any](request, "credentials", name, "credentialData", "data")
	if len(encoded) == 0 {
		return nil
	}
	data := make(map[string][]byte, len(encoded))
	for key, value := range encoded {
		text, _ := value.(string)
		data[key], _ = base64.StdEncoding.DecodeString(text)
	}
	return data
}

func getResourceCondition(conditionType string, resource map[string]any) v2.Condition {
	conditions, found := conditionsAt(resource, "resource", "status")
	if !found {
		conditions, _ = conditionsAt(resource, "status")
	}
	for _, condition := range conditions {
		if string(condition.Type) == conditionType {
			return condition
		}
	}
	return v2.Condition{Type: v2.ConditionType(conditionType), Status: "Unknown"}
}

// conditionsAt finds none if even one is malformed.
func conditionsAt(resource map[string]any, path ...string) ([]v2.Condition, bool) {
	value, found := valueAt(resource, path)
	status, isObject := value.(map[string]any)
	text, err := json.Marshal(status["conditions"])
	var conditions []v2.Condition
	if !found || (value != nil && !isObject) || err != nil || json.Unmarshal(text, &conditions) != nil {
		return nil, false
	}
	return conditions, true
}

// bracketed is the key that a name means inside a field path's brackets, where upstream puts it unescaped. A name
// that is a number would be a list index, so like one that breaks the path it means no key, and is returned empty.
func bracketed(name string) string {
	if _, err := strconv.ParseUint(name, 10, 32); err == nil || strings.ContainsAny(name, "[]") {
		return ""
	}
	return strings.Trim(name, `'"`)
}

func valueAt(value any, path []string) (any, bool) {
	for _, key := range path {
		object, _ := value.(map[string]any)
		next, found := object[key]
		if !found || key == "" {
			return nil, false
		}
		value = next
	}
	return value, true
}

// copyAt gives nil for a value that is missing or of another type. A template may change the copy freely.
func copyAt[T any](request map[string]any, path ...string) T {
	value, _ := valueAt(request, path)
	return as[T](copyValue(value))
}

// copyValue gives what a trip through JSON would, without the cost of one for the types that decoding makes.
func copyValue(value any) any {
	switch v := value.(type) {
	case nil, bool, string, int64:
		return v
	case map[string]any:
		if v == nil {
			return nil
		}
		object := make(map[string]any, len(v))
		for key, item := range v {
			object[key] = copyValue(item)
		}
		return object
	case []any:
		if v == nil {
			return nil
		}
		list := make([]any, len(v))
		for i, item := range v {
			list[i] = copyValue(item)
		}
		return list
	}
	text, err := json.Marshal(value)
	if err != nil {
		return nil
	}
	return readJSON(text)
}
