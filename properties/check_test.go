package properties_test

import (
	"testing"
	"time"

	"github.com/wasp-warfare/waspcheck/properties"
	"github.com/wasp-warfare/waspcheck/spec"
)

// corpseTrace has a unit die at time 0, and then the given events.
func corpseTrace(end time.Duration, more ...spec.Event) spec.Trace {
	events := []spec.Event{{Fact: spec.EntityCreated{Entity: 1, Name: "scout", Man: true}}, {Fact: spec.Died{Entity: 1}}}
	return spec.Trace{Settings: spec.Settings{BodyTimeout: time.Minute}, Shows: spec.AllAspects, Events: append(events, more...), End: end}
}

func verdictOf(t *testing.T, trace spec.Trace, id spec.RuleID) spec.Verdict {
	t.Helper()
	for _, r := range properties.Check(trace) {
		if r.Rule == id {
			return r.Verdict
		}
	}
	t.Fatalf("no result for %s", id)
	return ""
}

func TestAnEmptyTracePassesNothing(t *testing.T) {
	for shows, want := range map[spec.Aspect]spec.Verdict{spec.AllAspects: spec.NotExercised, 0: spec.NotObservable} {
		results := properties.Check(spec.Trace{Shows: shows, End: time.Hour})
		if len(results) != len(spec.Rules()) {
			t.Fatalf("%d results for %d rules", len(results), len(spec.Rules()))
		}
		for i, rule := range spec.Rules() {
			if got := results[i]; got.Rule != rule.ID || got.Verdict != want {
				t.Errorf("result %d is %s: %s, want %s: %s", i, got.Rule, got.Verdict, rule.ID, want)
			}
		}
	}
}

func TestDeadlines(t *testing.T) {
	trash := spec.Thread{ID: 1, Role: spec.RoleTrash}
	deletedAt := func(at time.Duration) spec.Event {
		return spec.Event{At: at, By: trash, Fact: spec.EntityDeleted{Entity: 1}}
	}
	paused := spec.Event{At: time.Second, By: trash, Fact: spec.Paused{For: 5 * time.Minute}}
	held := spec.Event{Fact: spec.Held{Entity: 1, On: true}}
	for _, c := range []struct {
		name  string
		trace spec.Trace
		rule  spec.RuleID
		want  spec.Verdict
	}{
		{"work that is not yet due proves nothing", corpseTrace(2 * time.Minute), spec.DeadEventuallyReaped, spec.NotExercised},
		{"overdue work fails", corpseTrace(5 * time.Minute), spec.DeadEventuallyReaped, spec.Fail},
		{"a pause puts the deadline off", corpseTrace(5*time.Minute, paused), spec.DeadEventuallyReaped, spec.NotExercised},
		{"but not for ever", corpseTrace(time.Hour, paused), spec.DeadEventuallyReaped, spec.Fail},
		{"a hold does", corpseTrace(time.Hour, held), spec.DeadEventuallyReaped, spec.NotExercised},
		{"on time", corpseTrace(time.Hour, deletedAt(time.Minute)), spec.TrashTimeout, spec.Pass},
		{"a moment early", corpseTrace(time.Hour, deletedAt(time.Minute-time.Millisecond)), spec.TrashTimeout, spec.Fail},
		{"late", corpseTrace(time.Hour, deletedAt(2*time.Minute)), spec.TrashTimeout, spec.Fail},
		{"late on a stalled server", corpseTrace(time.Hour, paused, deletedAt(2*time.Minute)), spec.TrashTimeout, spec.Pass},
	} {
		if got := verdictOf(t, c.trace, c.rule); got != c.want {
			t.Errorf("%s: %s is %s, want %s", c.name, c.rule, got, c.want)
		}
	}
}
