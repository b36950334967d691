package explore

import (
	"context"
	"slices"

	"github.com/wasp-warfare/waspcheck/spec"
)

// An inquiry settles one cause: its smallest scenario, and whether the base has it too.
type inquiry struct {
	ctx context.Context
	Worker
	cause Cause
	err   error // the first; after it nothing more is played
	spent int   // plays that ran out of steps
}

// patient is false once shrinking has become too slow to be worth it.
func (in *inquiry) patient() bool { return in.spent < 3 }

func (in *inquiry) play(p Player, s spec.Scenario) Outcome {
	if in.err == nil {
		in.err = in.ctx.Err()
	}
	if in.err != nil {
		return Outcome{}
	}
	var o Outcome
	o, in.err = Judge(p, s)
	if o.Obstacle != nil && o.Obstacle.Spent {
		in.spent++
	}
	return o
}

func (in *inquiry) shows(p Player, s spec.Scenario) bool { return in.play(p, s).Shows(in.cause) }

// explain returns nil if there is nothing to tell.
func (in *inquiry) explain(r *record) *Discovery {
	switch {
	case in.Base == nil:
		return in.discovery(in.Subject, r.subject, Uncompared, shrinkBudget)
	case r.subject.count == 0:
		return in.fixed(r)
	}
	suspects := r.clean.best
	if r.base.count == 0 {
		// When the base has this cause elsewhere and breaks the rule here too, the
		// patch has only changed how a known defect looks.
		suspects = slices.Concat(suspects, r.differs.best)
	}
	for _, w := range suspects {
		if s, ok := in.novel(w.scenario, r); ok {
			return in.describe(in.Subject, s, New, r.subject.count)
		}
	}
	return in.discovery(in.Subject, r.subject, Known, knownShrinkBudget)
}

func (in *inquiry) discovery(p Player, seen sightings, standing Standing, budget int) *Discovery {
	s := Shrink(seen.best[0].scenario, func(s spec.Scenario) bool { return in.patient() && in.shows(p, s) }, budget)
	return in.describe(p, s, standing, seen.count)
}

func (in *inquiry) describe(p Player, s spec.Scenario, standing Standing, count int) *Discovery {
	o := in.play(p, s)
	f, ok := o.Find(in.cause)
	if !ok {
		if in.err == nil {
			panic("explore: a scenario did not repeat its finding " + string(in.cause.Rule) + "/" + in.cause.Key + ":\n" + s.String())
		}
		return nil
	}
	return &Discovery{Outcome: o, Finding: f, Standing: standing, Count: count}
}

// How hard a scenario is tried on the other revision.
const (
	fewVariations  = 12
	manyVariations = 80
	// convincing is how many failures of the subject, against none of the base,
	// rule out luck. If both were equally prone, the odds of it would be 1 in 2^8.
	convincing = 8
)

// novel shrinks a scenario that tells the revisions apart, and reports whether the difference is real.
//
// Two revisions with the same defect can differ on one scenario, because their
// loops run in other phases or take other numbers of steps. So the base gets
// the scenario in many variations, and has to come through all of them.
func (in *inquiry) novel(s spec.Scenario, r *record) (spec.Scenario, bool) {
	baseHasCause := r.base.count > 0
	s = Shrink(s, func(s spec.Scenario) bool {
		if !in.patient() || !in.shows(in.Subject, s) {
			return false
		}
		base := in.play(in.Base, s)
		return base.Obstacle == nil && !base.Shows(in.cause) && (!baseHasCause || !base.Breaks(in.cause.Rule))
	}, shrinkBudget)

	tries := manyVariations
	if !baseHasCause && r.subject.count >= convincing {
		tries = fewVariations
	}
	variations := Variations(s, tries)
	if slices.ContainsFunc(slices.Concat(variations, recounted(s)), func(v spec.Scenario) bool { return in.shows(in.Base, v) }) {
		return s, false
	}
	failures := 0
	for _, v := range variations {
		if baseHasCause && failures < convincing && in.shows(in.Subject, v) {
			failures++
		}
	}
	return s, !baseHasCause || failures == convincing
}

// fixed reports a cause that only the base showed, unless the subject shows it too when pressed.
func (in *inquiry) fixed(r *record) *Discovery {
	s := r.base.best[0].scenario
	if in.play(in.Subject, s).Obstacle != nil {
		return nil
	}
	for _, v := range slices.Concat(Variations(s, fewVariations), recounted(s)) {
		if in.shows(in.Subject, v) {
			return in.discovery(in.Subject, sightings{1, []witness{{scenario: v}}}, Known, knownShrinkBudget)
		}
	}
	return in.discovery(in.Base, r.base, Fixed, knownShrinkBudget)
}

// IsNew reports whether a cause that a scenario shows on the subject and not on
// the base is a real difference, and if so returns it shrunk. baseHasCause says
// whether the base showed that cause in some other scenario.
func IsNew(ctx context.Context, w Worker, o Outcome, c Cause, baseHasCause bool) (*Discovery, error) {
	f, ok := o.Find(c)
	if !ok {
		return nil, nil
	}
	in, r := &inquiry{ctx: ctx, Worker: w, cause: c}, new(record)
	if baseHasCause {
		r.base.count = 1
	}
	s, novel := in.novel(newWitness(o.Scenario, f, 0).scenario, r)
	if !novel {
		return nil, in.err
	}
	return in.describe(w.Subject, s, New, 1), in.err
}
