package model

import (
	"slices"
	"time"

	"github.com/wasp-warfare/waspcheck/spec"
)

// This file is what the engine does with groups, units and vehicles.

type group struct {
	id      spec.GroupID
	side    spec.Side
	name    string
	deleted bool
	units   []*entity // corpses included, until they are dropped
	leader  *entity
	local   *conn // the client that it is local to, as long as that stays

	flag   spec.Mode // wfbe_persistent
	tagged bool
	teamVariables
}

type entity struct {
	id        spec.EntityID
	name      string
	man       bool
	class     spec.Mode
	side      spec.Side
	dead      bool
	deleted   bool
	deletedAt time.Duration

	group    *group
	slot     *slot // that it is or was the unit of
	player   *conn
	vehicle  *entity
	crew     []*entity
	driver   *entity
	drivenOn *conn // the client of its latest driver, to which it has moved
	lifted   bool

	// A killed handler is on one machine, and fires only if the entity is local there.
	hooked   bool
	hookedOn *conn // nil for the server

	protected bool // wfbe_trashable
	trashed   bool // the kill hook's mark
	collected bool // in the corpse sweep's list
	hasWorker bool // in the vehicle collector's queue
}

func (g *group) identity() spec.GroupID {
	if g == nil {
		return 0
	}
	return g.id
}

func (g *group) remote() bool { return g.local != nil && g.local.live }

func (e *entity) identity() spec.EntityID {
	if e == nil {
		return 0
	}
	return e.id
}

func (e *entity) exists() bool { return e != nil && !e.deleted }
func (e *entity) alive() bool  { return e.exists() && !e.dead }

// playable reports whether the engine lists the unit in playableUnits.
func (e *entity) playable() bool { return e.alive() && e.slot != nil && e.slot.unit == e }

func (e *entity) crewed() bool { return slices.ContainsFunc(e.crew, (*entity).alive) }

// uid is getPlayerUID.
func (e *entity) uid() spec.UID {
	if e == nil || e.player == nil {
		return ""
	}
	return e.player.uid
}

// presentSide is the side command. To the engine the dead are civilians, and a
// null object has a side too, which is neither of the players'.
func (e *entity) presentSide() spec.Side {
	if !e.alive() {
		return spec.Civilian
	}
	return e.side
}

// machine returns the client that the entity is local to, or nil for the server.
func (e *entity) machine() *conn {
	if e.drivenOn != nil && e.drivenOn.live {
		return e.drivenOn
	}
	if e.player == nil && e.group != nil && e.group.remote() {
		return e.group.local
	}
	return e.player
}

func (w *world) playableUnits() []*entity {
	units := make([]*entity, 0, 2*spec.MaxSlots)
	for _, f := range w.sides {
		for _, s := range f.slots {
			if s.unit.alive() {
				units = append(units, s.unit)
			}
		}
	}
	return units
}

// createGroup returns nil at the cap.
func (w *world) createGroup(t *thread, side spec.Side, name string) *group {
	return w.createGroupOn(nil, t, side, name)
}

// createGroupOn makes the group on a client, or on the server if that is nil.
func (w *world) createGroupOn(client *conn, t *thread, side spec.Side, name string) *group {
	f := w.side(side)
	if f.groups >= spec.MaxGroups {
		t.emit(spec.GroupRefused{Side: side})
		return nil
	}
	f.groups++
	w.lastGroup++
	g := &group{id: w.lastGroup, side: side, name: name, flag: spec.FlagUnset, local: client}
	w.groups = append(w.groups, g)
	t.emit(spec.GroupCreated{Group: g.id, Side: side, Name: name, Owner: client.identity()})
	return g
}

// deleteGroup does nothing unless the group is empty, and local to the thread's machine.
func (w *world) deleteGroup(t *thread, g *group) bool {
	if g.deleted || len(g.units) > 0 || (g.remote() && g.local != t.client) {
		return false
	}
	g.deleted = true
	w.side(g.side).groups--
	w.groups = without(w.groups, g)
	t.emit(spec.GroupDeleted{Group: g.id})
	return true
}

