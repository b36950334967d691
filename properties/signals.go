package properties

import (
	"time"

	"github.com/wasp-warfare/waspcheck/spec"
)

// misfit says what is wrong with a launch signal, or returns "".
func (t ties) misfit(j *judge, f spec.LaunchSignalled) string {
	c := j.conns[f.Player]
	if c == nil || !c.live {
		return "no-player"
	}
	if side := t[c.player].side; j.TeamswapGuard && side != spec.NoSide && side != c.side {
		return "other-side"
	}
	return ""
}

func launchAckTargeted(j *judge) observer {
	tied := ties{}
	answered := map[*conn]step{}
	return func(fact spec.Fact) {
		switch f := fact.(type) {
		case spec.LaunchSignalled:
			if tied.misfit(j, f) != "" {
				break
			}
			c, at := j.conn(f.Player), j.current
			j.after(settle, func() {
				if c.live && answered[c] < at {
					j.blamed(at, "no-ack", say("%s's launch signal reached the server, and no acknowledgement was sent to them.", c.player.name))
				}
			})
		case spec.AnswerSent:
			if f.Launch {
				answered[j.client()] = j.current
			}
		case spec.AnswerReceived:
			if !f.Launch {
				break
			}
			if j.exercised(); f.Conn != f.For {
				j.blamed(j.lastStep(spec.RoleLaunchSignal, nil), "wrong-client", say("The launch acknowledgement for %s reached %s.",
					j.conn(f.For).player.name, j.conn(f.Conn).player.name), j.current)
			}
		}
		tied.note(j, fact)
	}
}

func launchAckBoolean(j *judge) observer {
	return func(fact spec.Fact) {
		if f, ok := fact.(spec.AckStored); ok {
			if j.exercised(); !f.Boolean {
				j.violated("not-boolean", say("%s's client stored the launch acknowledgement as something other than a Boolean.", j.conn(f.Conn).player.name))
			}
		}
	}
}

func launchSignalValidated(j *judge) observer {
	type signal struct {
		at           step
		misfit, what string
		stored       bool
	}
	tied := ties{}
	signals := map[spec.ThreadID]*signal{}
	// A mission may throttle the warning, so one covers the later signals of its kind.
	logged := map[string]bool{}
	return func(fact spec.Fact) {
		switch f := fact.(type) {
		case spec.LaunchSignalled:
			s := &signal{at: j.current, misfit: tied.misfit(j, f), what: "an object that is no player"}
			if s.misfit == "" {
				break
			}
			if s.misfit == "other-side" {
				s.what = "a side other than the one on record for " + j.conn(f.Player).player.name
			}
			signals[j.by.ID] = s
			j.after(settle, func() {
				if j.exercised(); !s.stored && !logged[s.misfit] {
					j.blamed(s.at, "not-logged/"+s.misfit, say("A launch signal with %s was not logged.", s.what))
				}
			})
		case spec.Logged:
			if s := signals[j.by.ID]; s != nil {
				logged[s.misfit] = true
			}
		case spec.SideStored:
			if s := signals[j.by.ID]; s != nil {
				s.stored = true
				j.violated("stored/"+s.misfit, say("A launch signal with %s was believed, and a side was stored for it.", s.what), s.at)
			}
		}
		tied.note(j, fact)
	}
}

func signalsNotCrossed(j *judge) observer {
	last := noStep
	return func(fact spec.Fact) {
		switch f := fact.(type) {
		case spec.AnswerSent:
			if last != noStep && j.events[last].By.Conn != j.by.Conn && j.since(last) < time.Second+j.stalled {
				j.exercised()
			}
			last = j.current
		case spec.AnswerReceived:
			if f.Conn != f.For && !f.Launch {
				j.blamed(last, "join-answer", say("%s received the answer to %s's join request.",
					j.conn(f.Conn).player.name, j.conn(f.For).player.name), j.current)
			}
		case spec.SideStored:
			if p := j.player(f.UID); p.latest != nil && j.client().player != p && j.by.Conn != 0 {
				j.violated("stored-side", say("%s's signal stored side %s for %s.", j.client().player.name, f.Side, p.name))
			}
		case spec.ListChanged:
			for _, row := range f.Rows {
				if c := j.client(); j.by.Role == spec.RoleRegister && c.live && row.Body == c.body && row.UID != c.player.uid && !j.everHadBody(row.UID, row.Body) {
					j.violated("list-row", say("The supply list gives %s the body of %s.", j.player(row.UID).name, c.player.name))
				}
			}
		}
	}
}

// everHadBody reports whether the player once sat in the body, which stays in its slot when they leave.
func (w *world) everHadBody(uid spec.UID, body spec.EntityID) bool {
	for _, e := range w.events[:w.current] {
		if f, ok := e.Fact.(spec.Seated); ok && f.Body == body && w.conn(f.Conn).player.uid == uid {
			return true
		}
	}
	return false
}
