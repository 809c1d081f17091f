package template

import (
	"encoding/json"
	"testing"
	"unicode/utf8"

	kjson "k8s.io/apimachinery/pkg/util/json"
)

func FuzzReadJSON(f *testing.F) {
	for _, seed := range []string{
		request, `[]`, `{"": {}, "a": [[], null, true, false]}`, `"\ud83d\ude00 \/ \ud800 \\"`, `"é\n\u00e9\""`,
		`[0, -0, 2.0, 1e3, 1e+21, 9223372036854775807, 9223372036854775808, -1.5e-7]`, `{"a":1,"a":2}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		var want any
		if !json.Valid(text) || !utf8.Valid(text) || kjson.Unmarshal(text, &want) != nil {
			t.Skip()
		}
		expect(t, readJSON(text), want)
	})
}
