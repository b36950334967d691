package linediff

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestUnified(t *testing.T) {
	tests := []struct{ name, want, got, diff string }{
		{"equal", "a b", "a b", ""},
		{"from nothing", "", "a", "--- w\n+++ g\n@@ -0,0 +1,1 @@\n+a\n"},
		{"invalid bytes differ", "\xfe", "\xff", "--- w\n+++ g\n@@ -1,1 +1,1 @@\n-\xfe\n+\xff\n"},
		{"two hunks", "a b c d e f g h i j", "A b c d e f g h i",
			"--- w\n+++ g\n@@ -1,4 +1,4 @@\n-a\n+A\n b\n c\n d\n@@ -7,4 +7,3 @@\n g\n h\n i\n-j\n"},
	}
	for _, tt := range tests {
		if diff := Unified("w", "g", strings.Fields(tt.want), strings.Fields(tt.got)); diff != tt.diff {
			t.Errorf("%s: got\n%swant\n%s", tt.name, diff, tt.diff)
		}
	}
}

func TestDiffPatchesWantIntoGot(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for round := range 300 {
		size, odds := rng.IntN(60), 8
		if round == 0 {
			size, odds = 3*maxAligned, 200
		}
		var want, got []string
		for range size {
			line := strconv.Itoa(rng.IntN(size))
			if rng.IntN(odds) > 0 {
				want = append(want, line)
			}
			if rng.IntN(odds) > 0 {
				got = append(got, line)
			}
		}
		diff := Unified("w", "g", want, got)
		if !slices.Equal(patch(t, want, diff), got) {
			t.Fatalf("round %d: this diff does not give the second file:\n%s", round, diff)
		}
	}
}

// patch applies a unified diff, trusting its line numbers.
func patch(t *testing.T, old []string, diff string) []string {
	t.Helper()
	var out []string
	at := 0
	for i, line := range Lines(diff) {
		switch {
		case i < 2:
		case line[0] == '@':
			var start, n int
			if _, err := fmt.Sscanf(line, "@@ -%d,%d", &start, &n); err != nil {
				t.Fatal(err)
			}
			if n > 0 {
				start--
			}
			out, at = append(out, old[at:start]...), start
		case line[0] == '+':
			out = append(out, line[1:])
		case old[at] != line[1:]:
			t.Fatalf("the diff has %q at line %d, the file %q", line, at+1, old[at])
		case line[0] == ' ':
			out, at = append(out, old[at]), at+1
		default:
			at++
		}
	}
	return append(out, old[at:]...)
}
