package spec

import (
	"regexp"
	"strings"
	"testing"
	"time"
)

func TestCatalogue(t *testing.T) {
	seen, areas := map[RuleID]bool{}, map[string]bool{}
	previous := ""
	for _, r := range Rules() {
		if seen[r.ID] || !regexp.MustCompile(`^[a-z]+(-[a-z]+)+$`).MatchString(string(r.ID)) {
			t.Errorf("the id %q is taken or malformed", r.ID)
		}
		if r.Area != previous && areas[r.Area] {
			t.Errorf("%s stands apart from the other rules of %q", r.ID, r.Area)
		}
		seen[r.ID], areas[r.Area], previous = true, true, r.Area
		for _, text := range []string{r.Statement, r.Why, r.Fix} {
			if !strings.HasSuffix(text, ".") {
				t.Errorf("%s: %q is not a sentence", r.ID, text)
			}
		}
		if found, ok := LookupRule(r.ID); !ok || found != r {
			t.Errorf("LookupRule(%s) = %v, %t", r.ID, found, ok)
		}
	}
	if _, ok := LookupRule("no-such-rule"); ok {
		t.Error("found a rule that does not exist")
	}
}

func TestRulesReturnsACopy(t *testing.T) {
	if Rules()[0].ID = "changed"; Rules()[0].ID != PersistentNeverReaped {
		t.Error("a caller changed the catalogue")
	}
}

func TestVehicleTimeout(t *testing.T) {
	s := Settings{EmptyTimeout: time.Minute}
	for class, want := range map[Mode]time.Duration{
		ClassCar: time.Minute, ClassAmbulance: 2 * time.Minute, ClassRepair: 2 * time.Minute, ClassSupply: 24 * time.Hour,
	} {
		if got := s.VehicleTimeout(class); got != want {
			t.Errorf("%s: %v, want %v", class, got, want)
		}
	}
}
