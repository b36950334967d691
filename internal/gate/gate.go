// Package gate checks a mission, or a patch to one, and writes what it finds
// in a modder's terms.
//
// It plays scenarios through package explore, compares the result with the base
// revision's, reads the patch for changes that no scenario can vouch for, and
// fills in a report.
package gate

import (
	"context"
	"fmt"
	"runtime"
	"strconv"

	"github.com/wasp-warfare/waspcheck/golden"
	"github.com/wasp-warfare/waspcheck/internal/engine"
	"github.com/wasp-warfare/waspcheck/internal/explore"
	"github.com/wasp-warfare/waspcheck/internal/report"
	"github.com/wasp-warfare/waspcheck/spec"
)

// The default search.
const (
	DefaultSeed = 1
	DefaultRuns = 2000
)

// Options say what to check and how hard.
type Options struct {
	Seed          uint64
	Runs          int // generated scenarios; the golden ones always come first
	Shard, Shards int
	Rules         []spec.RuleID // nil means all
	Workers       int           // 0 means one for each core
	Progress      func(stage string, done, total int)
	// ReplayCommand returns the command that plays a finding's saved scenario.
	// It is played on the base if the finding is a fixed one.
	ReplayCommand func(file string, onBase bool) string
}

// Plan returns the scenarios that the options select.
func (o Options) Plan() explore.Plan {
	plan := explore.Plan{Seed: o.Seed, Runs: o.Runs, Shard: o.Shard, Shards: o.Shards, Rules: o.Rules, Progress: o.Progress}
	for _, named := range golden.Scenarios() {
		plan.First = append(plan.First, named.Scenario)
	}
	for _, s := range engine.Switches() {
		if s.Key == "K3" {
			continue // nobody knows which commands it applies to, so its hints would be guesses
		}
		for _, value := range s.Values[1:] {
			plan.Doubts = append(plan.Doubts, spec.Assumption{Switch: s.Name, Value: value})
		}
	}
	return plan
}

// WorkerCount returns how many workers the options ask for.
func (o Options) WorkerCount() int {
	if o.Workers > 0 {
		return o.Workers
	}
	return min(runtime.GOMAXPROCS(0), maxWorkers)
}

// crew returns workers for the subject, and for the base unless it is nil.
func (o Options) crew(subject, base *Subject) explore.Crew {
	crew := make(explore.Crew, o.WorkerCount())
	for i := range crew {
		crew[i].Subject = subject.player(i)
		if base != nil {
			crew[i].Base = base.player(i)
		}
	}
	return crew
}

// maxWorkers bounds memory: each worker boots worlds of its own.
const maxWorkers = 16

// Check searches the subject for violations. With a base, it says which are new.
func Check(ctx context.Context, subject, base *Subject, o Options) (*report.Report, error) {
	crew, plan := o.crew(subject, base), o.Plan()
	if subject.stage == nil {
		plan.Doubts = nil // they are about the engine, and the model has none
	}
	result, err := explore.Search(ctx, crew, plan)
	if err != nil {
		return nil, err
	}
	w, err := newWriter(subject, base, crew, o)
	if err != nil {
		return nil, err
	}
	w.run.Facts = append(w.run.Facts, report.Fact{Name: "seed", Value: strconv.FormatUint(o.Seed, 10)})
	if o.Shards > 1 {
		w.run.Facts = append(w.run.Facts, report.Fact{Name: "shard", Value: fmt.Sprintf("%d/%d", o.Shard, o.Shards)})
	}
	w.writeRules(result)
	w.writeParked()
	if base != nil {
		if err := w.writePatch(result); err != nil {
			return nil, err
		}
	}
	w.demandEvidence(result)
	return w.finish(result.Subject), nil
}

// Replay plays one scenario on the subject and reports all that it breaks.
func Replay(subject *Subject, s spec.Scenario, o Options) (*report.Report, error) {
	o.Workers = 1
	crew := o.crew(subject, nil)
	outcome, err := explore.Judge(crew[0].Subject, s)
	if err != nil {
		return nil, err
	}
	w, err := newWriter(subject, nil, crew, o)
	if err != nil {
		return nil, err
	}
	w.replaying = true
	result := explore.ResultOf(outcome)
	w.writeRules(result)
	return w.finish(result.Subject), nil
}
