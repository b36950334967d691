package model

import (
	"slices"
	"time"

	"github.com/wasp-warfare/waspcheck/internal/fault"
	"github.com/wasp-warfare/waspcheck/spec"
)

// teamVariables are what the mission keeps on the group of a player's slot.
type teamVariables struct {
	isTeam     bool
	uid        spec.UID
	teamLeader *entity // the player's body, as far as the server knows
	funds      int
	orphaned   bool
	orphanedAt time.Duration
	// token is the connection that the team was given to, until its affairs are wound up.
	token *conn
}

// An account is what the server keeps under a UID.
type account struct {
	record                 *record // nil before the first enrolment
	joinedSide, launchSide spec.Side
	objects                []clientObject
	delegatedTo            *conn
	sideSavedBy            *conn // the latest to have its side written to the database

	sampled  bool
	score    int // the latest sample
	baseline int // the total that the database has been told of
}

type clientObject struct {
	*entity
	builder *conn
}

// A record is a player's JIP record.
type record struct {
	firstSide, lastSide spec.Side
	wallets             [2]int // of west and east
}

func (w *world) account(uid spec.UID) *account {
	a := w.accounts[uid]
	if a == nil {
		a = &account{}
		w.accounts[uid] = a
	}
	return a
}

// ownSide returns the side that the UID is tied to, if any.
func (a *account) ownSide() spec.Side {
	if a.joinedSide != spec.NoSide {
		return a.joinedSide
	}
	return a.launchSide
}

// wallet returns where a record keeps the funds that were left on a side.
func (w *world) wallet(r *record, side spec.Side) *int {
	if w.has(SingleWallet) {
		side = r.firstSide
	}
	return &r.wallets[slices.Index(sides, side)]
}

// teams returns the groups of the slots, in the order in which the mission searches them.
func (w *world) teams() []*group {
	teams := make([]*group, 0, 2*spec.MaxSlots)
	for _, f := range w.sides {
		for _, s := range f.slots {
			teams = append(teams, s.team)
		}
	}
	return teams
}

// claim writes a team's UID.
func (w *world) claim(t *thread, team *group, uid spec.UID) {
	team.uid = uid
	t.emit(spec.TeamClaimed{Team: team.id, UID: uid})
	if c := w.occupant(team); c != nil && c.uid == uid {
		c.enrolled = true
	}
}

// occupant returns the connection that is seated in a team's slot, or nil.
func (w *world) occupant(team *group) *conn {
	for _, c := range w.conns {
		if c.live && c.body != nil && c.slot.team == team {
			return c
		}
	}
	return nil
}

func (w *world) setLeader(t *thread, team *group, leader *entity) {
	team.teamLeader = leader
	t.emit(spec.LeaderSet{Team: team.id, Leader: leader.identity()})
}

func (w *world) setFunds(t *thread, team *group, funds int) {
	team.funds = funds
	t.emit(spec.FundsSet{Team: team.id, Funds: funds})
	if c := w.occupant(team); c != nil {
		w.toClient(c, func() { c.wallet = funds })
	}
}

func (w *world) setCommander(t *thread, side spec.Side, team *group) {
	if team != nil || !w.has(fault.CommandKept) {
		w.side(side).commander = team
		t.emit(spec.CommanderSet{Side: side, Team: team.identity()})
	}
}

// removeSquad deletes a team's AI and the vehicles that it sits in, each only if
// allowed says so at that moment. It gives done the number of deletions tried.
func (w *world) removeSquad(t *thread, team *group, allowed func() bool, done func(removed int)) {
	spared := func(v *entity) bool {
		if w.has(ConnectTakesHQ) {
			return t.Role != spec.RoleConnect && v == w.side(team.side).hq
		}
		return w.isHQ(v)
	}
	squad := slices.Clone(team.units)
	for _, unit := range team.units {
		if v := unit.vehicle; v != nil && !spared(v) && !slices.Contains(squad, v) {
			squad = append(squad, v)
		}
	}
	removed := 0
	each(squad, func(e *entity, next func()) {
		if e.player != nil || e.playable() {
			next()
			return
		}
		t.before(spec.BeforeDeleteVehicle, func() {
			if allowed() {
				w.deleteEntity(t, e)
				removed++
			}
			next()
		})
	}, func() { done(removed) })
}

func always() bool { return true }
