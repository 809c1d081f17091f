// Package builtin holds the functions that function-hcl offers. Those that no library provides behave as Terraform's
// manual describes, with the parameter names and messages that function-hcl gives.
package builtin

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"net/url"
	"strings"

	"github.com/hashicorp/hcl/v2/ext/tryfunc"
	yaml "github.com/zclconf/go-cty-yaml"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

// All returns the functions by name. `timestamp` calls onClock each time it reads the clock.
func All(onClock func()) map[string]function.Function {
	return map[string]function.Function{
		"abs":             stdlib.AbsoluteFunc,
		"ceil":            stdlib.CeilFunc,
		"chomp":           stdlib.ChompFunc,
		"chunklist":       stdlib.ChunklistFunc,
		"coalescelist":    stdlib.CoalesceListFunc,
		"compact":         stdlib.CompactFunc,
		"concat":          stdlib.ConcatFunc,
		"contains":        stdlib.ContainsFunc,
		"csvdecode":       stdlib.CSVDecodeFunc,
		"distinct":        stdlib.DistinctFunc,
		"element":         stdlib.ElementFunc,
		"flatten":         stdlib.FlattenFunc,
		"floor":           stdlib.FloorFunc,
		"format":          stdlib.FormatFunc,
		"formatdate":      stdlib.FormatDateFunc,
		"formatlist":      stdlib.FormatListFunc,
		"indent":          stdlib.IndentFunc,
		"join":            stdlib.JoinFunc,
		"jsondecode":      stdlib.JSONDecodeFunc,
		"jsonencode":      stdlib.JSONEncodeFunc,
		"keys":            stdlib.KeysFunc,
		"log":             stdlib.LogFunc,
		"lower":           stdlib.LowerFunc,
		"max":             stdlib.MaxFunc,
		"merge":           stdlib.MergeFunc,
		"min":             stdlib.MinFunc,
		"parseint":        stdlib.ParseIntFunc,
		"pow":             stdlib.PowFunc,
		"range":           stdlib.RangeFunc,
		"regex":           stdlib.RegexFunc,
		"regexall":        stdlib.RegexAllFunc,
		"reverse":         stdlib.ReverseListFunc,
		"setintersection": stdlib.SetIntersectionFunc,
		"setproduct":      stdlib.SetProductFunc,
		"setsubtract":     stdlib.SetSubtractFunc,
		"setunion":        stdlib.SetUnionFunc,
		"signum":          stdlib.SignumFunc,
		"slice":           stdlib.SliceFunc,
		"sort":            stdlib.SortFunc,
		"split":           stdlib.SplitFunc,
		"strrev":          stdlib.ReverseFunc,
		"substr":          stdlib.SubstrFunc,
		"timeadd":         stdlib.TimeAddFunc,
		"title":           stdlib.TitleFunc,
		"trim":            stdlib.TrimFunc,
		"trimprefix":      stdlib.TrimPrefixFunc,
		"trimspace":       stdlib.TrimSpaceFunc,
		"trimsuffix":      stdlib.TrimSuffixFunc,
		"upper":           stdlib.UpperFunc,
		"values":          stdlib.ValuesFunc,
		"zipmap":          stdlib.ZipmapFunc,

		"can":        tryfunc.CanFunc,
		"try":        tryfunc.TryFunc,
		"yamldecode": yaml.YAMLDecodeFunc,
		"yamlencode": yaml.YAMLEncodeFunc,

		"alltrue":          fixed(cty.Bool, allTrue, parameter("list", cty.List(cty.Bool))),
		"anytrue":          fixed(cty.Bool, anyTrue, parameter("list", cty.List(cty.Bool))),
		"base64decode":     textual(base64Decode, "str"),
		"base64encode":     mapping(func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }),
		"base64gzip":       mapping(base64Gzip),
		"base64sha256":     digest(sha256.New, base64.StdEncoding.EncodeToString),
		"base64sha512":     digest(sha512.New, base64.StdEncoding.EncodeToString),
		"cidrhost":         fixed(cty.String, cidrHost, prefix, parameter("hostnum", cty.Number)),
		"cidrnetmask":      fixed(cty.String, cidrNetmask, prefix),
		"cidrsubnet":       fixed(cty.String, cidrSubnet, prefix, newBits, parameter("netnum", cty.Number)),
		"cidrsubnets":      cidrSubnets,
		"coalesce":         coalesce,
		"endswith":         predicate(strings.HasSuffix, "suffix"),
		"index":            fixed(cty.Number, index, parameter("list", anyType), parameter("value", anyType)),
		"length":           length,
		"list":             retired("list", "tolist([ ... ])"),
		"lookup":           lookup,
		"map":              retired("map", "tomap({ ... })"),
		"matchkeys":        matchKeys,
		"md5":              digest(md5.New, hex.EncodeToString),
		"one":              one,
		"replace":          textual(replace, "str", "substr", "replace"),
		"rsadecrypt":       textual(rsaDecrypt, "ciphertext", "privatekey"),
		"sha1":             digest(sha1.New, hex.EncodeToString),
		"sha256":           digest(sha256.New, hex.EncodeToString),
		"sha512":           digest(sha512.New, hex.EncodeToString),
		"startswith":       predicate(strings.HasPrefix, "prefix"),
		"strcontains":      predicate(strings.Contains, "substr"),
		"sum":              fixed(cty.Number, sum, parameter("list", anyType)),
		"textdecodebase64": textual(textDecodeBase64, "source", "encoding"),
		"textencodebase64": textual(textEncodeBase64, "string", "encoding"),
		"timecmp":          fixed(cty.Number, timeCompare, parameter("timestamp_a", cty.String), parameter("timestamp_b", cty.String)),
		"timestamp":        timestamp(onClock),
		"tobool":           conversion(cty.Bool),
		"tolist":           conversion(cty.List(anyType)),
		"tomap":            conversion(cty.Map(anyType)),
		"tonumber":         conversion(cty.Number),
		"toset":            conversion(cty.Set(anyType)),
		"tostring":         conversion(cty.String),
		"transpose":        fixed(listsByKey, transpose, parameter("values", listsByKey)),
		"urlencode":        mapping(url.QueryEscape),
	}
}
