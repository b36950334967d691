package model

import (
	"github.com/wasp-warfare/waspcheck/internal/fault"
	"github.com/wasp-warfare/waspcheck/spec"
)

const (
	requestScript = "Server/PVFunctions/RequestJoin.sqf"
	sendScript    = "Common/Functions/Common_SendToClient.sqf"
	launchScript  = "Server/Module/AntiStack/clientHasConnectedAtLaunch.sqf"
)

// An answer is the message that carries a verdict on a join request.
type answer struct {
	asker     *conn
	addressee *conn // whose UID it carries; nil if the body had no player
	verdict   verdict
}

// A request is one run of the join request handler. All that it gets is a body
// and a side, and by now the body may be empty or somebody else's.
type request struct {
	*thread
	asker   *conn
	body    *entity
	side    spec.Side
	name    string
	uid     spec.UID
	account *account
}

func (w *world) onJoinRequest(c *conn, body *entity) {
	r := &request{thread: w.newThread(spec.RoleJoinRequest, c, requestScript), asker: c, body: body, side: c.slot.team.side}
	w.outside.spawn(r.thread, nil, r.examine)
}

// obsolete reports whether a server that tracks requests would drop this one.
func (r *request) obsolete() bool { return !r.asker.live && !r.w.has(RequestsUntracked) }

// examine goes by the side on record, or for a first join by skill.
func (r *request) examine() {
	if r.obsolete() {
		return
	}
	w := r.w
	r.uid, r.name = r.body.uid(), r.asker.name
	r.account = w.account(r.uid)
	switch own := r.account.ownSide(); {
	case own == r.side || own != spec.NoSide && w.has(fault.NoSideLock):
		r.answer(accepted, "")
	case own != spec.NoSide:
		r.notify(func() {
			how := "attempted"
			if r.account.joinedSide != spec.NoSide {
				how = "joined"
			}
			r.at(23).log(information, "RequestJoin.sqf: Player [%s] [%s] has been sent back to the lobby for teamswapping, original side [%s], %s side [%s].",
				r.name, r.uid, sideText(own), how, sideText(r.side))
			r.answer(refused, "")
		})
	case !w.AntiStack:
		r.at(53).log(information, "RequestJoin.sqf: AntiStack skill balancing is disabled; player [%s] (UID: [%s]) can join side [%s] without team skill check.",
			r.name, r.uid, sideText(r.side))
		r.answer(accepted, " (AntiStack skill balancing disabled. Joining allowed without skill check.)")
	default:
		r.at(56).log(information, "RequestJoin.sqf: Player [%s] (UID: [%s]) hasn't joined either side in this match. Checking team skills...", r.name, r.uid)
		w.isStronger(r.thread, r.side, func(stronger bool) {
			if stronger {
				r.notify(func() { r.answer(refused, " (Player attempted to join the stronger team. Joining denied.)") })
			} else {
				r.answer(accepted, " (Player joined the weaker team. Joining allowed.)")
			}
		})
	}
}

// notify sends the chat message that explains a refusal.
func (r *request) notify(next func()) { r.before(spec.BeforePublicVariable, next) }

// answer sets the global that carries answers, and sends it.
func (r *request) answer(v verdict, reason string) {
	w, c := r.w, r.asker
	to, own := r.body.player, answer{c, r.body.player, v}
	w.joinAnswer = own
	leave := r.call(sendScript)
	r.at(17).before(spec.BeforePublicVariable, func() {
		if r.obsolete() {
			return
		}
		if !w.has(RequestsUntracked) {
			// The first verdict stands, and ties the UID to its side in the step that sends it.
			if c.verdict == undecided {
				c.verdict = v
			}
			if own.verdict = c.verdict; c.verdict == accepted {
				r.tie()
			}
		}
		sent := own
		if w.has(SharedSignalName) && w.joinAnswer.asker != c {
			sent.addressee, sent.verdict = w.joinAnswer.addressee, w.joinAnswer.verdict
		}
		r.emit(spec.AnswerSent{Accepted: sent.verdict == accepted})
		if to != nil && w.now >= to.answersLostUntil {
			w.toClient(to, func() { w.receiveAnswer(to, sent) })
		}
		leave()
		r.at(83).log(information, "RequestJoin.sqf: Player [%s] [%s] can join? [%t].%s", r.name, r.uid, own.verdict == accepted, reason)
		if own.verdict == accepted {
			r.at(88).before(spec.BeforeSetVariable, r.storeSide)
		}
	})
}

func (r *request) tie() {
	r.account.joinedSide = r.side
	r.emit(spec.SideStored{UID: r.uid, Side: r.side})
}

func (r *request) storeSide() {
	w, c := r.w, r.asker
	if w.has(RequestsUntracked) {
		r.tie()
	}
	if !w.AntiStack {
		return
	}
	w.storeSide(r.at(89), r.uid, r.side, func() bool {
		if r.obsolete() || c.sideSaved && !w.has(RequestsUntracked) {
			return false
		}
		c.sideSaved, r.account.sideSavedBy = true, c
		return true
	}, func() {})
}

// onLaunchSignal is an event handler, so nothing can come between its steps.
// The object is whatever the client chose to send.
func (w *world) onLaunchSignal(sender *conn, object *entity) {
	var owner *conn
	if object != nil && object.player != nil {
		// A body stays in its slot, so it may have a new player by now. The signal is then theirs.
		owner, sender = object.player, object.player
	}
	t := w.newThread(spec.RoleLaunchSignal, sender, launchScript)
	t.at(4).emit(spec.LaunchSignalled{Player: owner.identity()})
	uid, side := object.uid(), object.presentSide()
	a := w.account(uid)
	if !w.has(LaunchSignalTrusted) {
		if owner == nil {
			t.log(warning, "clientHasConnectedAtLaunch.sqf: Ignored a launch signal whose object is no player.")
			return
		}
		side = owner.slot.team.side
		if own := a.ownSide(); w.TeamswapGuard && own != spec.NoSide && own != side {
			t.log(warning, "clientHasConnectedAtLaunch.sqf: Ignored a launch signal of [%s] for [%s], who belongs to [%s].", uid, sideText(side), sideText(own))
			w.acknowledge(t, sender, owner, refused)
			return
		}
	}
	a.launchSide = side
	t.at(11).emit(spec.SideStored{UID: uid, Side: side, AtLaunch: true})
	w.acknowledge(t, sender, owner, accepted)
}

func (w *world) acknowledge(t *thread, sender, owner *conn, v verdict) {
	t.at(15).emit(spec.AnswerSent{Launch: true, Accepted: v == accepted})
	for _, c := range w.conns {
		if (c == owner || w.has(fault.AckBroadcast) && c.body != nil) && w.now >= c.answersLostUntil {
			w.toClient(c, func() { w.receiveAck(c, sender, v) })
		}
	}
}
