package properties

import (
	"time"

	"github.com/wasp-warfare/waspcheck/spec"
)

// An abandonment follows one vehicle from when it is handed to the collector.
//
// A worker only looks once in a while, so a short ride may or may not restart
// its timer. Hence two times: the earliest and the latest at which it can have started.
type abandonment struct {
	at               step
	earliest, latest time.Duration
	crewedSince      time.Duration
	crewed           bool
	worker           spec.ThreadID
	spawned          step
}

func emptyVehicleTimeout(j *judge) observer {
	const pollAllowance = 2*spec.VehiclePollPeriod + settle
	vehicles := map[*entity]*abandonment{}

	// crewChanges is called before an event that may put a living unit into v or take one out.
	crewChanges := func(v, unit *entity, aboard bool) {
		a := vehicles[v]
		if a == nil {
			return
		}
		for _, other := range v.crew {
			aboard = aboard || (other != unit && !other.dead)
		}
		if aboard && !a.crewed {
			a.crewedSince = j.now
		}
		if a.crewed && !aboard {
			if a.latest = j.now; j.now-a.crewedSince > pollAllowance+j.stalled {
				a.earliest = j.now - spec.VehiclePollPeriod - j.stalled
			}
		}
		a.crewed = aboard
	}

	var watch func(v *entity, wait time.Duration)
	watch = func(v *entity, wait time.Duration) {
		j.after(wait, func() {
			a, limit := vehicles[v], j.VehicleTimeout(v.Class)+pollAllowance
			idle := j.now - max(a.latest, v.released)
			switch {
			case !v.exists || v.dead:
			case a.crewed || v.held():
				watch(v, limit)
			case idle < limit+j.stalled:
				watch(v, limit+j.stalled-idle)
			default:
				culprit := a.spawned
				if culprit == noStep { // it never got a worker
					culprit = j.lastStep(spec.RoleVehicleCollector, nil)
				}
				j.blamed(culprit, "never-deleted", say("Vehicle %s has stood empty for %s, and its timeout is %s.",
					v.Name, seconds(idle), seconds(j.VehicleTimeout(v.Class))), a.at)
			}
		})
	}

	return func(fact spec.Fact) {
		switch f := fact.(type) {
		case spec.Abandoned:
			if v := j.entity(f.Entity); vehicles[v] == nil {
				vehicles[v] = &abandonment{at: j.current, spawned: noStep, earliest: j.now, latest: j.now, crewed: v.crewed(), crewedSince: j.now}
				watch(v, j.VehicleTimeout(v.Class))
			}
		case spec.Boarded:
			unit := j.entity(f.Entity)
			crewChanges(unit.vehicle, unit, false)
			crewChanges(j.entity(f.Vehicle), unit, !unit.dead)
		case spec.Died:
			unit := j.entity(f.Entity)
			crewChanges(unit.vehicle, unit, false)
		case spec.Spawned:
			v := j.entity(f.Entity)
			if a := vehicles[v]; a != nil && f.Thread.Role == spec.RoleVehicleWorker && v.exists {
				if a.worker != 0 {
					j.violated("two-workers", say("Vehicle %s got a second worker while its first was still running.", v.Name), a.at, a.spawned)
				}
				a.worker, a.spawned = f.Thread.ID, j.current
			}
		case spec.Ended:
			for _, a := range vehicles {
				if a.worker == j.by.ID {
					a.worker = 0
				}
			}
		case spec.EntityDeleted:
			v := j.entity(f.Entity)
			crewChanges(v.vehicle, v, false)
			if a := vehicles[v]; a != nil && !v.dead && (j.by.Role == spec.RoleVehicleWorker || j.by.Role == spec.RoleVehicleCollector) {
				judgeVehicleDeletion(j, v, a)
			}
		}
	}
}

func judgeVehicleDeletion(j *judge, v *entity, a *abandonment) {
	j.exercised()
	pause, timeout := j.pause(j.by.ID), j.VehicleTimeout(v.Class)
	switch {
	case a.crewed && pause != noStep && j.timeOf(pause) <= a.crewedSince:
		j.violated("boarded-after-check", say("Vehicle %s was boarded after its worker had found it empty, and was deleted with its crew inside.", v.Name), a.at, pause)
	case a.crewed:
		j.violated("crewed", say("Vehicle %s was deleted with a living crew inside.", v.Name), a.at)
	case j.now-a.earliest < timeout:
		j.violated("early/"+string(v.Class), say("Vehicle %s was deleted after standing empty for %s, but its timeout is %s.",
			v.Name, seconds(j.now-a.latest), seconds(timeout)), a.at)
	}
}
