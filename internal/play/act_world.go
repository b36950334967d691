package play

import (
	"fmt"
	"slices"

	"github.com/wasp-warfare/waspcheck/internal/engine"
	"github.com/wasp-warfare/waspcheck/internal/mission"
	"github.com/wasp-warfare/waspcheck/internal/sqf"
	"github.com/wasp-warfare/waspcheck/spec"
)

func (r *run) makeGroup(a spec.Action) {
	if _, taken := r.groups[a.Name]; taken {
		return
	}
	r.groups[a.Name] = nil
	id := r.newThread(spec.RoleCreateGroup, 0)
	id.request = &spec.GroupRequested{Side: a.Side, Tag: a.Name}
	if r.sim.Server().Get(globalWrapper).IsNil() {
		id.Role = spec.RoleWorld
	}
	r.calling = id
	t := r.sim.Spawn(r.sim.Server(), r.scripts.makeGroup, sqf.NewArray(sideValue(a.Side), sqf.String(a.Name)))
	r.calling = nil
	t.OnEnd(func(result sqf.Value) {
		g := r.sim.GroupOf(result)
		if id.Role != spec.RoleWorld {
			r.report(t, spec.GroupReturned{Group: groupID(g)})
		}
		if g.Deleted() {
			return
		}
		r.groups[a.Name] = g
		r.flag(a)
		for i := range a.Count {
			r.makeUnit(r.sim.Server(), g, fmt.Sprint(a.Name, ".", i+1), 0)
		}
	})
}

func (r *run) flag(a spec.Action) {
	if g := r.groups[a.Name]; !g.Deleted() && a.Mode != spec.FlagUnset {
		g.SetVar(r.sim.Server(), varPersistent, sqf.Bool(a.Mode == spec.FlagTrue), false)
	}
}

func (r *run) fill(a spec.Action) {
	server, side := r.sim.Server(), engineSides[a.Side]
	for range a.Count - r.sim.GroupCount(side) {
		g := r.sim.CreateGroup(server, side)
		switch a.Mode {
		case spec.FillPersistent:
			g.SetVar(server, varPersistent, sqf.True, false)
		case spec.FillManned:
			r.sim.CreateUnit(server, g, soldierClasses[a.Side], r.spot())
		case spec.FillCorpses:
			r.sim.Kill(r.sim.CreateUnit(server, g, soldierClasses[a.Side], r.spot()), nil)
		default:
		}
	}
}

// create has the mission's own function make an object, so that it gets the mission's handlers.
func (r *run) create(on *engine.Machine, as spec.EntityCreated, code *sqf.Code, args ...sqf.Value) {
	r.naming = &as
	if o := r.sim.ObjectOf(r.sim.Call(on, code, sqf.NewArray(args...))); o != nil {
		r.entities[as.Name] = o
	}
	r.naming = nil
}

func (r *run) makeUnit(on *engine.Machine, g *engine.Group, name string, owner spec.ConnID) {
	side := sideOf(g.Side())
	r.create(on, spec.EntityCreated{Name: name, Owner: owner}, r.scripts.makeUnit,
		sqf.String(soldierClasses[side]), g.Value(), r.spot().Value(), sideValue(side))
}

func (r *run) makeVehicle(a spec.Action) {
	if r.entities[a.Name] == nil {
		r.create(r.sim.Server(), spec.EntityCreated{Name: a.Name, Class: a.Mode}, r.scripts.makeVehicle,
			sqf.String(vehicleClasses[a.Mode]), r.spot().Value(), sideValue(a.Side))
		r.vehicleSides[r.entities[a.Name]] = a.Side
	}
}

// find returns the entity that a name stands for, or nil if there is none now.
func (r *run) find(name string) *engine.Object {
	o := r.entities[name]
	if c := r.playing(name); c != nil {
		o = c.machine.Player()
	}
	for _, side := range playerSides {
		if name == "hq-"+string(side) {
			o = r.hq(side)
		}
	}
	if o.Deleted() {
		return nil
	}
	return o
}

func (r *run) hq(side spec.Side) *engine.Object {
	if r.logics[side] == nil {
		return nil
	}
	return r.sim.ObjectOf(r.logics[side].Var(r.sim.Server(), varHQ))
}

// findVehicle returns a vehicle that the scenario made, or nil.
func (r *run) findVehicle(name string) *engine.Object {
	if v := r.entities[name]; !v.Deleted() && !v.IsMan() {
		return v
	}
	return nil
}

