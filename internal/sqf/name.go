package sqf

// The game ignores the case of ASCII letters only.

// A key is the name of a global variable, with its hash.
type key struct {
	name string
	hash uint32
}

// makeKey hashes eight bytes at a time. Setting bit 5 of each folds case, and
// merges a few other characters too, which costs only a comparison.
func makeKey(name string) key {
	const fold, mix = 0x2020202020202020, 0x9e3779b97f4a7c15
	h, s := uint64(len(name)), name
	for ; len(s) >= 8; s = s[8:] {
		word := uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
			uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
		h = (h ^ (word | fold)) * mix
		h ^= h >> 32
	}
	var tail uint64
	for i := range len(s) {
		tail = tail<<8 | uint64(s[i])
	}
	h = (h ^ (tail | fold)) * mix
	return key{name, uint32((h ^ h>>32) * mix >> 32)}
}

func equalFold(a, b string) bool {
	if len(a) != len(b) {
		return false
	}
	if a == b {
		return true
	}
	for i := range len(a) {
		if toLower(a[i]) != toLower(b[i]) {
			return false
		}
	}
	return true
}

func appendLower(out []byte, s string) []byte {
	for i := range len(s) {
		out = append(out, toLower(s[i]))
	}
	return out
}

func toLower(c byte) byte {
	if c-'A' < 26 {
		return c + ('a' - 'A')
	}
	return c
}

func toUpper(c byte) byte {
	if c-'a' < 26 {
		return c - ('a' - 'A')
	}
	return c
}
