package cli

import (
	"strings"
	"unicode"
)

// Printable keeps text from a script or a log from steering the terminal. It is
// for output that passes such text on as it is, so tabs and line feeds stay.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\r':
			return -1
		case r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control):
			return unicode.ReplacementChar
		}
		return r
	}, s)
}
