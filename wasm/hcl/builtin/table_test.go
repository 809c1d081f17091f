package builtin

import (
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
)

// answer is the value as JSON, "unknown", or the error's detail. The variable `later` is unknown.
func answer(t *testing.T, text string) string {
	t.Helper()
	expr, problems := hclsyntax.ParseExpression([]byte(text), "", hcl.InitialPos)
	if problems.HasErrors() {
		t.Fatal(problems)
	}
	variables := map[string]cty.Value{"later": cty.DynamicVal}
	value, problems := expr.Value(&hcl.EvalContext{Functions: All(func() {}), Variables: variables})
	if problems.HasErrors() {
		return problems[0].Detail
	}
	if !value.IsWhollyKnown() {
		return "unknown"
	}
	encoded, err := ctyjson.Marshal(value, value.Type())
	if err != nil {
		t.Fatal(err)
	}
	return string(encoded)
}

func TestThereAre96Functions(t *testing.T) {
	if got := len(All(nil)); got != 96 {
		t.Errorf("got %d", got)
	}
}

func TestValues(t *testing.T) {
	for text, want := range map[string]string{
		`alltrue([true, later])`:                      "unknown",
		`alltrue([false, later])`:                     "false",
		`anytrue([later, true])`:                      "true",
		`anytrue([later, false])`:                     "unknown",
		`coalesce("a", later)`:                        `"a"`,
		`coalesce(later, "a")`:                        "unknown",
		`coalesce(null, "", "b")`:                     `"b"`,
		`index(["a", later], "a")`:                    "0",
		`index([later, "a"], "a")`:                    "unknown",
		`length([later, 1])`:                          "2",
		`length(later)`:                               "unknown",
		`length(tomap({ a = 1 }))`:                    "1",
		`lookup({ a = 1, b = later }, "a")`:           "1",
		`lookup({ a = 1 }, "a", later)`:               "1",
		`lookup({}, "a", later)`:                      "unknown",
		`matchkeys(["a"], ["x"], [later])`:            "[]",
		`matchkeys(["a"], [later], ["x"])`:            "unknown",
		`matchkeys([], [], [])`:                       "[]",
		`one(toset([later, "a"]))`:                    "unknown",
		`one(tolist([]))`:                             "null",
		`sum([1, later])`:                             "unknown",
		`tostring(later)`:                             "unknown",
		`transpose({ a = [later] })`:                  "unknown",
		`cidrhost("fd00::/32", 18446744073709551616)`: `"fd00:0:0:1::"`,
		`cidrsubnet("010.0.0.0/08", 8, 2)`:            `"10.2.0.0/16"`,
		`replace("a/b", "/", "")`:                     `"ab"`,
		`textencodebase64("hi", "us-ascii")`:          `"aGk="`,
	} {
		if got := answer(t, text); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestErrors(t *testing.T) {
	for text, want := range map[string]string{
		`cidrsubnets("255.255.255.0/24", 1, 1, 1)`: "not enough remaining address space",
		`cidrsubnets("nope", 1)`:                   `"prefix" parameter: invalid CIDR expression`,
		`cidrsubnets("0.0.0.0/8", 1)`:              "after 255.128.0.0/9",
		`timecmp("2023-01-01T25:00:00Z", "")`:      `cannot use ":00:00Z" as hour`,
		`coalesce()`:                               "all arguments must have the same type",
		`one(tolist([1, 2]))`:                      "either zero or one elements",
		`sum([1 / 0, -1 / 0])`:                     "opposing infinities",
		`textdecodebase64("/w==", "us-ascii")`:     "not defined for US-ASCII",
		`textencodebase64("é", "us-ascii")`:        "cannot be represented in US-ASCII",
		`textencodebase64("a", "Shift_JIS")`:       "function-hcl supports Shift_JIS, but Fixpoint does not",
		`transpose({ a = [null] })`:                "must not contain null",
	} {
		if got := answer(t, text); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}
