package properties

import (
	"slices"
	"strings"
	"time"

	"github.com/wasp-warfare/waspcheck/spec"
)

// lateAllowance covers the wait for a sweep that is stretched under load.
const lateAllowance = 4 * spec.CorpseSweepPeriod

func (w *world) timeoutOf(e *entity) time.Duration {
	if e.Man {
		return w.BodyTimeout
	}
	return w.WreckTimeout
}

func (e *entity) kind() string {
	if e.Man {
		return "body"
	}
	return "wreck"
}

func noDoubleTrash(j *judge) observer {
	type thread struct {
		id      spec.ThreadID
		spawned step
	}
	pending := map[spec.EntityID][]thread{}
	subject := map[spec.ThreadID]spec.EntityID{}
	return func(fact spec.Fact) {
		switch f := fact.(type) {
		case spec.Ended:
			if id, ok := subject[j.by.ID]; ok {
				pending[id] = slices.DeleteFunc(pending[id], func(t thread) bool { return t.id == j.by.ID })
			}
		case spec.Spawned:
			e := j.entity(f.Entity)
			if f.Thread.Role != spec.RoleTrash || !e.exists {
				return
			}
			j.exercised()
			// A thread that has served its timeout may hand the entity back for a
			// retry. If it is paused between doing so and ending, it is not pending.
			threads := slices.DeleteFunc(pending[f.Entity], func(t thread) bool {
				return t.id == j.by.ID || j.timeOf(j.pause(t.id)) >= j.timeOf(t.spawned)+j.timeoutOf(e)
			})
			threads = append(threads, thread{f.Thread.ID, j.current})
			pending[f.Entity], subject[f.Thread.ID] = threads, f.Entity
			if len(threads) < 2 {
				return
			}
			evidence := []step{e.died}
			var roles, names []string
			for _, t := range threads[:min(len(threads), 3)] {
				role := j.events[t.spawned].By.Role
				evidence = append(evidence, t.spawned)
				roles, names = append(roles, string(role)), append(names, "the "+RoleName(role))
			}
			j.violated(strings.Join(roles, "+"), say("%d trash threads are pending for %s, started by %s.",
				len(threads), e.remains(), strings.Join(names, ", then ")), evidence...)
		}
	}
}

func trashTimeout(j *judge) observer {
	return func(fact spec.Fact) {
		f, ok := fact.(spec.EntityDeleted)
		if !ok || !slices.Contains([]spec.Role{spec.RoleTrash, spec.RoleCollector, spec.RoleKillHook}, j.by.Role) {
			return
		}
		e := j.entity(f.Entity)
		if !e.dead {
			j.violated("alive", say("%s is alive, but %s deleted it.", e.Name, j.actor()))
			return
		}
		j.exercised()
		lay, timeout := j.since(e.died), j.timeoutOf(e)
		goesWithWreck := e.vehicle != nil && e.vehicle.dead && j.since(e.vehicle.died) >= j.WreckTimeout
		message := say("The timeout is %s, but %s was deleted after %s.", seconds(timeout), e.remains(), seconds(lay))
		switch {
		case lay < timeout && !goesWithWreck:
			j.violated("early/"+e.kind(), message, e.died)
		case lay > timeout+lateAllowance+j.stalled && !e.everHeld && !j.ownerLeft(e):
			j.violated("late/"+e.kind(), message, e.died)
		}
	}
}

// ownerLeft reports whether the client that an entity was local to has gone,
// so that a deletion sent there may have been lost and needs a retry.
func (w *world) ownerLeft(e *entity) bool { return e.Owner != 0 && !w.conn(e.Owner).live }

