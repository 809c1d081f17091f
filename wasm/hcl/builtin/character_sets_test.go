package builtin

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/ianaindex"
)

func TestCharacterSetsAgreeWithTheIANAIndex(t *testing.T) {
	for _, row := range characterSets {
		names := strings.Fields(row.names)
		for _, alias := range names {
			want, err := ianaindex.IANA.Encoding(alias)
			if err != nil {
				t.Fatalf("%s: %v", alias, err)
			}
			if name, _ := ianaindex.IANA.Name(want); name != names[0] {
				t.Errorf("%s is %s, not %s", alias, name, names[0])
			}
			if row.encoding == nil {
				continue
			}
			for _, text := range []string{"Az", "é", "€", "я"} {
				ours, _ := row.encoding.NewEncoder().String(text)
				if theirs, _ := want.NewEncoder().String(text); ours != theirs {
					t.Errorf("%s writes %s as %q, want %q", alias, text, ours, theirs)
				}
			}
		}
	}
}
