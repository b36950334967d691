package gate_test

import (
	"strings"
	"testing"

	"github.com/wasp-warfare/waspcheck/internal/gate"
	"github.com/wasp-warfare/waspcheck/spec"
)

func TestEachCauseHasItsOwnReplayFile(t *testing.T) {
	t.Parallel()
	if got, want := gate.ReplayFile(spec.TrashTimeout, "early/wreck"), "trash-timeout.early-wreck.scenario"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	long := strings.Repeat("word ", 30)
	for _, pair := range [][2]string{{"compare.sqf/*", "compare.sqf/>"}, {long + "one", long + "two"}} {
		if name := gate.ReplayFile(spec.NoScriptError, pair[0]); name == gate.ReplayFile(spec.NoScriptError, pair[1]) {
			t.Errorf("%q share %s", pair, name)
		}
	}
}