func deadEventuallyReaped(j *judge) observer {
	var watch func(e *entity, wait time.Duration)
	charges := map[spec.ThreadID]*entity{} // of the trash threads
	tried := map[*entity]step{}            // the last event of its own trash threads
	// After a hold a mission may finish the cycle it is in, cool down, and start again.
	bound := func(e *entity) time.Duration {
		if e.everHeld || j.ownerLeft(e) {
			return 4*j.timeoutOf(e) + time.Minute
		}
		return 2*j.timeoutOf(e) + 2*lateAllowance
	}
	watch = func(e *entity, wait time.Duration) {
		j.after(wait, func() {
			free := j.now - max(j.timeOf(e.died), e.released)
			switch {
			case !e.exists || j.isHQ(e):
			case e.held() || e.protected:
				watch(e, bound(e))
			case free < bound(e):
				watch(e, bound(e)-free)
			default:
				cause := e.kind()
				if e.everHeld {
					cause += "/after-hold"
				}
				culprit, scheduled := tried[e]
				if !scheduled {
					culprit = j.lastStep(spec.RoleCollector, nil)
				}
				j.blamed(culprit, cause, say("Nothing has held %s for %s, and it is still there.", e.remains(), seconds(free)), e.died)
			}
		})
	}
	return func(fact spec.Fact) {
		if e := charges[j.by.ID]; e != nil {
			tried[e] = j.current
		}
		switch f := fact.(type) {
		case spec.Spawned:
			if f.Thread.Role == spec.RoleTrash {
				charges[f.Thread.ID] = j.entity(f.Entity)
			}
		case spec.Died:
			e := j.entity(f.Entity)
			watch(e, j.timeoutOf(e))
		case spec.EntityDeleted:
			if j.by.Role == spec.RoleTrash && j.entity(f.Entity).dead {
				j.exercised()
			}
		}
	}
}

func hqNeverTrashed(j *judge) observer {
	protectedAt := map[spec.EntityID]step{}
	return func(fact spec.Fact) {
		switch f := fact.(type) {
		case spec.Protected:
			if f.On && !j.entity(f.Entity).protected {
				protectedAt[f.Entity] = j.current
			}
		case spec.Died:
			if e := j.entity(f.Entity); e.protected || j.isHQ(e) {
				j.after(lateAllowance, j.exercised)
			}
		case spec.EntityDeleted:
			tidying := []spec.Role{spec.RoleConnect, spec.RoleCleanup, spec.RoleGroupSweep, spec.RoleVehicleWorker}
			if e := j.entity(f.Entity); j.isHQ(e) && slices.Contains(tidying, j.by.Role) {
				j.violated("hq-deleted/"+string(j.by.Role), say("%s is an HQ, but %s deleted it.", e.Name, j.actor()))
			}
		case spec.Spawned:
			if f.Thread.Role != spec.RoleTrash || j.by.Role != spec.RoleCollector {
				return
			}
			e, pause := j.entity(f.Entity), j.pause(j.by.ID)
			switch {
			case j.isHQ(e):
				j.violated("hq", say("The corpse sweep scheduled %s, which is an HQ.", e.remains()), e.died)
			case e.protected && pause > e.died && pause < protectedAt[f.Entity]:
				j.violated("protected-after-check", say("%s got wfbe_trashable after the corpse sweep had checked it, and was scheduled all the same.", e.Name),
					e.died, pause, protectedAt[f.Entity])
			case e.protected:
				j.violated("protected", say("The corpse sweep scheduled %s, which carries wfbe_trashable.", e.remains()), e.died, protectedAt[f.Entity])
			}
		}
	}
}

func trashStripsHandlers(j *judge) observer {
	subject := map[spec.ThreadID]spec.EntityID{}
	return func(fact spec.Fact) {
		switch f := fact.(type) {
		case spec.Spawned:
			if f.Thread.Role == spec.RoleTrash {
				subject[f.Thread.ID] = f.Entity
			}
		case spec.EntityDeleted:
			if j.by.Role != spec.RoleTrash || subject[j.by.ID] != f.Entity {
				return
			}
			j.exercised()
			e := j.entity(f.Entity)
			if f.KilledHandlers > 0 {
				j.violated("killed/"+e.kind(), say("The trash thread left a killed handler on %s.", e.remains()), e.died)
			}
			if f.HitHandlers > 0 && !e.Man {
				j.violated("hit", say("The trash thread left a hit handler on %s.", e.remains()), e.died)
			}
		}
	}
}