func (w *world) flagGroup(g *group, flag spec.Mode) {
	if flag != spec.FlagUnset {
		g.flag = flag
		w.outside.emit(spec.GroupFlagged{Group: g.id, Persistent: flag == spec.FlagTrue})
	}
}

func (w *world) createUnit(t *thread, g *group, name string, owner *conn) *entity {
	w.lastEntity++
	e := &entity{id: w.lastEntity, name: name, man: true, side: g.side}
	g.add(e)
	t.emit(spec.EntityCreated{Entity: e.id, Name: name, Man: true, Group: g.id, Owner: owner.identity()})
	return e
}

func (w *world) createVehicle(name string, class spec.Mode, owner *conn) *entity {
	w.lastEntity++
	e := &entity{id: w.lastEntity, name: name, class: class}
	w.outside.emit(spec.EntityCreated{Entity: e.id, Name: name, Class: class, Owner: owner.identity()})
	return e
}

func (g *group) add(e *entity) {
	e.group, g.units = g, append(g.units, e)
	if g.leader == nil {
		g.lead(e)
	}
}

// lead makes e the leader. A group that a player leads is local to them, and an empty one to the server.
func (g *group) lead(e *entity) {
	if g.leader = e; e == nil {
		g.local = nil
	} else if e.player != nil {
		g.local = e.player
	}
}

func (e *entity) leaveGroup() {
	g := e.group
	if g == nil {
		return
	}
	e.group, g.units = nil, without(g.units, e)
	switch {
	case len(g.units) == 0:
		g.lead(nil)
	case g.leader == e:
		g.lead(g.units[max(slices.IndexFunc(g.units, (*entity).alive), 0)])
	}
}

// regroup moves a unit into g, or drops it from its group if g is nil.
func (w *world) regroup(t *thread, e *entity, g *group) {
	if !e.exists() || e.group == g {
		return
	}
	if e.leaveGroup(); g != nil {
		g.add(e)
	}
	t.emit(spec.Regrouped{Entity: e.id, Group: g.identity()})
}

func (e *entity) leaveVehicle() {
	if v := e.vehicle; v != nil {
		e.vehicle, v.crew = nil, without(v.crew, e)
		if v.driver == e {
			v.driver = nil
		}
	}
}

// board puts a unit into v, or takes it out if v is nil.
func (w *world) board(e, v *entity) {
	if e.leaveVehicle(); v != nil {
		e.vehicle, v.crew = v, append(v.crew, e)
		if v.driver == nil {
			v.driver, v.drivenOn = e, e.machine()
		}
	}
	w.outside.emit(spec.Boarded{Entity: e.id, Vehicle: v.identity()})
}

func (w *world) protect(e *entity, on bool) {
	e.protected = on
	w.outside.emit(spec.Protected{Entity: e.id, On: on})
	w.corpseSweep.rouse()
}

// die makes a corpse or a wreck. A player's body stays in its group until the respawn.
func (w *world) die(e *entity) {
	e.dead = true
	w.dead = append(w.dead, e)
	w.outside.emit(spec.Died{Entity: e.id})
	w.corpseSweep.rouse()
	if e.player == nil {
		w.dropCorpse(e)
	}
}

func (w *world) dropCorpse(e *entity) {
	if e.group != nil {
		w.after(corpseStay, func() { w.regroup(w.outside, e, nil) })
	}
}

// deleteEntity is deleteVehicle, which does nothing to a player.
func (w *world) deleteEntity(t *thread, e *entity) {
	if !e.exists() || e.player != nil {
		return
	}
	fact := spec.EntityDeleted{Entity: e.id}
	if e.hooked && e.hookedOn == nil {
		if fact.KilledHandlers = 1; !e.man {
			fact.HitHandlers = 1
		}
	}
	t.emit(fact)
	e.deleted, e.deletedAt = true, w.now
	e.leaveGroup()
	e.leaveVehicle()
	for len(e.crew) > 0 {
		e.crew[0].leaveVehicle()
	}
	if e.dead {
		w.dead = without(w.dead, e)
	}
}

// isNull lags deleteEntity by a frame.
func (w *world) isNull(e *entity) bool { return e == nil || e.deleted && w.now >= e.deletedAt+frame }
