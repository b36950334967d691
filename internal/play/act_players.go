package play

import (
	"fmt"

	"github.com/wasp-warfare/waspcheck/internal/engine"
	"github.com/wasp-warfare/waspcheck/internal/sqf"
	"github.com/wasp-warfare/waspcheck/spec"
)

// whilePlaying adapts an action that only applies to a player who is playing.
func whilePlaying(do func(*run, *connection, spec.Action)) func(*run, spec.Action) {
	return func(r *run, a spec.Action) {
		if c := r.playing(a.Name); c != nil {
			do(r, c, a)
		}
	}
}

func (r *run) approach(c *connection, a spec.Action) {
	if target := r.find(a.Target); target != nil && target != c.machine.Player() {
		r.stepAway(c)
		c.near = target
		r.say(spec.Held{Entity: r.entity(target), On: true})
		r.behave(c, spec.Action{Mode: c.behaviour})
	}
}

func (r *run) withdraw(c *connection, _ spec.Action) {
	r.stepAway(c)
	r.behave(c, spec.Action{Mode: c.behaviour})
}

func (r *run) stepAway(c *connection) {
	if c.near != nil {
		r.say(spec.Held{Entity: r.entity(c.near)})
		c.near = nil
	}
}

func (r *run) behave(c *connection, a spec.Action) {
	c.behaviour = a.Mode
	r.move(c)
	r.say(spec.Behaved{Conn: c.id, Mode: a.Mode})
}

func (r *run) spend(c *connection, a spec.Action) {
	amount := c.team.Var(c.machine, varFunds).Int()
	if a.Count > 0 {
		amount = min(amount, a.Count)
	}
	r.sim.Call(c.machine, r.scripts.spend, sqf.NewArray(c.team.Value(), sqf.Int(-amount)))
}

func (r *run) score(c *connection, a spec.Action) {
	c.score += a.Count
	r.sim.AddScore(c.machine.Player(), float32(a.Count))
	r.say(spec.Scored{Conn: c.id, Total: c.score})
}

func (r *run) recruit(c *connection, a spec.Action) {
	if c.team.Leader() != c.machine.Player() {
		return
	}
	for range a.Count {
		c.recruits++
		r.makeUnit(c.machine, c.team, fmt.Sprint(c.name, ".", c.recruits), c.id)
	}
}

func (r *run) muster(c *connection, _ spec.Action) {
	r.sim.Call(c.machine, r.scripts.makeGroup, sqf.NewArray(sideValue(c.side), sqf.String(c.name)))
}

func (r *run) build(c *connection, _ spec.Action) {
	r.naming = &spec.EntityCreated{Name: c.name + "'s object", Owner: c.id}
	object := r.sim.CreateVehicle(c.machine, "Land_fort_bagfence_long", r.spot())
	r.naming = nil
	r.sim.Call(c.machine, r.scripts.track, object.Value())
}

func (r *run) command(c *connection, _ spec.Action) {
	server, logic := r.sim.Server(), r.logics[c.side]
	if logic != nil && r.sim.GroupOf(logic.Var(server, varCommander)).Deleted() {
		r.sim.Call(server, r.scripts.command, sqf.NewArray(sideValue(c.side), c.team.Value(), logic.Value()))
	}
}

func (r *run) regroup(c *connection, a spec.Action) {
	if g := r.groups[a.Target]; !g.Deleted() && sideOf(g.Side()) == c.side {
		r.sim.Join(c.machine.Player(), g)
	}
}

func (r *run) repeat(c *connection, a spec.Action) {
	switch a.Mode {
	case spec.RepeatConnect:
		r.sim.FireConnect(c.machine)
	case spec.RepeatRequest:
		r.send(c, c.request)
	default:
		r.send(c, c.entry)
	}
}

func (r *run) send(c *connection, message sent) {
	if message.name != "" {
		c.machine.Set(message.name, message.value)
		r.sim.Send(c.machine, r.sim.Server(), message.name)
	}
}

func (r *run) lose(a spec.Action) { r.person(a.Name).losing[a.Mode] = r.now() + a.Delay }

func (r *run) forge(a spec.Action) {
	c := r.connected(a.Name)
	if c == nil || !c.machine.Seated() {
		return
	}
	var object *engine.Object
	switch a.Mode {
	case spec.ForgeAFK:
		if victim := r.playing(a.Target); victim != nil && victim != c {
			r.say(spec.AFKForged{Conn: victim.id})
			r.sim.Call(c.machine, r.scripts.requestKick, victim.machine.Player().Value())
		}
		return
	case spec.ForgeLaunchAI:
		object = r.killer(spec.ByEnemy, c.machine.Player())
	case spec.ForgeLaunchSelf:
		object = c.machine.Player()
	default:
	}
	r.send(c, sent{messageLaunch, object.Value()})
}
