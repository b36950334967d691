package model

import (
	"slices"
	"time"

	"github.com/wasp-warfare/waspcheck/spec"
)

// The wrappers around the AntiStack extension.
const (
	antiStackFolder  = "Server/Module/AntiStack/"
	storeScoreScript = antiStackFolder + "callDatabaseStore.sqf"
	storeSideScript  = antiStackFolder + "callDatabaseStoreSide.sqf"
	sendListScript   = antiStackFolder + "callDatabaseSendPlayerList.sqf"
	sideSkillScript  = antiStackFolder + "callDatabaseRequestSideTotalSkill.sqf"
	retrieveScript   = antiStackFolder + "callDatabaseRetrieve.sqf"
)

// A database is the extension, which the scenario controls.
type database struct {
	state    spec.Mode
	skill    [2]int // of west and east
	requests int
}

// A reply is what the extension returns, as text.
type reply string

const (
	success  reply = "[1]"
	ticket   reply = "[1,1]" // for a result to come; even a failing database issues one
	pending  reply = "[-1]"
	negative reply = "[-111]"
	silence  reply = ""
	garbage  reply = "0"
)

// callExtension makes one call. A working database gives the reply that is passed in.
func (w *world) callExtension(t *thread, call spec.DatabaseCalled, r reply) reply {
	switch w.database.state {
	case spec.DatabaseMissing:
		r = silence
	case spec.DatabaseMalformed:
		r = garbage
	case spec.DatabaseFailing:
		if r != ticket {
			r = negative
		}
	}
	call.Failed = r != success && r != ticket && w.database.state != spec.DatabaseLagging
	call.Silent = r == silence || r == garbage
	t.emit(call)
	return r
}

// checkReply is the warning that the shipped wrappers lack.
func (w *world) checkReply(t *thread, p spec.Procedure, r reply) {
	if r != success && !w.has(UncheckedDatabase) {
		t.log(warning, "AntiStack: The database did not confirm procedure [%s]. Reply: [%s].", p, r)
	}
}

// storeScore asks for the difference in the step that sends it.
func (w *world) storeScore(t *thread, uid spec.UID, difference func() int, done func()) {
	leave := t.call(storeScoreScript)
	t.at(25).before(spec.BeforeCallExtension, func() {
		score := difference()
		t.log(information, "CallDatabaseStore.sqf: Calling database with procedure: [STORE], score difference: [%d], "+
			"UID being checked against database is: [%s]. Parameters: %[2]s,%[1]d", score, uid)
		r := w.callExtension(t, spec.DatabaseCalled{Procedure: spec.StoreScore, UID: uid, Score: score}, success)
		t.at(29).log(information, "CallDatabaseStore.sqf: Called database with procedure: [STORE], RESPONSE IS: %s", r)
		if r == success {
			t.at(42).log(information, "CallDatabaseStore.sqf: Called database successfully with procedure: [STORE], UID: [%s], and got response: %s.", uid, r)
		}
		w.checkReply(t, spec.StoreScore, r)
		leave()
		done()
	})
}

// storeSide writes a side, or NONE, if wanted says so in the step that would send it.
func (w *world) storeSide(t *thread, uid spec.UID, side spec.Side, wanted func() bool, done func()) {
	leave := t.call(storeSideScript)
	t.at(40).before(spec.BeforeCallExtension, func() {
		if wanted() {
			w.sendSide(t, uid, side)
		}
		leave()
		done()
	})
}

