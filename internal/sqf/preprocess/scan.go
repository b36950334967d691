package preprocess

import "strings"

const byteOrderMark = "\xef\xbb\xbf"

// Blank overwrites the comments, directives and byte order mark of a raw file
// with spaces. The result can be parsed, and its offsets and lines are those
// of the raw file. Macros stay unexpanded and both arms of a condition remain.
func Blank(src string) string {
	out := []byte(src)
	blank := func(start, end int) int {
		for i := start; i < end; i++ {
			if out[i] != '\n' {
				out[i] = ' '
			}
		}
		return end
	}
	i, start := 0, true
	if strings.HasPrefix(src, byteOrderMark) {
		i = blank(0, len(byteOrderMark))
	}
	for i < len(src) {
		c := src[i]
		switch end := commentEnd(src, i); {
		case end > i:
			i = blank(i, end)
		case start && c == '#':
			_, end = directiveText(src, i+1)
			i = blank(i, end)
		default:
			start = c == '\n' || start && isSpace(c)
			i = tokenEnd(src, i)
		}
	}
	return string(out)
}

// commentEnd returns the end of the comment that starts at i, or i if none does.
func commentEnd(text string, i int) int {
	if text[i] != '/' || i+1 == len(text) {
		return i
	}
	switch text[i+1] {
	case '/':
		if n := strings.IndexByte(text[i:], '\n'); n >= 0 {
			return i + n
		}
	case '*':
		if n := strings.Index(text[i+2:], "*/"); n >= 0 {
			return i + n + 4
		}
	default:
		return i
	}
	return len(text)
}

// tokenEnd returns the end of the string, word or single byte that starts at i.
func tokenEnd(text string, i int) int {
	switch c := text[i]; {
	case c == '"':
		if n := strings.IndexByte(text[i+1:], '"'); n >= 0 {
			return i + n + 2
		}
		return len(text)
	case isWord(c):
		word, _ := cutWord(text[i:])
		return i + len(word)
	}
	return i + 1
}

// directiveText returns the rest of the line from i on, with continued lines
// joined and comments dropped, and the offset of the line break that ends it.
func directiveText(text string, i int) (string, int) {
	var out []byte
	quoted := false
	for i < len(text) && text[i] != '\n' {
		switch {
		case strings.HasPrefix(text[i:], "\\\n"):
			i += 2
		case strings.HasPrefix(text[i:], "\\\r\n"):
			i += 3
		case !quoted && commentEnd(text, i) > i:
			i = commentEnd(text, i)
		default:
			quoted = quoted != (text[i] == '"')
			out = append(out, text[i])
			i++
		}
	}
	return string(out), i
}

func cutWord(s string) (word, rest string) {
	i := 0
	for i < len(s) && isWord(s[i]) {
		i++
	}
	return s[:i], s[i:]
}

func trimSpace(s string) string { return strings.Trim(s, " \t\r") }

func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\r' }
func isWord(c byte) bool  { return c|0x20-'a' < 26 || c-'0' < 10 || c == '_' }
