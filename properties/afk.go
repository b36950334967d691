package properties

import (
	"time"

	"github.com/wasp-warfare/waspcheck/spec"
)

// tick is the room left for an AFK clock that looks once a second or so.
const tick = 4 * time.Second

// An idler is a player's state as the AFK clock should see it.
type idler struct {
	idle   step // when they went idle; noStep while they move
	moved  step // when they last stopped being idle
	marked bool
	warned step
}

// idlers follows every player's behaviour.
type idlers map[*conn]*idler

func (m idlers) of(c *conn) *idler {
	return lookup(m, c, idler{idle: noStep, moved: noStep, warned: noStep})
}

func (m idlers) note(j *judge, fact spec.Fact) {
	switch f := fact.(type) {
	case spec.Behaved:
		p := m.of(j.conn(f.Conn))
		if p.idle != noStep {
			p.moved = j.current
		}
		if p.idle, p.warned = noStep, noStep; f.Mode == spec.Idle {
			p.idle = j.current
		}
	case spec.Seated:
		// The mark is on the slot's unit, so one that the last player left there needs no new write.
		for _, earlier := range j.connOrder {
			if c := j.conn(f.Conn); c.team == nil && earlier.team != nil && earlier.team.id == f.Team {
				m.of(c).marked = m.of(earlier).marked
			}
		}
	case spec.AFKMarked:
		m.of(j.conn(f.Conn)).marked = f.On
	case spec.AFKWarned:
		m.of(j.conn(f.Conn)).warned = j.current
	}
}

// idleFor returns how long the player may seem to have been idle. A clock needs
// a tick to notice a movement, so one that has only just moved may seem idle for any time.
func (p *idler) idleFor(j *judge) time.Duration {
	switch {
	case p.moved != noStep && j.since(p.moved) < tick+j.stalled:
		return spec.MaxDuration
	case p.idle == noStep:
		return spec.ActivityPeriod
	default:
		return j.since(p.idle)
	}
}

func afkKickTiming(j *judge) observer {
	players := idlers{}
	markAt := max(j.AFKTimeout-spec.AFKWarningWindow, 0)

	var expectWarning func(c *conn, idle step)
	expectWarning = func(c *conn, idle step) {
		p, left := players.of(c), j.AFKTimeout-j.since(idle)
		gap, cause := spec.AFKWarningPeriod+tick, "not-warned"
		if left < spec.AFKFinalWindow {
			gap, cause = tick, "not-warned/final"
		}
		from := j.current
		j.after(gap, func() {
			if !c.live || p.idle != idle || j.since(idle) > j.AFKTimeout-tick {
				return
			}
			if p.warned <= from {
				j.blamed(j.lastStep(spec.RoleAFKClock, c), cause, say("%s is idle with %s to go, and got no warning in the next %s.",
					c.player.name, seconds(left), seconds(gap)), idle)
				return
			}
			expectWarning(c, idle)
		})
	}
	wentIdle := func(c *conn) {
		p, idle, name := players.of(c), j.current, c.player.name
		j.after(markAt+tick, func() {
			if !c.live || p.idle != idle {
				return
			}
			if !p.marked {
				j.blamed(j.lastStep(spec.RoleAFKClock, c), "not-marked", say("%s has been idle for %s and is not marked as AFK.", name, seconds(j.since(idle))), idle)
			}
			expectWarning(c, idle)
		})
		j.after(j.AFKTimeout+2*tick, func() {
			if c.live && p.idle == idle {
				j.blamed(j.lastStep(spec.RoleAFKClock, c), "not-kicked", say("The timeout is %s, and %s is still there after %s of idling.",
					seconds(j.AFKTimeout), name, seconds(j.since(idle))), idle)
			}
		})
	}
	tooSoon := func(c *conn, limit time.Duration, cause, deed string) {
		if p := players.of(c); p.idleFor(j) < limit-tick {
			j.violated(cause, say("%s was %s after at most %s of idling, but that is due after %s.",
				c.player.name, deed, seconds(p.idleFor(j)), seconds(limit)), p.idle)
		}
	}

	return func(fact spec.Fact) {
		switch f := fact.(type) {
		case spec.Behaved:
			if f.Mode == spec.Idle {
				wentIdle(j.conn(f.Conn))
			}
		case spec.AFKMarked:
			if f.On {
				tooSoon(j.conn(f.Conn), markAt, "marked-early", "marked as AFK")
			}
		case spec.AFKWarned:
			tooSoon(j.conn(f.Conn), markAt, "warned-early", "warned")
		case spec.Kicked:
			if j.by.Role != spec.RoleAFKClock || j.by.Conn != f.Conn {
				break
			}
			j.exercised()
			tooSoon(j.conn(f.Conn), j.AFKTimeout, "kicked-early", "kicked")
			if f.Unfiltered {
				j.violated("filter-mismatch", "The kick variable is not in the BattlEye filter, so nobody is kicked.")
			}
		}
		players.note(j, fact)
	}
}

func afkSinglePath(j *judge) observer {
	return func(fact spec.Fact) {
		if f, ok := fact.(spec.Kicked); ok && j.by.Conn == f.Conn {
			if j.exercised(); j.by.Role != spec.RoleAFKClock {
				j.violated("second-clock", say("%s was removed by a script other than the lobby's AFK clock.", j.conn(f.Conn).player.name), j.conn(f.Conn).seated)
			}
		}
	}
}

func afkNameVerified(j *judge) observer {
	players := idlers{}
	forged := noStep
	// A report that happens to be true of the victim is no harm, whoever sent it.
	wronged := func(id spec.ConnID, cause, deed string) {
		victim := j.conn(id)
		p := players.of(victim)
		if j.by.Conn != 0 && j.client().player != victim.player && (p.idle == noStep || j.since(p.idle) < j.AFKTimeout-tick) && p.idleFor(j) < j.AFKTimeout {
			j.violated(cause, say("The server %s %s as AFK on the word of %s.", deed, victim.player.name, j.client().player.name), forged)
		}
	}
	return func(fact spec.Fact) {
		switch f := fact.(type) {
		case spec.AFKForged:
			forged = j.current
			j.after(time.Second, j.exercised)
		case spec.AFKLogged:
			wronged(f.Conn, "logged", "logged")
		case spec.Kicked:
			wronged(f.Conn, "kicked", "kicked")
		}
		players.note(j, fact)
	}
}
