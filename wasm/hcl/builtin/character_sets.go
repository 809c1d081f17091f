package builtin

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/zclconf/go-cty/cty/function"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

// characterSets stands in for x/text's ianaindex, which links every table and takes the binary past its budget. Each
// row has the IANA name and then its aliases. The Chinese, Japanese and Korean sets, 330 KB gzipped, are left out.
var characterSets = []struct {
	encoding encoding.Encoding
	names    string
}{
	{ascii{}, "US-ASCII ansi_x3.4-1968 ansi_x3.4-1986 cp367 csascii ibm367 iso-ir-6 iso646-us iso_646.irv:1991 us"},
	{unicode.UTF8, "UTF-8 csutf8"},
	{unicode.UTF16(unicode.BigEndian, unicode.UseBOM), "UTF-16 csutf16"},
	{unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), "UTF-16BE csutf16be"},
	{unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), "UTF-16LE csutf16le"},
	{charmap.CodePage037, "IBM037 cp037 csibm037 ebcdic-cp-ca ebcdic-cp-nl ebcdic-cp-us ebcdic-cp-wt"},
	{charmap.CodePage437, "IBM437 437 cp437 cspc8codepage437"},
	{charmap.CodePage850, "IBM850 850 cp850 cspc850multilingual"},
	{charmap.CodePage852, "IBM852 852 cp852 cspcp852"},
	{charmap.CodePage855, "IBM855 855 cp855 csibm855"},
	{charmap.CodePage858, "IBM00858 ccsid00858 cp00858 csibm00858 pc-multilingual-850+euro"},
	{charmap.CodePage860, "IBM860 860 cp860 csibm860"},
	{charmap.CodePage862, "IBM862 862 cp862 cspc862latinhebrew"},
	{charmap.CodePage863, "IBM863 863 cp863 csibm863"},
	{charmap.CodePage865, "IBM865 865 cp865 csibm865"},
	{charmap.CodePage866, "IBM866 866 cp866 csibm866"},
	{charmap.CodePage1047, "IBM1047 csibm1047 ibm-1047"},
	{charmap.CodePage1140, "IBM01140 ccsid01140 cp01140 csibm01140 ebcdic-us-37+euro"},
	{charmap.ISO8859_1, "ISO_8859-1:1987 cp819 csisolatin1 ibm819 iso-8859-1 iso-ir-100 iso_8859-1 l1 latin1"},
	{charmap.ISO8859_2, "ISO_8859-2:1987 csisolatin2 iso-8859-2 iso-ir-101 iso_8859-2 l2 latin2"},
	{charmap.ISO8859_3, "ISO_8859-3:1988 csisolatin3 iso-8859-3 iso-ir-109 iso_8859-3 l3 latin3"},
	{charmap.ISO8859_4, "ISO_8859-4:1988 csisolatin4 iso-8859-4 iso-ir-110 iso_8859-4 l4 latin4"},
	{charmap.ISO8859_5, "ISO_8859-5:1988 csisolatincyrillic cyrillic iso-8859-5 iso-ir-144 iso_8859-5"},
	{charmap.ISO8859_6, "ISO_8859-6:1987 arabic asmo-708 csisolatinarabic ecma-114 iso-8859-6 iso-ir-127 iso_8859-6"},
	{charmap.ISO8859_6E, "ISO_8859-6-E csiso88596e iso-8859-6-e"},
	{charmap.ISO8859_6I, "ISO_8859-6-I csiso88596i iso-8859-6-i"},
	{charmap.ISO8859_7, "ISO_8859-7:1987 csisolatingreek ecma-118 elot_928 greek greek8 iso-8859-7 iso-ir-126 iso_8859-7"},
	{charmap.ISO8859_8, "ISO_8859-8:1988 csisolatinhebrew hebrew iso-8859-8 iso-ir-138 iso_8859-8"},
	{charmap.ISO8859_8E, "ISO_8859-8-E csiso88598e iso-8859-8-e"},
	{charmap.ISO8859_8I, "ISO_8859-8-I csiso88598i iso-8859-8-i"},
	{charmap.ISO8859_9, "ISO_8859-9:1989 csisolatin5 iso-8859-9 iso-ir-148 iso_8859-9 l5 latin5"},
	{charmap.ISO8859_10, "ISO-8859-10 csisolatin6 iso-ir-157 iso_8859-10:1992 l6 latin6"},
	{charmap.ISO8859_13, "ISO-8859-13 csiso885913"},
	{charmap.ISO8859_14, "ISO-8859-14 csiso885914 iso-celtic iso-ir-199 iso_8859-14 iso_8859-14:1998 l8 latin8"},
	{charmap.ISO8859_15, "ISO-8859-15 csiso885915 iso_8859-15 latin-9"},
	{charmap.ISO8859_16, "ISO-8859-16 csiso885916 iso-ir-226 iso_8859-16 iso_8859-16:2001 l10 latin10"},
	{charmap.KOI8R, "KOI8-R cskoi8r"},
	{charmap.KOI8U, "KOI8-U cskoi8u"},
	{charmap.Macintosh, "macintosh csmacintosh mac"},
	{charmap.Windows874, "windows-874 cswindows874"},
	{charmap.Windows1250, "windows-1250 cswindows1250"},
	{charmap.Windows1251, "windows-1251 cswindows1251"},
	{charmap.Windows1252, "windows-1252 cswindows1252"},
	{charmap.Windows1253, "windows-1253 cswindows1253"},
	{charmap.Windows1254, "windows-1254 cswindows1254"},
	{charmap.Windows1255, "windows-1255 cswindows1255"},
	{charmap.Windows1256, "windows-1256 cswindows1256"},
	{charmap.Windows1257, "windows-1257 cswindows1257"},
	{charmap.Windows1258, "windows-1258 cswindows1258"},
	{nil, "Extended_UNIX_Code_Packed_Format_for_Japanese cseucpkdfmtjapanese euc-jp"},
	{nil, "ISO-2022-JP csiso2022jp"},
	{nil, "Shift_JIS csshiftjis ms_kanji"},
	{nil, "EUC-KR cseuckr"},
	{nil, "GB18030 csgb18030"},
	{nil, "GBK cp936 csgbk ms936 windows-936"},
	{nil, "HZ-GB-2312"},
	{nil, "Big5 csbig5"},
}

func characterSet(alias string) (set encoding.Encoding, name string, err error) {
	wanted := strings.ToLower(strings.TrimSpace(alias))
	for _, row := range characterSets {
		if !slices.Contains(strings.Fields(strings.ToLower(row.names)), wanted) {
			continue
		}
		if name, _, _ = strings.Cut(row.names, " "); row.encoding == nil {
			return nil, "", function.NewArgErrorf(1, "function-hcl supports %s, but Fixpoint does not", name)
		}
		return row.encoding, name, nil
	}
	return nil, "", function.NewArgErrorf(1, "%q is not a supported IANA encoding name or alias in this Terraform version", alias)
}

type ascii struct{ transform.NopResetter }

func (ascii) NewDecoder() *encoding.Decoder {
	return &encoding.Decoder{Transformer: runes.Map(func(r rune) rune {
		if r >= utf8.RuneSelf {
			return utf8.RuneError
		}
		return r
	})}
}

func (a ascii) NewEncoder() *encoding.Encoder { return &encoding.Encoder{Transformer: a} }

func (ascii) Transform(to, from []byte, atEOF bool) (int, int, error) {
	if slices.ContainsFunc(from, func(b byte) bool { return b >= utf8.RuneSelf }) {
		return 0, 0, encoding.ErrInvalidUTF8
	}
	return transform.Nop.Transform(to, from, atEOF)
}
