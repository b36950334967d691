package properties

import (
	"time"

	"github.com/wasp-warfare/waspcheck/spec"
)

// A tie is the side that a UID belongs to, and the event that decided it.
type tie struct {
	side spec.Side
	at   step
}

// ties follows which side each player belongs to: the first on which the
// server accepted them or heard their launch signal. It goes by what happened,
// not by what the mission stored, since the storing is what is being judged.
type ties map[*player]tie

func (t ties) note(j *judge, fact spec.Fact) {
	var c *conn
	switch f := fact.(type) {
	case spec.AnswerSent:
		if f.Accepted && !f.Launch {
			c = j.client()
		}
	case spec.LaunchSignalled:
		c = j.conns[f.Player]
	}
	if c != nil && c.live && t[c.player].side == spec.NoSide {
		t[c.player] = tie{c.side, j.current}
	}
}

func noTeamswap(j *judge) observer {
	tied := ties{}
	accepted := map[*conn]step{}
	return func(fact spec.Fact) {
		if !j.TeamswapGuard {
			return
		}
		switch f := fact.(type) {
		case spec.AnswerSent:
			c := j.client()
			t := tied[c.player]
			if f.Accepted {
				accepted[c] = j.current
			} else if t.side == c.side && c.live && t.at < c.connected {
				j.violated("own-side-refused", say("%s belongs to %s and was refused there.", c.player.name, c.side), t.at, c.seated)
			}
		case spec.Dismissed:
			c := j.conn(f.Conn)
			if t := tied[c.player]; t.side != spec.NoSide && t.side != c.side {
				j.exercised()
			}
		case spec.Admitted:
			c := j.conn(f.Conn)
			t := tied[c.player]
			if t.side == spec.NoSide || t.side == c.side {
				break
			}
			culprit, cause, how := j.current, "unanswered", "without the server's consent"
			if at, ok := accepted[c]; ok {
				culprit, cause, how = at, "accepted", "by the join request handler"
				if j.events[at].By.Role == spec.RoleLaunchSignal {
					cause, how = "at-launch", "by the launch handler"
				}
			}
			if _, launch := j.events[t.at].Fact.(spec.LaunchSignalled); launch {
				cause += "/tied-at-launch"
			}
			j.blamed(culprit, cause, say("%s belongs to %s, but was admitted to %s %s.", c.player.name, t.side, c.side, how), t.at, c.seated, j.current)
		}
		tied.note(j, fact)
	}
}

func joinIdempotent(j *judge) observer {
	type history struct {
		requests         int
		accepted, stored step
	}
	conns := map[*conn]*history{}
	of := func(c *conn) *history { return lookup(conns, c, history{accepted: noStep, stored: noStep}) }
	return func(fact spec.Fact) {
		if f, ok := fact.(spec.Spawned); ok && f.Thread.Role == spec.RoleJoinRequest && j.by.Role != spec.RoleJoinRequest {
			h := of(j.conn(f.Thread.Conn))
			if h.requests++; h.requests > 1 {
				j.exercised()
			}
		}
		if j.by.Role != spec.RoleJoinRequest || !j.client().live {
			return
		}
		c := j.client()
		h := of(c)
		repeat := h.accepted != noStep && j.events[h.accepted].By.ID != j.by.ID && h.requests > 1
		switch f := fact.(type) {
		case spec.AnswerSent:
			if f.Accepted && h.accepted == noStep {
				h.accepted = j.current
			} else if !f.Accepted && repeat {
				j.violated("verdict-changed", say("%s was accepted, and the same request was then refused.", c.player.name), h.accepted)
			}
		case spec.DatabaseCalled:
			if f.Procedure != spec.StoreSide {
				return
			}
			if h.stored != noStep && h.requests > 1 {
				j.violated("second-write", say("%s's join request came again, and their side was written to the database again.", c.player.name), h.stored)
			}
			if !f.Failed { // trying again after a failure is no duplicate
				h.stored = j.current
			}
		case spec.FundsSet, spec.EntityDeleted, spec.CommanderSet:
			if repeat {
				j.violated("state-changed", say("%s's join request came again and changed their team.", c.player.name), h.accepted)
			}
		}
	}
}

func joinRetryBounded(j *judge) observer {
	const shortest, longest = spec.JoinRetryPeriod * 2 / 3, spec.JoinRetryPeriod * 3 / 2
	type wait struct {
		kind                   string
		first, last            step
		over, answered, logged bool
	}
	waits := map[*conn]*wait{}

	sent := func(c *conn, launch bool) {
		w, at := waits[c], j.current
		if w == nil {
			w = &wait{kind: "join request", first: at}
			if launch {
				w.kind = "launch signal"
			}
			waits[c] = w
			j.after(spec.JoinWaitLimit, func() {
				if !w.over && c.live {
					j.blamed(w.last, "unbounded/"+w.kind, say("%s's %s has had no answer for %s, and the client is still waiting.",
						c.player.name, w.kind, seconds(j.since(w.first))), w.first)
				}
			})
		} else if gap := j.since(w.last); gap < shortest || gap > longest+j.stalled {
			j.violated("wrong-period/"+w.kind, say("%s's %s was repeated after %s.", c.player.name, w.kind, seconds(gap)), w.last)
		}
		w.last, w.logged = at, false
		// A client that gives up takes a while to show it, so this waits longer than a period.
		j.after(2*spec.JoinRetryPeriod, func() {
			if w.last == at && !w.over && c.live {
				j.blamed(at, "not-repeated/"+w.kind, say("%s's %s has had no answer for %s and was not sent again.", c.player.name, w.kind, seconds(j.since(at))))
			}
		})
	}
	finished := func(c *conn) {
		w := waits[c]
		if w == nil || w.over {
			return
		}
		if w.over = true; w.answered {
			return
		}
		j.exercised()
		if w.last == w.first {
			j.blamed(w.last, "not-repeated/"+w.kind, say("%s's client gave up on its %s without sending it again.", c.player.name, w.kind), j.current)
		} else if !w.logged {
			j.blamed(w.last, "silent/"+w.kind, say("%s's client gave up on its %s and logged no warning.", c.player.name, w.kind), w.first, j.current)
		}
	}

	return func(fact spec.Fact) {
		switch f := fact.(type) {
		case spec.RequestSent:
			if j.byMission() {
				sent(j.conn(f.Conn), f.Launch)
			}
		case spec.AnswerReceived:
			c := j.conn(f.Conn)
			if w := waits[c]; w != nil && f.For == f.Conn && !w.answered {
				w.answered = true
				j.after(time.Second, func() { w.over = true })
			}
		case spec.Logged:
			if w := waits[j.client()]; w != nil && f.Warning && j.by.Role == spec.RoleClient {
				w.logged = true
			}
		case spec.Admitted:
			finished(j.conn(f.Conn))
		case spec.Dismissed:
			finished(j.conn(f.Conn))
		}
	}
}
