package explore

import (
	"cmp"
	"slices"
	"time"

	"github.com/wasp-warfare/waspcheck/properties"
	"github.com/wasp-warfare/waspcheck/spec"
)

// A witness is a scenario that shows a cause, cut off just after it does.
type witness struct {
	scenario spec.Scenario
	index    int // in the plan
}

func newWitness(s spec.Scenario, f properties.Finding, index int) witness {
	s.End = min(s.End, f.At.Truncate(time.Second)+time.Second)
	if late := slices.IndexFunc(s.Actions, func(a spec.Action) bool { return a.At > f.At }); late >= 0 {
		s.Actions = s.Actions[:late:late]
	}
	return witness{s, index}
}

// compare puts the better start for shrinking first. It is a total order, so
// the best witnesses do not depend on which worker met them first.
func (w witness) compare(o witness) int {
	a, b := w.scenario, o.scenario
	return cmp.Or(
		cmp.Compare(len(a.Assumptions), len(b.Assumptions)), cmp.Compare(Pauses(a), Pauses(b)),
		cmp.Compare(len(a.Actions), len(b.Actions)), cmp.Compare(len(a.Params), len(b.Params)),
		cmp.Compare(a.End, b.End), cmp.Compare(w.index, o.index))
}

// Pauses counts a scenario's preemptions.
func Pauses(s spec.Scenario) (n int) {
	for _, a := range s.Actions {
		if a.Verb == spec.Pause {
			n++
		}
	}
	return n
}

// sightings counts the scenarios that show something, and keeps the best few.
type sightings struct {
	count int
	best  []witness
}

const witnessesKept = 3

func (s *sightings) add(w witness) {
	s.count++
	i, _ := slices.BinarySearchFunc(s.best, w, witness.compare)
	s.best = slices.Insert(s.best, i, w)
	s.best = s.best[:min(len(s.best), witnessesKept)]
}

// A record is all that the search saw of one cause.
type record struct {
	subject, base sightings
	// The subject showed it and the base, in the same scenario, broke its rule
	// only in other ways (differs) or not at all (clean).
	differs, clean sightings
}

// Totals sum up what one side played.
type Totals struct {
	Scenarios int
	Simulated time.Duration
	Exercised map[spec.RuleID]int
	Obstacles map[Obstacle]int // how many scenarios each one cut short
	Abandoned bool             // too many of them ran out of steps to play the rest
}

func (t *Totals) spent() (n int) {
	for o, count := range t.Obstacles {
		if o.Spent {
			n += count
		}
	}
	return n
}

func (t *Totals) add(o Outcome) {
	if t.Exercised == nil {
		t.Exercised, t.Obstacles = map[spec.RuleID]int{}, map[Obstacle]int{}
	}
	t.Scenarios++
	t.Simulated += o.Trace.End
	if len(o.Scenario.Assumptions) > 0 {
		return // neither a pass nor a lack of one should rest on a doubt
	}
	for _, r := range o.Results {
		t.Exercised[r.Rule] += r.Exercised
	}
	if o.Obstacle != nil {
		t.Obstacles[*o.Obstacle]++
	}
}

// A tally is the search's memory. Its size depends on the number of causes, not of scenarios.
type tally struct {
	subject, base Totals
	causes        map[Cause]*record
}

func (t *tally) record(f properties.Finding) *record {
	c := CauseOf(f)
	if t.causes[c] == nil {
		t.causes[c] = new(record)
	}
	return t.causes[c]
}

// add takes in one scenario. base is nil if there is none.
func (t *tally) add(index int, subject Outcome, base *Outcome) {
	t.subject.add(subject)
	for _, f := range subject.Findings() {
		r, w := t.record(f), newWitness(subject.Scenario, f, index)
		r.subject.add(w)
		switch {
		case base == nil || base.Shows(CauseOf(f)) || (base.Obstacle != nil && base.Trace.End <= f.At):
		case base.Breaks(f.Rule):
			r.differs.add(w)
		default:
			r.clean.add(w)
		}
	}
	if base != nil {
		t.base.add(*base)
		for _, f := range base.Findings() {
			t.record(f).base.add(newWitness(base.Scenario, f, index))
		}
	}
}
