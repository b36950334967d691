package play

import (
	"time"

	"github.com/wasp-warfare/waspcheck/internal/engine"
	"github.com/wasp-warfare/waspcheck/internal/sqf"
	"github.com/wasp-warfare/waspcheck/spec"
)

// A person is what outlasts a player's connections.
type person struct {
	name     string
	uid      spec.UID
	conn     *connection // the latest; nil before the first
	score    int
	recruits int
	// Until when messages of each kind are lost.
	losing map[spec.Mode]time.Duration
}

type connection struct {
	*person
	id      spec.ConnID
	machine *engine.Machine
	side    spec.Side
	slot    *engine.Slot
	team    *engine.Group // nil until seated

	admitted, enrolled bool
	ending             bool // dismissed or kicked: it sends nothing more

	behaviour spec.Mode
	home      engine.Vec
	near      *engine.Object
	steps     int

	request, entry sent // its last join request or launch signal, and supply list entry
	ackStoredAt    spec.Event
}

// A sent message is kept so that it can be repeated.
type sent struct {
	name  engine.Name
	value sqf.Value
}

func (r *run) person(name string) *person {
	if r.players[name] == nil {
		r.players[name] = &person{name: name, uid: spec.UIDOf(name), losing: map[spec.Mode]time.Duration{}}
	}
	return r.players[name]
}

// connOn returns the connection of a machine, or nil for the server.
func (r *run) connOn(m *engine.Machine) *connection {
	for _, c := range r.conns {
		if c.machine == m {
			return c
		}
	}
	return nil
}

// connWith returns the latest connection of a UID, or nil.
func (r *run) connWith(uid string) *connection {
	for _, c := range r.conns {
		if string(c.uid) == uid {
			return c.conn
		}
	}
	return nil
}

// connected returns the named player's live connection, or nil.
func (r *run) connected(name string) *connection {
	if p := r.players[name]; p != nil && p.conn != nil && p.conn.machine.Connected() {
		return p.conn
	}
	return nil
}

// playing is connected for a player who is also admitted, enrolled and alive.
func (r *run) playing(name string) *connection {
	if c := r.connected(name); c != nil && c.admitted && c.enrolled && !c.ending && c.machine.Player().Alive() {
		return c
	}
	return nil
}

func (r *run) join(a spec.Action) {
	slots := r.sim.TeamSlots(engineSides[a.Side])
	if r.connected(a.Name) != nil || a.Count > len(slots) {
		return
	}
	c := &connection{person: r.person(a.Name), id: spec.ConnID(len(r.conns) + 1), side: a.Side, slot: slots[a.Count-1], behaviour: spec.Active}
	for _, other := range r.conns {
		if other.slot == c.slot && other.machine.Connected() {
			return
		}
	}
	c.conn = c
	r.say(spec.Connected{Conn: c.id, UID: c.uid, Name: c.name})
	// Connect fires the handler before it returns the machine, which identifying its thread needs.
	r.arriving = c
	c.machine = r.sim.Connect(engine.Player{UID: string(c.uid), Name: c.name})
	r.arriving, r.conns = nil, append(r.conns, c)
	if a.Delay == 0 {
		r.seat(c)
	} else {
		r.sim.After(a.Delay, func() { r.seat(c) })
	}
}

func (r *run) seat(c *connection) {
	if !c.machine.Connected() {
		return
	}
	r.naming = &spec.EntityCreated{Name: c.name}
	seated := r.sim.Seat(c.machine, c.slot, engine.Replay{})
	if r.naming = nil; !seated {
		return // the mission deleted the slot's group and the side is at the cap, so they stay in the lobby
	}
	body := c.machine.Player()
	r.sim.AddScore(body, float32(c.score)-body.Score())
	c.team, c.home = c.slot.Group(), r.spot()
	r.say(spec.Seated{Conn: c.id, Side: c.side, Team: groupID(c.team), Body: r.entity(body)})
	r.keepMoving(c)
}

// keepMoving stops the AFK clocks from taking the player for idle, unless they are.
func (r *run) keepMoving(c *connection) {
	r.sim.After(spec.ActivityPeriod, func() {
		if !c.machine.Connected() {
			return
		}
		if c.behaviour != spec.Idle {
			r.move(c)
		}
		if c.behaviour == spec.Active {
			r.sim.KeyDown(c.machine, forwardKey)
		}
		r.keepMoving(c)
	})
}

func (r *run) move(c *connection) {
	const stride = 7 // different offsets, in metres, all of them near enough to hold a corpse
	pos := c.home
	if !c.near.Deleted() {
		pos = c.near.Pos()
	}
	c.steps++
	pos[0] += float32(c.steps % stride)
	if body := c.machine.Player(); body.Alive() {
		r.sim.SetPos(body, pos)
	}
}

func (r *run) leave(a spec.Action) {
	if c := r.connected(a.Name); c != nil {
		r.disconnect(c, a.Mode, a.Delay)
	}
}

var fates = map[spec.Mode]engine.Fate{spec.BodyStays: engine.StaysAsAI, spec.BodyDead: engine.Dies, spec.BodyGone: engine.Vanishes}

func (r *run) disconnect(c *connection, body spec.Mode, noticed time.Duration) {
	if c.machine.Connected() {
		r.stepAway(c)
		r.say(spec.Left{Conn: c.id, Noticed: noticed})
		r.sim.Disconnect(c.machine, engine.Leave{Fate: fates[body], EventDelay: noticed})
	}
}

// expel removes a client as soon as the script that asked for it yields.
func (r *run) expel(c *connection) {
	c.ending = true
	r.sim.After(0, func() { r.disconnect(c, spec.BodyStays, 0) })
}

// walletGlance is how long after being let in a player looks at their money.
const walletGlance = 10 * time.Second

func (r *run) admit(t *engine.Thread, c *connection) {
	if c != nil && !c.admitted && !c.ending {
		c.admitted = true
		r.report(t, spec.Admitted{Conn: c.id})
		r.sim.After(walletGlance, func() {
			if c.machine.Connected() && c.team != nil {
				r.say(spec.WalletShown{Conn: c.id, Funds: c.team.Var(c.machine, varFunds).Int()})
			}
		})
	}
}

func (r *run) killPlayer(c *connection, killer *engine.Object) {
	r.stepAway(c)
	r.sim.SetPos(c.machine.Player(), r.spot())
	r.sim.Kill(c.machine.Player(), killer)
	c.behaviour = spec.Active
	r.say(spec.Behaved{Conn: c.id, Mode: spec.Active})
	r.sim.After(spec.RespawnDelay, func() {
		if c.machine.Connected() {
			r.naming = &spec.EntityCreated{Name: c.name}
			body := r.sim.Respawn(c.machine)
			r.naming = nil
			r.say(spec.Seated{Conn: c.id, Side: c.side, Team: groupID(c.team), Body: r.entity(body)})
		}
	})
}
