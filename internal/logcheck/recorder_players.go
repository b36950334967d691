package logcheck

import (
	"slices"

	"github.com/wasp-warfare/waspcheck/spec"
)

// maxEndedIDs is how many of a UID's ended connections are remembered.
const maxEndedIDs = 8

// sessionWatch follows connections by the engine's id, which the mission's own
// lines lack, and so can tell whose cleanup cleared whose team.
type sessionWatch struct {
	byPlayer map[*player]*session
	cleanups []entry // the "leave" of each that is running
}

// A session is a UID's latest connection, and what earlier ones left to it.
type session struct {
	id       string // "" between connections
	ended    []string
	first    bool  // the mission had no record of the UID when it began
	enrolled entry // zero until it has a team
	released bool  // since then
	overlap  bool  // a cleanup for this UID ran during it

	wallet wallet
}

// A wallet is what a player left on the side that admitted them. Income may be
// paid between the leave and the cleanup's saving it, so either sum is right.
type wallet struct {
	leave     entry
	side      string
	atCleanup string
	unsure    bool // the cleanup was paused after the recorder's look
}

func (sw *sessionWatch) visit(w *window, e entry) {
	p, known := w.players.find(w, e.Text("uid"), "")
	if !known {
		return
	}
	s := sw.byPlayer[p]
	if s == nil {
		if sw.byPlayer == nil {
			sw.byPlayer = map[*player]*session{}
		}
		s = &session{}
		sw.byPlayer[p] = s
	}
	switch id := e.Text("id"); e.kind {
	case "join":
		// The connect handler restarts itself, even after its connection has ended.
		if id != s.id && (s.id == "" || !slices.Contains(s.ended, id)) {
			*s = session{id: id, ended: s.ended, first: e.is("first"), wallet: s.wallet, overlap: s.id != ""}
			w.players.connect(w, p)
		}
	case "enrolled":
		if id == s.id && s.enrolled.kind == "" {
			s.enrol(w, p, e)
		}
	case "leave":
		sw.leave(w, p, s, e)
	case "released":
		sw.release(w, p, s, e)
	case "left":
		sw.left(w, s, e)
	}
}

func (s *session) enrol(w *window, p *player, e entry) {
	s.enrolled = e
	if n := len(p.spans); n > 0 {
		p.spans[n-1].Side = clip(e.Text("side"))
	}
	funds, left := e.Text("funds"), s.wallet
	switch {
	case left.side == e.Text("side"):
		s.wallet = wallet{}
		w.exercise(spec.FundsPreserved)
		if funds != left.leave.Text("funds") && funds != left.atCleanup {
			w.claim(provedIf(!left.unsure), spec.FundsPreserved, "return "+w.redact.uid(p.uid), left.leave.proof, e.proof).
				sayf("%s left %s with funds of %s, and came back to %s", w.who(p), left.side, left.leave.Text("funds"), funds)
		}
	case s.first && left.side == "" && len(s.ended) == 0 && !s.overlap && e.number("start") >= 0:
		w.exercise(spec.FundsPreserved)
		if funds != e.Text("start") {
			w.violation(spec.FundsPreserved, "first "+w.redact.uid(p.uid), e.proof).
				sayf("%s joined for the first time and got funds of %s, not the starting %s", w.who(p), funds, e.Text("start"))
		}
	}
}

func (sw *sessionWatch) leave(w *window, p *player, s *session, e entry) {
	if len(sw.cleanups) == maxPlayers {
		sw.cleanups = slices.Delete(sw.cleanups, 0, 1)
	}
	sw.cleanups = append(sw.cleanups, e)
	id := e.Text("id")
	s.ended = append(s.ended[max(0, len(s.ended)-maxEndedIDs):], clip(id))
	if id != s.id {
		return
	}
	s.id = ""
	w.players.disconnect(w, p)
	// A connection that was refused leaves the wallet of an earlier one alone.
	if side := s.enrolled.Text("side"); side != "" && side == e.Text("home") && !s.released && e.Text("funds") != "none" {
		s.wallet = wallet{leave: e, side: side}
	}
}

// release reads that a cleanup has just ended, and a team has lost its uid or leader.
func (sw *sessionWatch) release(w *window, p *player, s *session, e entry) {
	if s.id == "" || s.enrolled.kind == "" || len(sw.cleanups) == 0 {
		return
	}
	s.released = true
	culprit := sw.cleanups[0]
	if i := slices.IndexFunc(sw.cleanups, func(c entry) bool { return c.Text("uid") == p.uid }); i >= 0 {
		culprit = sw.cleanups[i]
	}
	w.violation(spec.ReconnectNeverCleared, w.redact.uid(p.uid), culprit.proof, s.enrolled.proof, e.proof).
		sayf("%s is connected and was given team %s, and the cleanup for an ended connection then cleared that team's uid or leader",
			w.who(p), e.Text("team"))
}

func (sw *sessionWatch) left(w *window, s *session, e entry) {
	same := func(c entry) bool { return c.Text("uid") == e.Text("uid") && c.Text("id") == e.Text("id") }
	if i := slices.IndexFunc(sw.cleanups, same); i >= 0 {
		sw.cleanups = slices.Delete(sw.cleanups, i, i+1)
	}
	if same(s.wallet.leave) {
		s.wallet.atCleanup, s.wallet.unsure = e.Text("funds"), e.is("paused")
	}
	if s.id != "" && s.enrolled.kind != "" {
		w.exercise(spec.ReconnectNeverCleared)
	}
}
