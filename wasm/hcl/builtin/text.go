package builtin

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"fmt"
	"hash"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/zclconf/go-cty/cty/function"
)

func replace(args []string) (string, error) {
	text, old, replacement := args[0], args[1], args[2]
	if len(old) < 2 || old[0] != '/' || old[len(old)-1] != '/' {
		return strings.ReplaceAll(text, old, replacement), nil
	}
	pattern, err := regexp.Compile(old[1 : len(old)-1])
	if err != nil {
		return "", err
	}
	return pattern.ReplaceAllString(text, replacement), nil
}

func digest(start func() hash.Hash, spell func([]byte) string) function.Function {
	return mapping(func(text string) string {
		h := start()
		h.Write([]byte(text))
		return spell(h.Sum(nil))
	})
}

func base64Decode(args []string) (string, error) {
	decoded, err := base64.StdEncoding.DecodeString(args[0])
	if err != nil {
		return "", fmt.Errorf("failed to decode base64 data %q", args[0])
	}
	if !utf8.Valid(decoded) {
		return "", errors.New("the result of decoding the provided string is not valid UTF-8")
	}
	return string(decoded), nil
}

// base64Gzip flushes before it closes, which leaves an empty block in the output, as upstream's has.
func base64Gzip(text string) string {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	// Writing to memory cannot fail.
	_, _ = writer.Write([]byte(text))
	_ = writer.Flush()
	_ = writer.Close()
	return base64.StdEncoding.EncodeToString(packed.Bytes())
}

func textEncodeBase64(args []string) (string, error) {
	set, name, err := characterSet(args[1])
	if err != nil {
		return "", err
	}
	encoded, err := set.NewEncoder().Bytes([]byte(args[0]))
	if err != nil {
		return "", function.NewArgErrorf(0, "the given string contains characters that cannot be represented in %s", name)
	}
	return base64.StdEncoding.EncodeToString(encoded), nil
}

func textDecodeBase64(args []string) (string, error) {
	set, name, err := characterSet(args[1])
	if err != nil {
		return "", err
	}
	encoded, err := base64.StdEncoding.DecodeString(args[0])
	if offset, corrupt := err.(base64.CorruptInputError); corrupt {
		// The grammar is upstream's.
		return "", function.NewArgErrorf(0, "the given value is has an invalid base64 symbol at offset %d", int64(offset))
	}
	decoded, err := set.NewDecoder().Bytes(encoded)
	if err != nil || bytes.ContainsRune(decoded, utf8.RuneError) {
		return "", function.NewArgErrorf(0, "the given string contains symbols that are not defined for %s", name)
	}
	return string(decoded), nil
}
