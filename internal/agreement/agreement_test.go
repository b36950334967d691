package agreement

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/wasp-warfare/waspcheck/golden"
	"github.com/wasp-warfare/waspcheck/model"
	"github.com/wasp-warfare/waspcheck/spec"
)

// A standIn plays a profile of the model in the place of a mission.
type standIn struct {
	profile model.Profile
	err     error
}

func (p standIn) Play(s spec.Scenario) (spec.Trace, error) {
	return model.Run(s, p.profile).Trace, p.err
}

func parse(t *testing.T, lines string) spec.Scenario {
	t.Helper()
	s, err := spec.ParseScenario([]byte("scenario 1\n" + strings.ReplaceAll(lines, ";", "\n")))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestOutcomeOf(t *testing.T) {
	s := parse(t, "param LOAD_WAIT_1=0; param GATE_WAIT_1=60; at 1 group squad east units=2 persistent=true; at 2 kill squad.1;"+
		"at 10 join alice west; at 20 spend alice amount=5; at 20 score alice 7; at 21 command alice; end 125")
	want := Outcome{
		Violations:  []string{"no-double-trash: kill-hook+collector"},
		GroupCounts: map[spec.Side]int{spec.West: 17, spec.East: 18, spec.Resistance: 5},
		Groups:      map[string]Group{"squad": {Persistent: true, Units: 1}},
		Entities: map[string]Entity{
			"hq-west": {}, "hq-east": {}, "squad.2": {},
			"squad.1": {Dead: true, TrashThreads: 2, Deleted: "at 1m2.02s by the trash thread"},
		},
		Connections: []Connection{{
			Player: "alice", Admitted: 10100 * time.Millisecond,
			Team: Team{Owner: "alice", Funds: 29995, HasLeader: true, Commands: true},
		}},
		SupplyList: []Row{{"alice", true}},
		Database:   map[string]Ledger{"alice": {Score: 7, Sides: []spec.Side{spec.West}}},
	}
	if diff := cmp.Diff(want, OutcomeOf(model.Run(s, model.Shipped).Trace)); diff != "" {
		t.Error(diff)
	}
}

func TestAMissionWithOneDefectFixedDisagrees(t *testing.T) {
	differs := func(p model.Profile) bool {
		for _, g := range golden.Scenarios() {
			if diff, err := Shipped(standIn{profile: p}, g.Scenario); err != nil || diff != "" {
				return true
			}
		}
		return false
	}
	if differs(model.Shipped) {
		t.Error("the model disagrees with itself")
	}
	for _, defect := range []model.Profile{model.StaleCleanup, model.DoubleTrash, model.ListIndexReset, model.SingleWallet, model.CheckThenAct} {
		if !differs(model.Shipped &^ defect) {
			t.Errorf("fixing %v makes no difference", defect)
		}
	}
}

func TestHardenedComparesViolations(t *testing.T) {
	s := parse(t, "at 1 group squad east units=1; at 2 kill squad.1")
	if diff, _ := Hardened(standIn{profile: model.DoubleTrash}, s); !strings.Contains(diff, "no-double-trash") {
		t.Errorf("a broken rule gave the difference %q", diff)
	}
	if diff, _ := Hardened(standIn{profile: model.FalseFlagSpares}, s); diff != "" {
		t.Errorf("a harmless defect gave the difference %s", diff)
	}
	broken := errors.New("no boot")
	if _, err := Hardened(standIn{err: broken}, s); !errors.Is(err, broken) {
		t.Errorf("got the error %v", err)
	}
}

func TestComparableKeepsNamedPoints(t *testing.T) {
	s := parse(t, "at 1 pause trash before=any; at 1 pause trash before=deleteGroup; at 1 pause connect before=setVariable")
	if got := Comparable(s).Actions; len(got) != 1 || got[0].Mode != spec.BeforeDeleteGroup || len(s.Actions) != 3 {
		t.Errorf("got %v from %v", got, s.Actions)
	}
}