func (r *run) abandon(a spec.Action) {
	if v := r.findVehicle(a.Name); v.Alive() {
		r.say(spec.Abandoned{Entity: r.entity(v)})
		r.sim.Call(r.sim.Server(), r.scripts.abandon, v.Value())
	}
}

func (r *run) protect(a spec.Action) {
	if o := r.find(a.Name); o != nil && o.Player() == nil {
		value := sqf.Nil
		if a.Mode == spec.ProtectOn {
			value = sqf.False // the mission goes by whether it is defined
		}
		o.SetVar(r.sim.Server(), varTrashable, value, false)
	}
}

func (r *run) kill(a spec.Action) {
	victim := r.find(a.Name)
	if !victim.Alive() {
		return
	}
	killer := r.killer(a.Mode, victim)
	if c := r.connOn(victim.Player()); c != nil {
		r.killPlayer(c, killer)
		return
	}
	r.sim.Kill(victim, killer)
	for _, unit := range slices.Clone(victim.Crew()) {
		r.sim.Kill(unit, killer)
	}
}

// killer prefers the AI in a slot that no scenario can take, so that the group counts stay as they are.
func (r *run) killer(by spec.Mode, victim *engine.Object) *engine.Object {
	side := spec.West
	switch {
	case by == spec.ByNobody:
		return nil
	case by == spec.ByCivilian:
		side = spec.Civilian
	case victim.Side() == engine.West || victim == r.hq(spec.West) || r.vehicleSides[victim] == spec.West:
		side = spec.East
	}
	if slots := r.sim.TeamSlots(engineSides[side]); len(slots) > spec.MaxSlots && slots[len(slots)-1].Unit().Alive() {
		return slots[len(slots)-1].Unit()
	}
	name := "(killer " + string(side) + ")"
	if !r.entities[name].Alive() {
		server := r.sim.Server()
		r.entities[name] = r.sim.CreateUnit(server, r.sim.CreateGroup(server, engineSides[side]), soldierClasses[side], r.spot())
	}
	return r.entities[name]
}

func (r *run) remove(a spec.Action) {
	if o := r.entities[a.Name]; !o.Deleted() {
		r.sim.DeleteVehicle(o.Owner(), o)
	}
}

func (r *run) board(a spec.Action) {
	unit, v := r.entities[a.Name], r.find(a.Target)
	if !unit.Deleted() && unit.Alive() && unit.IsMan() && unit.Vehicle() == nil && v.Alive() && !v.IsMan() {
		r.say(spec.Boarded{Entity: r.entity(unit), Vehicle: r.entity(v)})
		r.sim.MoveIn(unit, v)
	}
}

func (r *run) eject(a spec.Action) {
	if unit := r.entities[a.Name]; unit.Vehicle() != nil {
		r.say(spec.Boarded{Entity: r.entity(unit)})
		r.sim.MoveOut(unit)
		r.sim.SetPos(unit, r.spot())
	}
}

// lift serves Drop too.
func (r *run) lift(a spec.Action) {
	v, on := r.findVehicle(a.Name), a.Verb == spec.Lift
	if v != nil && r.lifted[v] != on {
		r.lifted[v] = on
		v.SetVar(r.sim.Server(), varAirlifted, sqf.Bool(on), true)
		r.say(spec.Held{Entity: r.entity(v), On: on})
	}
}

var databaseModes = map[spec.Mode]mission.DBMode{
	spec.DatabaseHealthy: mission.DBHealthy, spec.DatabaseLagging: mission.DBLagging, spec.DatabaseMissing: mission.DBMissing,
	spec.DatabaseSlow: mission.DBSlow, spec.DatabaseFailing: mission.DBFailing, spec.DatabaseMalformed: mission.DBMalformed,
}

func (r *run) setDatabase(a spec.Action) { r.sim.DB.Mode = databaseModes[a.Mode] }

func (r *run) setSkill(a spec.Action) {
	const strong = 100
	rated := spec.SkillRated{Narrowly: 2*a.Count > strong}
	switch a.Mode {
	case spec.SkillWest:
		r.sim.DB.SideSkill, rated.Stronger = [3]float64{0, strong, float64(a.Count)}, spec.West
	case spec.SkillEast:
		r.sim.DB.SideSkill, rated.Stronger = [3]float64{0, float64(a.Count), strong}, spec.East
	default:
		r.sim.DB.SideSkill, rated.Narrowly = [3]float64{}, false
	}
	r.say(rated)
}
