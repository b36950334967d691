package spell

import "testing"

func TestNearest(t *testing.T) {
	candidates := []string{"group-cap", "group-tap", "trash-timeout"}
	for name, want := range map[string]string{
		"trash-timout":   "trash-timeout",
		"trash-timeoutt": "trash-timeout",
		"group-tip":      "group-tap",
		"group-gap":      "group-cap", // the first of two that are as near
		"timeout":        "",
		"":               "",
	} {
		if got := Nearest(name, candidates); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", name, got, want)
		}
	}
}
