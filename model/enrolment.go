package model

import (
	"github.com/wasp-warfare/waspcheck/spec"
)

const connectScript = "Server/Functions/Server_OnPlayerConnected.sqf"

// An enrolment is one run of the connect handler. It does not wait for the join
// gate's verdict, so a player who is about to be refused gets a team too.
type enrolment struct {
	*thread
	conn    *conn
	account *account
	polls   int
	team    *group
	record  *record // as found before the claim
	repeat  bool    // the connection had this team already
}

func (w *world) onConnect(c *conn) {
	e := &enrolment{thread: w.newThread(spec.RoleConnect, c, connectScript), conn: c, account: w.account(c.uid)}
	w.outside.spawn(e.thread, nil, func() {
		e.at(16).log(information, "Server_PlayerConnected.sqf: Player [%s] [%s] has joined the game", c.name, c.uid)
		e.findTeam()
	})
}

func (e *enrolment) outlived() bool { return !e.conn.live && !e.w.has(ConnectOutlives) }

// findTeam looks for a living unit with the UID, twice a second.
func (e *enrolment) findTeam() {
	c := e.conn
	body := c.conn.body // of the player's latest connection, which is all that a UID can find
	switch {
	case e.outlived():
	case e.polls == seatPolls && (e.w.has(LateSeatMissed) || !c.live):
		e.at(35).log(warning, "Server_PlayerConnected.sqf: Player [%s] [%s] is not defined within the warfare teams.", c.name, c.uid)
	case !body.alive() || body.uid() != c.uid:
		e.polls = min(e.polls+1, seatPolls)
		e.at(30).sleep(seatPoll, e.findTeam)
	case !e.w.has(StaleCleanup):
		e.team = body.slot.team
		e.at(42).before(spec.BeforeSetVariable, e.begin)
	case body.group.isTeam:
		e.team = body.group
		e.at(42).before(spec.BeforeAny, e.begin)
	default:
		e.at(39).log(warning, "Server_PlayerConnected.sqf: Player [%s] [%s] side couldn't be determined from team [%s].", c.name, c.uid, body.group)
	}
}

func (e *enrolment) begin() {
	w, c := e.w, e.conn
	if e.outlived() {
		return
	}
	e.unscheduled = !w.has(ConnectOutlives) // so the connection cannot end from here on
	if !w.has(StaleCleanup) {
		for _, team := range w.teams() {
			if old := team.token; old != nil && !old.live && (team == e.team || old.player == c.player) {
				w.takeOver(e.thread, team, team == e.team && old.player == c.player)
			}
		}
	}
	e.record, e.repeat = e.account.record, e.team.token == c
	if w.PreserveSquads || e.repeat && !w.has(ConnectTakesSquad) {
		e.claim()
		return
	}
	// The mission's format has %1 twice, so the line lacks the UID.
	e.at(53).log(information, "Server_PlayerConnected.sqf: Team [%s] units are now being removed for player [%[1]s] [%s].", e.team, c.name)
	w.removeSquad(e.at(56), e.team, always, func(int) { e.claim() })
}

// takeOver winds up a team whose connection has ended, without waiting for its
// cleanup. That will find its token gone, and leave the team alone.
func (w *world) takeOver(t *thread, team *group, resumed bool) {
	old := team.token
	if r := w.account(old.uid).record; r != nil {
		*w.wallet(r, team.side) = team.funds
	}
	if body := old.body; body.alive() {
		w.regroup(t, body, team)
	}
	if w.side(team.side).commander == team && !resumed {
		w.setCommander(t, team.side, nil)
	}
	team.token = nil
	w.claim(t, team, "")
	w.setLeader(t, team, nil)
	if w.PreserveSquads {
		team.orphaned, team.orphanedAt = true, w.now
		return
	}
	scheduled := !t.unscheduled
	t.unscheduled = true
	w.removeSquad(t, team, always, func(int) { t.unscheduled = !scheduled })
}

func (e *enrolment) claim() {
	w, c, team := e.w, e.conn, e.team
	e.at(65).before(spec.BeforeSetVariable, func() {
		team.token = c
		w.claim(e.thread, team, c.uid)
		e.at(66).before(spec.BeforeSetVariable, func() {
			leader := team.leader
			if !w.has(LeaderTakenForBody) && c.body != nil {
				leader = c.body
			}
			w.setLeader(e.thread, team, leader)
			e.at(68).before(spec.BeforeSetVariable, func() {
				team.orphaned = false
				e.delegate()
			})
		})
	})
}

func (e *enrolment) delegate() {
	if !e.w.delegateToPlayers {
		e.storeRecord()
		return
	}
	e.at(72).before(spec.BeforeSetVariable, func() {
		e.account.delegatedTo = e.conn
		e.emit(spec.Delegated{UID: e.conn.uid, On: true})
		e.storeRecord()
	})
}

// storeRecord writes the JIP record and fills the wallet from it.
func (e *enrolment) storeRecord() {
	w, c, side := e.w, e.conn, e.team.side
	r, funds, line := e.record, startFunds, 95
	if r == nil {
		r, line = &record{firstSide: side, wallets: [2]int{startFunds, startFunds}}, 81
		if w.has(ZeroWallet) {
			*w.wallet(r, side) = 0
		}
	} else if r.firstSide == side || !w.has(SingleWallet) {
		funds = *w.wallet(r, side)
	}
	r.lastSide = side
	e.at(line).before(spec.BeforeSetVariable, func() {
		e.account.record = r
		e.emit(spec.RecordStored{UID: c.uid})
		if e.repeat && !w.has(ZeroWallet) {
			return
		}
		if e.record != nil {
			e.at(103).before(spec.BeforeSetVariable, func() { w.setFunds(e.thread, e.team, funds) })
			return
		}
		e.at(83).before(spec.BeforeSetVariable, func() {
			w.setFunds(e.thread, e.team, funds)
			e.at(84).log(information, "Server_PlayerConnected.sqf: Team [%s] Leader [%s] JIP Information have been stored for the first time.", e.team, c.uid)
		})
	})
}
