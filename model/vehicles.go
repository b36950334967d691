package model

import (
	"slices"
	"time"

	"github.com/wasp-warfare/waspcheck/internal/fault"
	"github.com/wasp-warfare/waspcheck/spec"
)

const (
	vehicleCollectorScript = "Server/FSM/emptyvehiclescollector.sqf"
	vehicleWorkerScript    = "Server/Functions/Server_HandleEmptyVehicle.sqf"
)

// A garage is the empty-vehicle collector and the list that feeds it.
type garage struct {
	poller
	list []*entity // replaced, never changed in place
}

func (w *world) abandon(v *entity) {
	w.garage.list = append(slices.Clip(w.garage.list), v)
	w.outside.emit(spec.Abandoned{Entity: v.id})
	w.garage.rouse()
}

// startVehicleCollector starts the loop that gives each listed vehicle a worker.
// A vehicle that has one stays in the list.
func (w *world) startVehicleCollector() {
	t, g := w.newThread(spec.RoleVehicleCollector, nil, vehicleCollectorScript), &w.garage
	visit := func(v *entity, next func()) {
		if v.hasWorker {
			next()
			return
		}
		list := g.list
		v.hasWorker = true
		t.at(17).before(spec.BeforeSpawn, func() {
			worker := w.newThread(spec.RoleVehicleWorker, nil, vehicleWorkerScript)
			t.spawn(worker, v, func() { w.watchVehicle(worker, v, 0) })
			t.at(19).before(spec.BeforeSetVariable, func() {
				if !w.has(LostAbandon) {
					list = g.list
				}
				g.list = slices.DeleteFunc(slices.Clone(list), func(e *entity) bool { return e == v || w.isNull(e) })
				next()
			})
		})
	}
	g.poller = poller{thread: t, period: vehicleScan, last: loopsStart, round: func() { each(g.list, visit, g.rest) }}

	for _, class := range bootVehicles {
		v, worker := w.createVehicle("starting vehicle", class, nil), w.newThread(spec.RoleVehicleWorker, nil, vehicleWorkerScript)
		worker.sleep(loopsStart, func() { w.watchVehicle(worker, v, 0) })
	}
}

// watchVehicle is one round of a worker whose vehicle has looked empty for the given time.
func (w *world) watchVehicle(t *thread, v *entity, empty time.Duration) {
	if !v.alive() {
		v.hasWorker = false
		w.garage.rouse()
		return
	}
	t.at(35).sleep(spec.VehiclePollPeriod, func() {
		if empty += spec.VehiclePollPeriod; v.crewed() && !w.has(fault.CrewIgnored) {
			empty = 0
		}
		if empty <= w.VehicleTimeout(v.class) {
			w.watchVehicle(t, v, empty)
			return
		}
		t.at(38).before(spec.BeforeDeleteVehicle, func() {
			if !v.crewed() || w.has(CheckThenAct|fault.CrewIgnored) {
				w.deleteEntity(t, v)
			}
			w.watchVehicle(t, v, 0)
		})
	})
}
