package fuzz

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/wasp-warfare/waspcheck/golden"
	"github.com/wasp-warfare/waspcheck/internal/arbitrary"
	"github.com/wasp-warfare/waspcheck/model"
	"github.com/wasp-warfare/waspcheck/spec"
)

// FuzzScenarioText checks that whatever parses is valid, prints as text that
// parses to the same scenario, and can be played.
func FuzzScenarioText(f *testing.F) {
	for _, g := range golden.Scenarios() {
		f.Add([]byte(g.Scenario.String()))
	}
	f.Add([]byte(arbitrary.Scenario(arbitrary.Bytes(3, 0)).String()))
	f.Add([]byte("\xef\xbb\xbfscenario 1\r\nseed 7 # remark\r\nassume K14=at-once\r\nat 2.5 when-paused leave a noticed=.25\r\nat 1 skill even"))
	f.Add([]byte("\xff\xfes\x00c\x00e\x00n\x00a\x00r\x00i\x00o\x00 \x001\x00"))
	f.Fuzz(func(t *testing.T, text []byte) {
		s, err := spec.ParseScenario(text)
		if err != nil {
			return
		}
		if err := s.Validate(); err != nil {
			t.Fatalf("%v\n\n%s", err, s)
		}
		again, _ := spec.ParseScenario([]byte(s.String())) // Validate has seen it parse
		if diff := cmp.Diff(s, again); diff != "" {
			t.Fatalf("printing and parsing changed the scenario:\n%s\n%s", diff, s)
		}
		if trace := model.Run(s, model.Shipped).Trace; trace.End != s.End {
			t.Fatalf("the run ended at %v\n\n%s", trace.End, s)
		}
	})
}
