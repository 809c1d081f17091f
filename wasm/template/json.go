package template

import kjson "k8s.io/apimachinery/pkg/util/json"

// readJSON reads JSON that an encoder wrote, as Kubernetes does: a whole number that fits is an int64.
func readJSON(text []byte) (value any) {
	if err := kjson.Unmarshal(text, &value); err != nil {
		panic(err)
	}
	return value
}
