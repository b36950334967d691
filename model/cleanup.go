package model

import (
	"slices"

	"github.com/wasp-warfare/waspcheck/internal/fault"
	"github.com/wasp-warfare/waspcheck/spec"
)

const cleanupScript = "Server/Functions/Server_OnPlayerDisconnected.sqf"

// A cleanup is one run of the disconnect handler. Its methods are its steps, in order.
//
// It sleeps first and can be suspended anywhere, so by any step the player may
// be back, or the slot somebody else's. With StaleCleanup it cannot tell.
type cleanup struct {
	*thread
	conn    *conn
	account *account
	record  *record
	side    spec.Side
	team    *group
	body    *entity
}

func (w *world) onDisconnect(c *conn) {
	k := &cleanup{thread: w.newThread(spec.RoleCleanup, c, cleanupScript), conn: c, account: w.account(c.uid)}
	w.outside.spawn(k.thread, nil, func() { k.at(13).sleep(spec.CleanupDelay, k.deleteObjects) })
}

// mine reports whether something that was made for the given connection is this cleanup's to undo.
func (k *cleanup) mine(token *conn) bool { return k.w.has(StaleCleanup) || token.notAfter(k.conn) }

func (k *cleanup) holdsTeam() bool {
	if k.w.has(fault.UIDRecheck) && k.team.uid != "" {
		return k.team.uid == k.conn.uid
	}
	return k.mine(k.team.token)
}

// change makes one change to the team at a point where the thread can be
// suspended, provided that the team is still the leaver's by then.
func (k *cleanup) change(line int, point spec.Mode, change, next func()) {
	k.at(line).before(point, func() {
		if k.holdsTeam() {
			change()
		}
		next()
	})
}

func (k *cleanup) logPlayer(line int, level level, news string, args ...any) {
	k.at(line).log(level, "Server_PlayerDisconnected.sqf: Player [%s] [%s] "+news, append([]any{k.conn.name, k.conn.uid}, args...)...)
}

func (k *cleanup) deleteObjects() {
	k.logPlayer(20, information, "has left the game")
	a := k.account
	mine := func(o clientObject) bool { return k.mine(o.builder) }
	each(slices.Clone(a.objects), func(o clientObject, next func()) {
		k.at(34).before(spec.BeforeDeleteVehicle, func() {
			if mine(o) {
				k.w.deleteEntity(k.thread, o.entity)
			}
			next()
		})
	}, func() {
		a.objects = slices.DeleteFunc(a.objects, mine)
		k.at(39).before(spec.BeforeAny, k.findTeam)
	})
}

func (k *cleanup) findTeam() {
	w, teams := k.w, k.w.teams()
	i := slices.IndexFunc(teams, func(team *group) bool { return team.token.notAfter(k.conn) })
	if w.has(StaleCleanup) {
		i = slices.IndexFunc(teams, func(team *group) bool { return team.uid == k.conn.uid })
	}
	switch k.record = k.account.record; {
	case k.record != nil && i >= 0:
		k.team, k.side = teams[i], teams[i].side
		if w.has(StaleCleanup) {
			k.side = k.record.lastSide
		}
		k.at(57).before(spec.BeforeAny, k.findBody)
	case !w.has(StaleCleanup):
		k.releaseAccount() // there is no team to release, but the rest is owed all the same
	case k.record == nil:
		k.logPlayer(40, information, "don't have any information stored")
	default:
		k.logPlayer(54, warning, "team is null")
	}
}

// findBody brings the leaver's body back to its own team.
func (k *cleanup) findBody() {
	w, team := k.w, k.team
	if k.body = team.teamLeader; !w.has(StaleCleanup) && team.token != nil {
		k.body = team.token.body
	}
	if !k.body.alive() {
		if !w.has(LeaderTakenForBody) {
			k.body = nil
			k.removeSquad()
			return
		}
		k.body = team.leader
		k.logPlayer(66, information, "current team leader is dead or nil, using original team leader [%s].", team)
	}
	var from *group
	if k.body != nil {
		from = k.body.group
	}
	if from == team || !k.holdsTeam() {
		k.deleteBody()
		return
	}
	k.makeStandIn(from, func(standIn *entity) {
		if k.holdsTeam() {
			w.regroup(k.at(79), k.body, team)
		}
		finish := func() {
			w.deleteEntity(k.thread, standIn)
			k.logPlayer(83, information, "was in team [%s] and has been transfered to it's source team [%s].", from, team)
			if k.body.exists() && k.body.group == team && team.leader != k.body {
				team.lead(k.body)
				k.logPlayer(88, information, "has been set as the leader of it's source team [%s].", team)
			}
			k.deleteBody()
		}
		if standIn == nil {
			finish()
		} else {
			k.at(81).before(spec.BeforeDeleteVehicle, finish)
		}
	})
}