func (w *world) sendSide(t *thread, uid spec.UID, side spec.Side) {
	t.log(information, "CallDatabaseStoreSide.sqf: Calling database with procedure: [STORE_SIDE], side: [%s], "+
		"UID being checked against database is: [%s]. Parameters: %[2]s,%d", sideText(side), uid, slices.Index(sides, side)+1)
	r := w.callExtension(t, spec.DatabaseCalled{Procedure: spec.StoreSide, UID: uid, Side: side}, success)
	t.at(44).log(information, "CallDatabaseStoreSide.sqf: Called database with procedure: [STORE_SIDE], response is: %s", r)
	switch r {
	case success:
		t.at(64).log(information, "CallDatabaseStoreSide.sqf: Called database successfully with procedure: [STORE_SIDE], UID: [%s], and got response: %s.", uid, r)
	case negative:
		t.at(58).log(failure, "CallDatabaseStoreSide.sqf: CRITICAL ERROR! Something went wrong with database, check it's error logs. "+
			"UID: [%s], side attempted to be saved: [%s]. Response code: -111.", uid, sideText(side))
	default:
		w.checkReply(t, spec.StoreSide, r)
	}
}

func (w *world) sendPlayerList(t *thread, rows []spec.SideRow, done func()) {
	leave := t.call(sendListScript)
	previous := spec.NoSide
	for i := range rows { // the wrapper has no number for another side, and repeats the last one
		if rows[i].Side == spec.Civilian {
			rows[i].Side = previous
		}
		previous = rows[i].Side
	}
	t.at(58).before(spec.BeforeCallExtension, func() {
		r := w.callExtension(t, spec.DatabaseCalled{Procedure: spec.SendPlayerList, Rows: rows}, success)
		if r == success || w.has(UncheckedDatabase) {
			t.at(61).log(information, "CallDatabaseSendPlayerList.sqf: Called database successfully with procedure: [SEND_PLAYERLIST].")
		}
		if r == negative {
			t.at(73).log(failure, "CallDatabaseSendPlayerList.sqf: CRITICAL ERROR! Something went wrong with database, check it's error logs. Procedure name: [SEND_PLAYERLIST].")
		} else {
			w.checkReply(t, spec.SendPlayerList, r)
		}
		leave()
		done()
	})
}

// A query is a procedure whose result has to be polled for.
type query struct {
	procedure spec.Procedure
	script    string
	period    time.Duration
	retries   int
	complaint string // with a subject and a request ID
}

var (
	skillQuery = query{spec.RequestSideSkill, sideSkillScript, skillPoll, skillPolls,
		"CallDatabaseRequestSideTotalSkill.sqf: CRITICAL ERROR! Something went wrong with database. Couldn't retrieve team: [%s] stats. Request ID: [%d]."}
	statsQuery = query{spec.Retrieve, retrieveScript, retrievePoll, retrievePolls,
		"CallDatabaseRetrieve.sqf: CRITICAL ERROR! Something went wrong with database. Couldn't retrieve player UID [%s] stats. Request ID: [%d]."}
)

// An ending is how a query went.
type ending int8

const (
	answered ending = iota
	unheard         // the request itself got no usable reply
	timedOut
)

// ask makes a request and polls for its result. If that comes, done also gets
// the sides' skill as it was when the request was made.
func (w *world) ask(t *thread, q query, subject string, done func(ending, [2]int)) {
	leave, call := t.call(q.script), spec.DatabaseCalled{Procedure: q.procedure}
	finish := func(e ending, skill [2]int) {
		leave()
		done(e, skill)
	}
	t.at(30).before(spec.BeforeCallExtension, func() {
		if r := w.callExtension(t, call, ticket); r != ticket {
			w.checkReply(t, q.procedure, r)
			finish(unheard, [2]int{})
			return
		}
		w.database.requests++
		id, skill, ready, retries := w.database.requests, w.database.skill, w.now+spec.DatabaseLag, 0
		var poll func()
		look := func() {
			result := success
			if state := w.database.state; state == spec.DatabaseSlow || (state == spec.DatabaseLagging && w.now < ready) {
				result = pending
			}
			switch {
			case w.callExtension(t, call, result) == success:
				finish(answered, skill)
			case retries < q.retries:
				retries++
				t.sleep(q.period, poll)
			default:
				t.at(68).log(failure, q.complaint, subject, id)
				finish(timedOut, [2]int{})
			}
		}
		poll = func() { t.at(48).before(spec.BeforeCallExtension, look) }
		poll()
	})
}
