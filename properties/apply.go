package properties

import (
	"slices"

	"github.com/wasp-warfare/waspcheck/spec"
)

// apply adds the current event's fact to the world.
func (w *world) apply(fact spec.Fact) {
	switch f := fact.(type) {
	case spec.GroupCreated:
		g := w.group(f.Group)
		g.side, g.name, g.owner, g.exists = f.Side, f.Name, f.Owner, true
		w.groupOrder = append(w.groupOrder, g)
		w.groupCount[f.Side]++
	case spec.GroupFlagged:
		g := w.group(f.Group)
		g.persistent, g.flagged = f.Persistent, w.current
	case spec.GroupDeleted:
		g := w.group(f.Group)
		g.exists = false
		w.groupCount[g.side]--
	case spec.Paused:
		w.stalled += f.For
		w.pauses[w.by.ID] = append(w.pauses[w.by.ID], w.current)
	default:
		w.applyToEntities(fact)
		w.applyToPlayers(fact)
	}
}

func (w *world) applyToEntities(fact spec.Fact) {
	switch f := fact.(type) {
	case spec.EntityCreated:
		e := w.entity(f.Entity)
		e.EntityCreated, e.exists = f, true
		w.group(f.Group).units++
	case spec.Regrouped:
		w.regroup(w.entity(f.Entity), f.Group)
	case spec.Died:
		e := w.entity(f.Entity)
		e.dead, e.died, e.everHeld = true, w.current, e.held()
	case spec.Boarded:
		e := w.entity(f.Entity)
		w.unseat(e)
		if f.Vehicle != 0 {
			e.vehicle, e.everHeld = w.entity(f.Vehicle), true
			e.vehicle.crew = append(e.vehicle.crew, e)
		}
	case spec.Held:
		if e := w.entity(f.Entity); f.On {
			e.holds, e.everHeld = e.holds+1, true
		} else {
			e.holds, e.released = e.holds-1, w.now
		}
	case spec.Protected:
		e := w.entity(f.Entity)
		if e.protected != f.On {
			e.protected, e.everHeld, e.released = f.On, true, w.now
		}
	case spec.HQAssigned:
		w.hq[f.Side] = w.entity(f.Entity)
	case spec.EntityDeleted:
		e := w.entity(f.Entity)
		e.exists = false
		w.regroup(e, 0)
		w.unseat(e)
		for len(e.crew) > 0 {
			w.unseat(e.crew[0])
		}
	}
}

func (w *world) regroup(e *entity, to spec.GroupID) {
	w.group(e.Group).units--
	e.Group = to
	w.group(to).units++
}

func (w *world) unseat(e *entity) {
	if v := e.vehicle; v != nil {
		v.crew = slices.DeleteFunc(v.crew, func(u *entity) bool { return u == e })
		e.vehicle, e.released = nil, w.now
	}
}

func (w *world) applyToPlayers(fact spec.Fact) {
	switch f := fact.(type) {
	case spec.Connected:
		c := w.conn(f.Conn)
		c.player, c.connected, c.live = w.player(f.UID), w.current, true
		c.player.name, c.player.latest = f.Name, c
		w.connOrder = append(w.connOrder, c)
	case spec.Seated:
		c := w.conn(f.Conn)
		c.side, c.team, c.body, c.seated = f.Side, w.group(f.Team), f.Body, w.current
		w.entity(f.Body).Name = c.player.name
	case spec.Admitted:
		w.conn(f.Conn).admitted = true
	case spec.Left:
		c := w.conn(f.Conn)
		c.live, c.left = false, w.current
	case spec.TeamClaimed:
		g := w.group(f.Team)
		g.uid, g.claimed = f.UID, w.current
		if c := w.occupant(g); c != nil && c.player.uid == f.UID {
			c.enrolled = true
		}
	case spec.LeaderSet:
		w.group(f.Team).leader = f.Leader
	case spec.RecordStored:
		w.player(f.UID).recorded = true
	case spec.FundsSet:
		g := w.group(f.Team)
		g.funds, g.funded = f.Funds, w.current
	}
}
