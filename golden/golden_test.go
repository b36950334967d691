package golden_test

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/wasp-warfare/waspcheck/golden"
	"github.com/wasp-warfare/waspcheck/internal/linediff"
	"github.com/wasp-warfare/waspcheck/model"
	"github.com/wasp-warfare/waspcheck/properties"
	"github.com/wasp-warfare/waspcheck/spec"
)

var update = flag.Bool("update", false, "rewrite the files in testdata")

var profiles = []model.Profile{model.Shipped, model.Hardened}

// findingsFile lists what the shipped profile breaks in each scenario. The hardened one breaks nothing.
const findingsFile = "findings.txt"

func logFile(name string, p model.Profile) string { return fmt.Sprintf("%s.%s.rpt", name, p) }

func compare(t *testing.T, file string, got []byte) {
	t.Helper()
	path := filepath.Join("testdata", file)
	if *update {
		if err := os.WriteFile(path, got, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatalf("%v; to write it: go test ./golden -update", err)
	}
	if !bytes.Equal(want, got) {
		t.Errorf("%s\nIf the change is meant: go test ./golden -update",
			linediff.Unified(path, "the model", linediff.Lines(string(want)), linediff.Lines(string(got))))
	}
}

func TestLogs(t *testing.T) {
	for _, g := range golden.Scenarios() {
		for _, p := range profiles {
			t.Run(g.Name+"/"+p.String(), func(t *testing.T) {
				compare(t, logFile(g.Name, p), model.Run(g.Scenario, p).RPT())
			})
		}
	}
}

func TestShippedFindings(t *testing.T) {
	var text bytes.Buffer
	for _, g := range golden.Scenarios() {
		fmt.Fprintln(&text, g.Name)
		for _, r := range properties.Check(model.Run(g.Scenario, model.Shipped).Trace) {
			for _, f := range r.Findings {
				fmt.Fprintf(&text, "\t%s (%s) at %s\n", f.Rule, f.Cause, f.Place)
			}
		}
	}
	compare(t, findingsFile, text.Bytes())
}

// No update can make this pass, so rewriting the files cannot hide a regression of the hardened profile.
func TestHardenedPassesEveryRule(t *testing.T) {
	want, got := map[spec.RuleID]spec.Verdict{}, map[spec.RuleID]spec.Verdict{}
	for _, g := range golden.Scenarios() {
		for _, r := range properties.Check(model.Run(g.Scenario, model.Hardened).Trace) {
			want[r.Rule] = spec.Pass
			if got[r.Rule] == "" || got[r.Rule] == spec.NotExercised {
				got[r.Rule] = r.Verdict
			}
			for _, f := range r.Findings {
				t.Errorf("%s breaks %s: %s", g.Name, f.Rule, f.Message)
			}
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("verdicts over all the scenarios (-want +got):\n%s", diff)
	}
}

func TestHeadlinesBreakTheirRule(t *testing.T) {
	for _, g := range golden.Scenarios() {
		rule, ok := strings.CutPrefix(g.Name, "headline-")
		if !ok {
			continue
		}
		want := spec.Fail
		if spec.RuleID(rule) == spec.PersistentNeverReaped {
			want = spec.Pass // it takes a pause to break, as in groups-flagged-after-check
		}
		results := properties.Check(model.Run(g.Scenario, model.Shipped).Trace)
		i := slices.IndexFunc(results, func(r properties.Result) bool { return string(r.Rule) == rule })
		if i < 0 || results[i].Verdict != want {
			t.Errorf("%s does not give its rule the verdict %s under the shipped profile", g.Name, want)
		}
	}
}

func TestChecklistIsCovered(t *testing.T) {
	for line := 1; line <= 10; line++ {
		prefix := fmt.Sprintf("checklist-%02d-", line)
		if !slices.ContainsFunc(golden.Scenarios(), func(g golden.Named) bool { return strings.HasPrefix(g.Name, prefix) }) {
			t.Errorf("no scenario's name starts with %s", prefix)
		}
	}
}

func TestNoFileIsLeftOver(t *testing.T) {
	wanted := []string{findingsFile}
	for _, g := range golden.Scenarios() {
		for _, p := range profiles {
			wanted = append(wanted, logFile(g.Name, p))
		}
	}
	entries, err := os.ReadDir("testdata")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if !slices.Contains(wanted, entry.Name()) {
			t.Errorf("testdata/%s belongs to no scenario: delete it", entry.Name())
		}
	}
}
