package sample_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/wasp-warfare/waspcheck/internal/sample"
	"github.com/wasp-warfare/waspcheck/spec"
)

// What the gate makes of the sample and its overlays is tested in package gate.

func TestEveryRuleHasAFault(t *testing.T) {
	for _, rule := range spec.Rules() {
		if !slices.ContainsFunc(sample.Faults(), func(o sample.Overlay) bool { return o.Breaks == rule.ID }) {
			t.Errorf("no fault breaks %s", rule.ID)
		}
	}
}

func TestEveryOverlayApplies(t *testing.T) {
	for _, o := range slices.Concat(sample.Faults(), sample.Neutral()) {
		if _, err := o.Tree(); err != nil {
			t.Error(err)
		}
	}
}

func TestReadmeCoversEveryRule(t *testing.T) {
	tree, err := sample.Tree()
	if err != nil {
		t.Fatal(err)
	}
	readme, _, err := tree.Read("README.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, rule := range spec.Rules() {
		if !strings.Contains(string(readme), string(rule.ID)) {
			t.Errorf("the mission's README does not say where %s is kept", rule.ID)
		}
	}
	for _, quoted := range strings.Split(string(readme), "`") {
		isFile := func(path string) bool { return strings.HasSuffix(path, "/"+quoted) || path == quoted }
		if strings.HasSuffix(quoted, ".sqf") && !slices.ContainsFunc(tree.Paths(), isFile) {
			t.Errorf("the mission's README names %s, which is not in the mission", quoted)
		}
	}
}
