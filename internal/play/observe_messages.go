package play

import (
	"strings"
	"time"

	"github.com/wasp-warfare/waspcheck/internal/engine"
	"github.com/wasp-warfare/waspcheck/internal/sqf"
	"github.com/wasp-warfare/waspcheck/spec"
)

func isRequest(name engine.Name) bool { return name == messageJoinRequest || name == messageLaunch }

// An answer is the server's reply to a join request or a launch signal.
type answer struct {
	launch, accepted bool
	uid              string // whom a join answer is addressed to
}

// readAnswer decodes a message of the form [uid, function, ["join-answer", verdict, ...]], or an acknowledgement.
func readAnswer(name engine.Name, value sqf.Value) (answer, bool) {
	if name == messageLaunchAck {
		return answer{launch: true, accepted: value != sqf.False}, true
	}
	if call := value.Elems(); name == messageSpecial && len(call) >= 3 {
		if args := call[2].Elems(); len(args) >= 2 && args[0].Str() == "join-answer" {
			return answer{accepted: args[1].Bool(), uid: call[0].Str()}, true
		}
	}
	return answer{}, false
}

// route is the network: it loses what the scenario says, and all from a client that is on its way out.
func (r *run) route(m *engine.Message) (time.Duration, bool) {
	if c := r.connOn(m.From); c != nil {
		return spec.MessageDelay, c.ending || (isRequest(m.Name) && r.now() < c.losing[spec.LoseRequests])
	}
	if c := r.connOn(m.To); c != nil && r.now() < c.losing[spec.LoseAnswers] {
		_, isAnswer := readAnswer(m.Name, m.Value)
		return spec.MessageDelay, isAnswer
	}
	return spec.MessageDelay, false
}

func (r *run) broadcast(e *engine.Effect) {
	if a, ok := readAnswer(e.Name, e.Value); ok && e.Machine.IsServer() {
		r.answered = e.Thread
		r.report(e.Thread, spec.AnswerSent{Launch: a.launch, Accepted: a.accepted})
		return
	}
	// BattlEye kicks on a broadcast whose name its filter lists. Without a filter the name has to tell.
	listed := r.filter.matches(e.Name)
	if e.Value.Kind() != sqf.KindString || (!listed && !strings.Contains(string(e.Name), "kick")) {
		return
	}
	id := r.identify(e.Thread)
	c := r.connOn(e.Machine)
	if c == nil {
		c = r.namedIn(e.Value.Str(), id.Conn)
	}
	if c != nil && !c.ending {
		r.report(e.Thread, spec.Kicked{Conn: c.id, Unfiltered: r.filter.exists && !listed})
		r.sim.After(0, func() { r.expel(c) }) // what the same script sends next still gets out
	}
}

func (r *run) messageSent(e *engine.Effect) {
	c := r.connOn(e.Machine)
	if c == nil {
		if a, ok := readAnswer(e.Name, e.Value); ok && (e.Thread != r.answered || e.Thread == nil) {
			r.report(e.Thread, spec.AnswerSent{Launch: a.launch, Accepted: a.accepted})
		}
		return
	}
	if c.ending || e.Thread == nil || e.Peer == nil || !e.Peer.IsServer() {
		return
	}
	switch {
	case isRequest(e.Name):
		c.request = sent{e.Name, e.Value}
		r.report(e.Thread, spec.RequestSent{Conn: c.id, Launch: e.Name == messageLaunch})
	case e.Name == messageRegister:
		c.entry = sent{e.Name, e.Value}
		r.admit(e.Thread, c)
	}
}

func (r *run) messageDelivered(e *engine.Effect) {
	handler := r.child(r.identify(e.Thread), e.Machine)
	r.delivery = delivery{e.Name, handler}
	note := func(fact spec.Fact) {
		r.events = append(r.events, spec.Event{At: r.now(), By: handler.Thread, Fact: fact})
	}
	if c := r.connOn(e.Machine); c != nil {
		if a, ok := readAnswer(e.Name, e.Value); ok {
			r.answerDelivered(c, a, handler, e.Thread == r.answered, note)
		}
		return
	}
	sender := r.connOn(e.Peer)
	if sender == nil {
		return
	}
	handler.Conn = sender.id
	switch e.Name {
	case messageLaunch:
		handler.Role = spec.RoleLaunchSignal
		signal := spec.LaunchSignalled{}
		if c := r.connOn(r.sim.ObjectOf(e.Value).Player()); c != nil {
			// A body that stays in its slot may have a new player by the time its signal arrives.
			signal.Player, handler.Conn = c.id, c.id
		}
		note(signal)
	case messageRegister:
		handler.Role = spec.RoleRegister
		note(spec.Registered{Conn: sender.id})
	case messageAFKName, messageAFKKick:
		handler.afk = true
	}
}

func (r *run) answerDelivered(c *connection, a answer, handler *thread, broadcast bool, note func(spec.Fact)) {
	received := spec.AnswerReceived{Conn: c.id, For: handler.Conn, Launch: a.launch}
	if addressee := r.connWith(a.uid); addressee != nil {
		received.For = addressee.id
	}
	if !a.launch {
		// A client ignores a broadcast answer that is addressed to another.
		if received.For == c.id || !broadcast {
			note(received)
		}
		return
	}
	note(received)
	if a.accepted && c.request.name == messageLaunch {
		r.admit(nil, c)
	}
	r.sim.After(0, func() {
		stored := c.ackStoredAt
		stored.At, stored.Fact = r.now(), spec.AckStored{Conn: c.id, Boolean: c.machine.Get(messageLaunchAck).Kind() == sqf.KindBool}
		r.events = append(r.events, stored)
	})
}
