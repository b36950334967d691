package model

import (
	"slices"

	"github.com/wasp-warfare/waspcheck/internal/fault"
	"github.com/wasp-warfare/waspcheck/spec"
)

const (
	killedScript      = "Common/Functions/Common_OnUnitKilled.sqf"
	killHookScript    = "Server/PVFunctions/RequestOnUnitKilled.sqf"
	corpseSweepScript = "Server/FSM/server_collector_garbage.sqf"
	trashScript       = "Common/Functions/Common_TrashObject.sqf"
)

func (w *world) isHQ(e *entity) bool { return e == w.sides[0].hq || e == w.sides[1].hq }

// reportKill is the killed handler, which tells the server from wherever the entity is local.
func (w *world) reportKill(e *entity, killer spec.Mode) {
	from := e.machine()
	if !e.hooked || e.hookedOn != from {
		return
	}
	if from == nil && w.vanilla {
		return // Arma 2 can only broadcast, and a broadcast passes its sender by
	}
	w.onClient(spec.RoleOther, from, killedScript).start(func() {
		w.toServer(func() {
			t := w.newThread(spec.RoleKillHook, from, killHookScript)
			t.start(func() { w.killHook(t, e, killer) })
		})
	})
}

// killHook trashes what a living soldier has killed, and leaves the rest to the sweep.
func (w *world) killHook(t *thread, e *entity, killer spec.Mode) {
	t.at(32).log(information, "RequestOnUnitKilled.sqf: [%s] [%s] has been killed by [%s].", sideText(e.side), w.label(e), killerLabel(killer))
	if killer != spec.ByEnemy {
		return
	}
	lines := []int{178}
	if w.vanilla {
		lines = []int{176}
	} else if e.player != nil {
		lines = []int{178, 179} // one test for the server and one for players, with no else between them
	}
	each(lines, func(line int, next func()) {
		t.at(line).before(spec.BeforeSetVariable, func() {
			t.before(spec.BeforeSpawn, func() {
				w.startTrash(t, e)
				next()
			})
		})
	}, func() {})
}

func (w *world) startCorpseSweep() {
	t := w.newThread(spec.RoleCollector, nil, corpseSweepScript)
	spared := func(e *entity) bool { return (e.protected || w.isHQ(e)) && !w.has(fault.SweepTakesHQ) }
	visit := func(e *entity, next func()) {
		if e.collected || spared(e) || e.man && w.has(fault.SweepSkipsMen) {
			next()
			return
		}
		t.at(20).before(spec.BeforeSpawn, func() {
			if w.has(CheckThenAct) || !spared(e) {
				w.startTrash(t, e)
				e.collected = true
			}
			next()
		})
	}
	w.corpseSweep = poller{thread: t, period: spec.CorpseSweepPeriod, last: loopsStart, round: func() {
		each(slices.Clone(w.dead), visit, w.corpseSweep.rest)
	}}
}

// startTrash spawns a trash thread, unless the mark says that there is one.
func (w *world) startTrash(by *thread, e *entity) {
	if e.trashed && !w.has(DoubleTrash) {
		return
	}
	e.trashed = true
	t := w.newThread(spec.RoleTrash, nil, trashScript)
	t.Conn = by.Conn
	by.spawn(t, e, func() { w.trash(t, e) })
}

// trash strips an entity's handlers, waits, and deletes it and the group that it leaves empty.
func (w *world) trash(t *thread, e *entity) {
	if w.isNull(e) {
		return
	}
	g, timeout := e.group, w.WreckTimeout
	if e.man || w.has(fault.OneTimeout) {
		timeout = w.BodyTimeout
	}
	if e.hookedOn == nil && !w.has(fault.HandlersKept) {
		e.hooked = false
	}
	t.at(23).sleep(timeout, func() {
		t.at(25).log(information, "Server_TrashObject.sqf: Deleting [%s], it has been [%s] seconds.", w.label(e), number(timeout))
		t.at(27).before(spec.BeforeDeleteVehicle, func() {
			w.deleteEntity(t, e)
			if g != nil && g.reapable() && (g.flag == spec.FlagUnset || !w.has(FalseFlagSpares)) {
				w.reapGroup(t.at(31), g, func(bool) {})
			}
		})
	})
}
