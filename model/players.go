package model

import (
	"time"

	"github.com/wasp-warfare/waspcheck/spec"
)

// This file is what the engine does with players.

// A player is a person, across connections.
type player struct {
	name     string
	uid      spec.UID
	conn     *conn // the latest
	score    int
	recruits int

	requestsLostUntil, answersLostUntil time.Duration
}

// A conn is one stay on the server. The hardened scripts use it as the token
// that a real mission would draw from a counter in its connect handler.
type conn struct {
	*player
	id   spec.ConnID
	live bool
	slot *slot
	body *entity // nil until seated
	near *entity

	admitted    bool
	enrolled    bool // its team was claimed for its UID while it sat there
	gate        gate
	ownTeam     *group // the group that its body was in when it loaded
	knowsSupply bool
	wallet      int // its team's funds, as the client sees them
	// The bodies that its latest request and its latest entry for the supply list carried.
	requestedAs, registeredAs *entity
	afk

	// What the server remembers of this connection's join request.
	verdict   verdict
	sideSaved bool
}

func (c *conn) identity() spec.ConnID {
	if c == nil {
		return 0
	}
	return c.id
}

func (c *conn) playing() bool {
	return c != nil && c.live && c.admitted && c.enrolled && c.body.alive()
}

// notAfter reports whether c is the connection other or an earlier one of the same player.
func (c *conn) notAfter(other *conn) bool {
	return c != nil && c.player == other.player && c.id <= other.id
}

func (w *world) player(name string) *player {
	p := w.players[name]
	if p == nil {
		p = &player{name: name, uid: spec.UIDOf(name)}
		w.players[name] = p
	}
	return p
}

func (w *world) join(a spec.Action) {
	s := &w.side(a.Side).slots[a.Count-1]
	if s.taken || w.connNamed(a.Name) != nil {
		return
	}
	c := &conn{player: w.player(a.Name), id: spec.ConnID(len(w.conns) + 1), live: true, slot: s}
	c.conn, s.taken = c, true
	w.conns = append(w.conns, c)
	w.outside.emit(spec.Connected{Conn: c.id, UID: c.uid, Name: c.name})
	w.onConnect(c)
	if a.Delay == 0 {
		w.seat(c)
		return
	}
	w.after(a.Delay, func() {
		if c.live {
			w.seat(c)
		}
	})
}

func (w *world) seat(c *conn) {
	if !c.slot.unit.alive() {
		w.newBody(c, c.slot.team)
	}
	w.possess(c)
	c.wallet = c.slot.team.funds
	w.startClient(c)
}

// newBody gives c's slot a new unit in g, which takes over the lead from the old one.
func (w *world) newBody(c *conn, g *group) {
	old := c.slot.unit
	led := g.leader == old
	w.regroup(w.outside, old, nil)
	c.slot.unit = w.createUnit(w.outside, g, c.name, nil)
	c.slot.unit.slot = c.slot
	if led {
		g.lead(c.slot.unit)
	}
}

func (w *world) possess(c *conn) {
	c.body = c.slot.unit
	c.body.player = c
	g, team := c.body.group, c.slot.team
	g.lead(g.leader)
	w.outside.emit(spec.Seated{Conn: c.id, Side: team.side, Team: team.id, Body: c.body.id})
	w.sampler.rouse()
}

func (w *world) respawn(c *conn, handled bool) {
	if !c.live {
		return
	}
	corpse := c.body
	w.newBody(c, corpse.group)
	corpse.player = nil
	w.possess(c)
	c.body.hooked, c.body.hookedOn = corpse.hooked, corpse.hookedOn
	w.afterRespawn(c, handled)
}

// expel removes a client once the scripts that are due at this instant have run.
func (w *world) expel(c *conn) {
	w.after(0, func() {
		if c.live {
			w.leave(c, spec.BodyStays, 0)
		}
	})
}

// leave ends a connection. The server hears of it after the given time.
func (w *world) leave(c *conn, fate spec.Mode, noticed time.Duration) {
	w.standNear(c, nil)
	c.live, c.slot.taken = false, false
	w.outside.emit(spec.Left{Conn: c.id, Noticed: noticed})
	if body := c.body; body != nil {
		body.player = nil
		switch {
		case fate == spec.BodyGone:
			w.deleteEntity(w.outside, body)
		case body.dead:
			w.dropCorpse(body)
		case fate == spec.BodyDead:
			w.die(body)
		}
	}
	if noticed == 0 {
		w.onDisconnect(c)
	} else {
		w.after(noticed, func() { w.onDisconnect(c) })
	}
}
