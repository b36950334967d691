package play

import (
	"github.com/wasp-warfare/waspcheck/internal/engine"
	"github.com/wasp-warfare/waspcheck/internal/sqf"
	"github.com/wasp-warfare/waspcheck/spec"
)

// A thread is an engine thread as the rules see it.
type thread struct {
	spec.Thread
	own bool // its role comes from its own code, not from its parent
	afk bool // it acts on a report that a player is idle

	request *spec.GroupRequested // for a call of the wrapper
}

// A delivery is a message that has just arrived. Its handlers share one identity.
type delivery struct {
	name    engine.Name
	handler *thread
}

var outside = &thread{}

// identify returns who a thread is. Threads from boot are met without having been seen to start.
func (r *run) identify(t *engine.Thread) *thread {
	if t == nil {
		return outside
	}
	id := r.threads[t]
	if id == nil {
		id = r.newIdentity(t)
		r.threads[t] = id
	}
	return id
}

func (r *run) newThread(role spec.Role, conn spec.ConnID) *thread {
	r.lastThread++
	return &thread{Thread: spec.Thread{ID: r.lastThread, Role: role, Conn: conn}}
}

// child returns the identity of a thread that parent sets off on machine m.
func (r *run) child(parent *thread, m *engine.Machine) *thread {
	id := r.newThread(parent.Role, parent.Conn)
	id.afk = parent.afk
	// Start-up launches all manner of things, which are not start-up themselves.
	if id.Role == spec.RoleWorld || id.Role == spec.RoleClient || id.Role == spec.RoleCreateGroup {
		id.Role = spec.RoleOther
	}
	if c := r.connOn(m); c != nil && id.Conn == 0 {
		id.Conn = c.id
	}
	return id
}

func (r *run) newIdentity(t *engine.Thread) *thread {
	switch {
	case t.Launch() == engine.ByHarness && r.calling != nil:
		return r.calling
	case t.Launch() == engine.ByHarness:
		id := r.child(outside, t.Machine())
		id.Role = spec.RoleWorld
		return id
	case t.Launch() == engine.ByHandler && r.handles(t):
		return r.delivery.handler
	}
	parent := t.Parent()
	id := r.child(r.identify(parent), t.Machine())
	role, ok := r.roles[t.Code()]
	if !ok && t.Launch() == engine.ByExecVM {
		role, ok = scriptRoles[scriptName(t.Origin().File)]
	}
	if ok {
		id.Role, id.own = role, true
	}
	// The engine's connect and disconnect handlers say whom they are about in a local.
	if parent != nil && parent.Launch() == engine.ByHandler && parent.Machine().IsServer() {
		if networkID := parent.Local("_id"); networkID.Kind() == sqf.KindNumber {
			if r.arriving != nil {
				id.Conn = r.arriving.id
			}
			for _, c := range r.conns {
				if sqf.Int(c.machine.ID()).Number() == networkID.Number() {
					id.Conn = c.id
				}
			}
		}
	}
	return id
}

// handles reports whether t is a handler of the message being delivered.
func (r *run) handles(t *engine.Thread) bool {
	args := t.This().Elems()
	return r.delivery.handler != nil && len(args) == 2 && args[0].Kind() == sqf.KindString && engine.NameOf(args[0].Str()) == r.delivery.name
}

// promote gives a role to a server loop whose file name is unknown, once it has shown what it does.
func (r *run) promote(t *engine.Thread, role spec.Role) {
	if id := r.identify(t); id.Role == spec.RoleOther && id.Conn == 0 && t.Launch() == engine.ByExecVM && t.Machine().IsServer() {
		id.Role, id.own = role, true
	}
}

func (r *run) threadStarted(t *engine.Thread) {
	id := r.identify(t)
	r.armIfWanted(t, id)
	if !id.own {
		return
	}
	spawned := spec.Spawned{Thread: id.Thread}
	switch id.Role {
	case spec.RoleTrash:
		r.promote(t.Parent(), spec.RoleCollector)
		spawned.Entity = r.subjectOf(t)
	case spec.RoleVehicleWorker:
		r.promote(t.Parent(), spec.RoleVehicleCollector)
		spawned.Entity = r.subjectOf(t)
	default:
	}
	r.report(t.Parent(), spawned)
}

// subjectOf returns the object that a thread was given, alone or first in an array.
func (r *run) subjectOf(t *engine.Thread) spec.EntityID {
	arg := t.This()
	if elems := arg.Elems(); len(elems) > 0 {
		arg = elems[0]
	}
	return r.entity(r.sim.ObjectOf(arg))
}

func (r *run) threadEnded(t *engine.Thread) {
	if r.identify(t).own {
		r.report(t, spec.Ended{})
	}
}
