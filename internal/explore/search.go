package explore

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/wasp-warfare/waspcheck/properties"
)

// A Standing places a discovery against the base.
type Standing int

// The standings.
const (
	Uncompared Standing = iota // there is no base
	New
	Known
	Fixed
)

// A Discovery is one cause, with the smallest scenario found for it.
type Discovery struct {
	Outcome  Outcome // on the base if it is fixed, else on the subject
	Finding  properties.Finding
	Standing Standing
	Count    int // of the scenarios that showed it
}

// A Result is what a search found.
type Result struct {
	Subject, Base Totals
	Discoveries   []Discovery // by cause
}

// How many plays shrinking may spend on one cause. One that the base has too is only listed.
const (
	shrinkBudget      = 80
	knownShrinkBudget = 12
)

// Search plays the plan, on the base too if the workers have one, and explains each cause that it meets.
func Search(ctx context.Context, crew Crew, plan Plan) (Result, error) {
	t, err := survey(ctx, crew, plan)
	if err != nil {
		return Result{}, err
	}
	causes := slices.SortedFunc(maps.Keys(t.causes), func(a, b Cause) int {
		return cmp.Or(cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Key, b.Key))
	})
	causes = slices.DeleteFunc(causes, func(c Cause) bool { return !plan.selects(c.Rule) })
	found := make([]*Discovery, len(causes))
	var done atomic.Int64
	err = crew.Each(ctx, len(causes), func(w Worker, i int) error {
		in := &inquiry{ctx: ctx, Worker: w, cause: causes[i]}
		found[i] = in.explain(t.causes[causes[i]])
		plan.report("shrinking", int(done.Add(1)), len(causes))
		return in.err
	})
	result := Result{Subject: t.subject, Base: t.base}
	for _, d := range found {
		if d != nil {
			result.Discoveries = append(result.Discoveries, *d)
		}
	}
	return result, err
}

func survey(ctx context.Context, crew Crew, plan Plan) (*tally, error) {
	t := &tally{causes: map[Cause]*record{}}
	var mu sync.Mutex
	play := func(w Worker, i int) error {
		s := plan.Scenario(i)
		subject, err := Judge(w.Subject, s)
		if err != nil {
			return err
		}
		var base *Outcome
		if w.Base != nil {
			o, err := Judge(w.Base, s)
			if err != nil {
				return err
			}
			base = &o
		}
		mu.Lock()
		defer mu.Unlock()
		t.add(i, subject, base)
		plan.report("playing", t.subject.Scenarios, plan.Len())
		return nil
	}
	// An endless loop makes every scenario slow and none conclusive, so the search
	// gives up on it. Deciding that only between batches keeps it off the workers' timing.
	const firstBatch, lastBatch, tooManySpent = 8, 256, 6
	for from, size := 0, firstBatch; from < plan.Len() && t.subject.spent()+t.base.spent() < tooManySpent; from, size = from+size, min(2*size, lastBatch) {
		if err := crew.Each(ctx, min(size, plan.Len()-from), func(w Worker, i int) error { return play(w, from+i) }); err != nil {
			return nil, err
		}
	}
	t.subject.Abandoned = t.subject.Scenarios < plan.Len()
	return t, nil
}

// ResultOf presents one outcome as the result of a search, with nothing shrunk.
func ResultOf(o Outcome) Result {
	var r Result
	plain := o
	plain.Scenario.Assumptions = nil // here they are meant, not doubts
	r.Subject.add(plain)
	for _, f := range o.Findings() {
		r.Discoveries = append(r.Discoveries, Discovery{Outcome: o, Finding: f, Count: 1})
	}
	return r
}
