package report

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MapText returns a deep copy of r in which f has replaced every string but
// the ids, verdicts, levels, statuses and axes.
func (r *Report) MapText(f func(string) string) *Report {
	c := mapText(*r, f)
	return &c
}

// mapText goes by reflection so that a field added later cannot be forgotten.
// The copy is also fit for JSON: no list is nil, and every number is finite.
func mapText[T Report | Finding](v T, f func(string) string) T {
	mapValue(reflect.ValueOf(&v).Elem(), f)
	return v
}

func mapValue(v reflect.Value, f func(string) string) {
	switch v.Kind() {
	case reflect.String:
		if v.Type() == reflect.TypeFor[string]() && v.Len() > 0 {
			v.SetString(f(v.String()))
		}
	case reflect.Float64:
		if math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0) {
			v.SetFloat(0)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			mapValue(v.Field(i), f)
		}
	case reflect.Slice:
		items := reflect.MakeSlice(v.Type(), v.Len(), v.Len())
		reflect.Copy(items, v)
		v.Set(items)
		for i := range v.Len() {
			mapValue(v.Index(i), f)
		}
	}
}

// Printable spells out, as \x1b or \u202e, whatever in s could steer a terminal,
// reorder the text around it or spoil XML. Line feeds stay, and tabs become
// spaces.
func Printable(s string) string {
	var b strings.Builder
	for s = strings.ReplaceAll(s, "\r\n", "\n"); s != ""; {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case r == '\t':
			b.WriteByte(' ')
		case r == '\n' || !unprintable(r) && (r != utf8.RuneError || size > 1):
			b.WriteRune(r)
		case size == 1:
			fmt.Fprintf(&b, `\x%02x`, s[0])
		default:
			fmt.Fprintf(&b, `\u%04x`, r)
		}
		s = s[size:]
	}
	return b.String()
}

func unprintable(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) || r == 0xfffe || r == 0xffff
}
