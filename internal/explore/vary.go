package explore

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/wasp-warfare/waspcheck/spec"
)

// launchWindow ends where a join stops counting as one at launch, with room to spare.
const launchWindow = 5 * time.Second

// Variations returns n scenarios that tell the same story as s, with other
// seeds and against other phases of the mission's loops.
func Variations(s spec.Scenario, n int) []spec.Scenario {
	rng := rand.New(rand.NewPCG(uint64(n), uint64(len(s.Actions))))
	// What happens at launch stays there.
	from := 0
	if slices.ContainsFunc(s.Actions, func(a spec.Action) bool { return a.Verb == spec.Join && a.At < launchWindow }) {
		from = len(s.Actions)
		if i := slices.IndexFunc(s.Actions, func(a spec.Action) bool { return a.At >= launchWindow }); i >= 0 {
			from = i
		}
	}
	variations := make([]spec.Scenario, n)
	for i := range variations {
		// The periods of the fast loops, of the corpse sweep, and of the group sweep and the flush.
		span := [...]time.Duration{time.Second, spec.CorpseSweepPeriod, 2 * spec.GroupSweepPeriod}[i%3]
		v := shifted(s, from, time.Duration(rng.Int64N(int64(span))).Round(10*time.Millisecond))
		v.Seed = rng.Uint64N(1000)
		// A loop in another phase may take up to a period longer to get there.
		v.End = min(v.End+span, spec.MaxDuration)
		variations[i] = v
	}
	return variations
}

// recounted returns s with each counted pause at every count up to well past
// its own, since the same step has another number in another revision.
func recounted(s spec.Scenario) []spec.Scenario {
	const reach = 150
	var variations []spec.Scenario
	for i, a := range s.Actions {
		if a.Verb != spec.Pause || (a.Mode != spec.BeforeAny && a.Mode != spec.BeforeSetVariable && a.Count == 1) {
			continue
		}
		for count := max(a.Count-reach, 1); count <= a.Count+min(a.Count+20, reach); count++ {
			v := shifted(s, 0, 0)
			v.Actions[i].Count = count
			variations = append(variations, v)
		}
	}
	return variations
}