// makeStandIn adds a soldier to a group that the body would leave empty. If there
// is no such group, or a client leads it, the soldier gets a group of his own.
func (k *cleanup) makeStandIn(g *group, done func(*entity)) {
	create := func(g *group) {
		if g == nil || g.deleted {
			done(nil)
		} else {
			done(k.w.createUnit(k.at(76), g, "stand-in", nil))
		}
	}
	switch {
	case g != nil && len(g.units) > 1:
		done(nil)
	case g == nil || g.remote():
		leave := k.call(wrapperScript)
		k.w.runWrapper(k.thread, k.side, "misc", func(g *group) {
			leave()
			create(g)
		})
	default:
		create(g)
	}
}

func (k *cleanup) deleteBody() {
	k.change(102, spec.BeforeDeleteVehicle, func() { k.w.deleteEntity(k.thread, k.body) }, k.removeSquad)
}

func (k *cleanup) removeSquad() {
	w, team := k.w, k.team
	if w.PreserveSquads {
		k.change(113, spec.BeforeSetVariable, func() { team.orphaned, team.orphanedAt = true, w.now }, k.saveFunds)
		return
	}
	k.logPlayer(106, information, "units are now being removed for AI Team [%s].", team)
	w.removeSquad(k.at(109), team, k.holdsTeam, func(int) { k.saveFunds() })
}

func (k *cleanup) saveFunds() {
	w := k.w
	k.change(117, spec.BeforeAny, func() {
		*w.wallet(k.record, k.team.side) = k.team.funds
		switch {
		case k.body == nil || !w.has(DeleteThenMove):
		case k.body.deleted:
			k.at(126).emit(spec.DeletedUsed{Entity: k.body.id, Command: "setPos"})
		case k.body.player != nil: // a player cannot be deleted, but can be moved
			w.stir(k.body.player)
		}
	}, func() {
		k.change(129, spec.BeforeSetVariable, func() {
			k.account.record = k.record
			k.emit(spec.RecordStored{UID: k.conn.uid})
		}, k.releaseTeam)
	})
}

func (k *cleanup) releaseTeam() {
	w, team := k.w, k.team
	k.change(132, spec.BeforeSetVariable, func() {
		if !w.has(fault.TeamKept) {
			w.claim(k.thread, team, "")
		}
	}, func() {
		k.change(133, spec.BeforeSetVariable, func() { w.setLeader(k.thread, team, nil) }, k.vacateCommand)
	})
}

func (k *cleanup) vacateCommand() {
	w, team := k.w, k.team
	finish := func() {
		if k.holdsTeam() {
			team.token = nil
		}
		k.releaseAccount()
	}
	if w.side(k.side).commander != team {
		finish()
		return
	}
	k.change(146, spec.BeforeSetVariable, func() {
		if w.side(k.side).commander == team || w.has(StaleCleanup) {
			w.setCommander(k.thread, k.side, nil)
		}
	}, func() { k.at(148).before(spec.BeforePublicVariable, finish) })
}

// releaseAccount undoes what is kept under the UID rather than on the team.
func (k *cleanup) releaseAccount() {
	w, a := k.w, k.account
	if w.delegateToPlayers && k.mine(a.delegatedTo) {
		a.delegatedTo = nil
		k.at(137).emit(spec.Delegated{UID: k.conn.uid})
	}
	if !w.has(StaleListRows) {
		w.dropListRows(k.thread, func(row listRow) bool { return row.uid == k.conn.uid && k.mine(row.token) })
	}
	if !w.AntiStack {
		k.at(157).log(information, "Server_PlayerDisconnected.sqf: AntiStack is disabled; skipped score DB save for player [%s] [%s].", k.conn.name, k.conn.uid)
		return
	}
	k.persist()
}

// persist stores the score gained since the last store, and then side NONE.
func (k *cleanup) persist() {
	w, a, uid := k.w, k.account, k.conn.uid
	if !a.sampled {
		k.logPlayer(165, failure, "has no score to be saved upon disconnection. "+
			"This can be caused by immediate disconnection from the match after joining, or it can be something fishy.")
	}
	difference := func() int { return w.settleScore(a, a.score) }
	if w.has(ScoreReadEarly) {
		early := difference()
		difference = func() int { return early }
	}
	w.storeScore(k.at(178), uid, difference, func() {
		noLaterJoin := func() bool { return a.sideSavedBy == nil || k.mine(a.sideSavedBy) }
		w.storeSide(k.at(179), uid, spec.NoSide, noLaterJoin, func() {
			k.logPlayer(181, failure, "has disconnected.") // the mission logs its normal end as an error
		})
	})
}
