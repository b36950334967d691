package play

import (
	"slices"
	"strings"
	"time"

	"github.com/wasp-warfare/waspcheck/internal/engine"
	"github.com/wasp-warfare/waspcheck/internal/sqf"
	"github.com/wasp-warfare/waspcheck/spec"
)

// A pause waits for a thread of its role to reach its point.
type pause struct {
	role   spec.Role
	point  spec.Mode
	left   int // how many more times the point must be reached
	length time.Duration
}

func (r *run) armPause(a spec.Action) {
	r.pauses = append(r.pauses, &pause{spec.Role(a.Name), a.Mode, a.Count, a.Delay})
	for _, t := range r.sim.Threads() {
		r.armIfWanted(t, r.identify(t))
	}
}

// armIfWanted turns preemption on for t only while a pause needs it, because it is slow.
func (r *run) armIfWanted(t *engine.Thread, id *thread) {
	t.Arm(t.Machine().IsServer() && slices.ContainsFunc(r.pauses, func(p *pause) bool { return p.role == id.Role && p.point != spec.BeforeStart }))
}

// reach counts one arrival of t at the points for which at holds, and returns how long t is paused, or -1.
func (r *run) reach(t *engine.Thread, at func(spec.Mode) bool) time.Duration {
	id := r.identify(t)
	for i, p := range r.pauses {
		if p.role != id.Role || !at(p.point) {
			continue
		}
		if p.left--; p.left > 0 {
			continue
		}
		r.pauses = slices.Delete(r.pauses, i, i+1)
		r.armIfWanted(t, id)
		r.report(t, spec.Paused{For: p.length})
		for _, act := range r.held {
			r.sim.After(0, func() { r.act(act) })
		}
		r.held = nil
		return p.length
	}
	return -1
}

func (r *run) lag(t *engine.Thread, start bool) time.Duration {
	if !start || len(r.pauses) == 0 || !t.Machine().IsServer() {
		return 0
	}
	return max(r.reach(t, func(point spec.Mode) bool { return point == spec.BeforeStart }), 0)
}

func (r *run) preempt(t *engine.Thread) time.Duration {
	access := t.Access()
	if t.At().File == harnessFile {
		return -1
	}
	return r.reach(t, func(point spec.Mode) bool {
		// The interpreter reports setVariable as a write, like an assignment to a global.
		if point == spec.BeforeSetVariable {
			return access.Kind == sqf.AccessWrite
		}
		// A prefix, so that publicVariable covers its two narrower forms.
		return point == spec.BeforeAny || (access.Kind == sqf.AccessCommand && len(access.Name) >= len(point) &&
			strings.EqualFold(access.Name[:len(point)], string(point)))
	})
}
