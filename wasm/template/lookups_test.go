package template

import "testing"

func TestAChangedLookupLeavesTheNextAlone(t *testing.T) {
	const first = `(first (getExtraResources . "found")).resource`
	for _, change := range []string{
		`{{ $_ := set ` + first + ` "kind" "Changed" }}`,
		`{{ if unset ` + first + ` "kind" }}{{ end }}`,
		`{{ $_ := merge ` + first + ` (dict "more" 1) }}`,
		`{{ $_ := mustMerge ` + first + ` (dict "more" 1) }}`,
		`{{ $_ := (mergeOverwrite ` + first + ` (dict "kind" 1)).kind }}`,
		`{{ define "change" }}{{ $_ := mustMergeOverwrite . (dict "kind" 1) }}{{ end }}{{ template "change" ` + first + ` }}`,
	} {
		expect(t, engine.Render(jobOf(t, change+`{{ `+first+` }}`)).Text, "map[kind:New]")
	}
}

func TestARepeatedLookupIsCopiedOnce(t *testing.T) {
	text := `{{ eq (printf "%p" (getExtraResources . "found")) (printf "%p" (getExtraResources . "found")) }}`
	expect(t, engine.Render(jobOf(t, text)).Text, "true")
}

func TestLookupsAreToldApart(t *testing.T) {
	text := `{{ getExtraResources . "found" | len }} {{ getExtraResources (dict) "found" | len }} {{ getExtraResourcesFromContext . "found" | len }}`
	expect(t, engine.Render(jobOf(t, text)).Text, "1 0 0")
}
