package model

import (
	"slices"

	"github.com/wasp-warfare/waspcheck/internal/fault"
	"github.com/wasp-warfare/waspcheck/spec"
)

const (
	wrapperScript     = "Common/Functions/Common_CreateGroup.sqf"
	groupSweepScript  = "Server/FSM/server_groupsGC.sqf"
	clientSweepScript = "Client/Functions/Client_GroupsGC.sqf"
)

func (g *group) reapable() bool { return !g.deleted && len(g.units) == 0 && g.flag != spec.FlagTrue }

// reapGroup deletes a group that its caller has found reapable, and tells next
// whether it went. All three reapers end here.
func (w *world) reapGroup(t *thread, g *group, next func(gone bool)) {
	t.before(spec.BeforeDeleteGroup, func() {
		spared := g.flag == spec.FlagTrue && !w.has(CheckThenAct|fault.SweepIgnoresFlag)
		next(!spared && w.deleteGroup(t, g))
	})
}

// runWrapper is the mission's createGroup: an emergency pass if the side is
// near the cap, then the group and its tag. It gives done nil at the cap.
func (w *world) runWrapper(t *thread, side spec.Side, tag string, done func(*group)) {
	w.emergencyPass(t, side, tag, func(count int) {
		t.at(56).before(spec.BeforeCreateGroup, func() {
			g := w.createGroup(t, side, tag)
			if g == nil {
				if !w.has(fault.SilentCap) {
					t.at(59).logAICOM(warning, "Common_CreateGroup.sqf: createGroup returned grpNull for %s (source: %s) - %d groups on side.",
						sideText(side), tag, count)
				}
				done(nil)
				return
			}
			t.at(61).before(spec.BeforeSetVariable, func() {
				g.tagged = true
				t.emit(spec.GroupLabelled{Group: g.id, Tag: tag, Public: !w.has(fault.LocalTag)})
				done(g)
			})
		})
	})
}

// emergencyPass collects its candidates first and deletes them afterwards. It
// gives done the number of groups that the side is left with.
func (w *world) emergencyPass(t *thread, side spec.Side, tag string, done func(count int)) {
	f, threshold := w.side(side), spec.EmergencyGroups
	if w.has(fault.EarlyPass) {
		threshold -= 10
	}
	if f.groups < threshold {
		done(f.groups)
		return
	}
	var candidates []*group
	for _, g := range w.groups {
		if g.side == side && g.reapable() {
			candidates = append(candidates, g)
		}
	}
	reaped := 0
	each(candidates, func(g *group, next func()) {
		w.reapGroup(t.at(44), g, func(gone bool) {
			if gone || w.has(PassCountsAttempts) {
				reaped++
			}
			next()
		})
	}, func() {
		t.at(52).logAICOM(warning, "Common_CreateGroup.sqf: emergency GC for %s at %d groups (source: %s) - reaped %d empty groups.",
			sideText(side), f.groups, tag, reaped)
		t.emit(spec.PassReported{Reaped: reaped})
		done(f.groups)
	})
}

// startGroupSweep starts the loop that reaps empty groups and then orphaned squads.
func (w *world) startGroupSweep() {
	t := w.newThread(spec.RoleGroupSweep, nil, groupSweepScript)
	var round func()
	round = func() {
		w.sweepGroups(t, func(empty, reaped int) {
			w.reapOrphans(t, func() {
				w.logGroupCounts(empty, reaped)
				t.sleep(spec.GroupSweepPeriod, round)
			})
		})
	}
	t.sleep(loopsStart+spec.GroupSweepPeriod, round)
}

func (w *world) sweepGroups(t *thread, done func(empty, reaped int)) {
	empty, reaped := 0, 0
	var visit func(groups []*group)
	visit = func(groups []*group) {
		for i, g := range groups {
			if g.deleted || len(g.units) > 0 {
				continue
			}
			empty++
			if (g.reapable() || w.has(fault.SweepIgnoresFlag) && g.tagged) && !w.has(fault.SweepSkipsGroups) {
				reaped++
				w.reapGroup(t.at(32), g, func(bool) { visit(groups[i+1:]) })
				return
			}
		}
		done(empty, reaped)
	}
	visit(slices.Clone(w.groups))
}

// muster makes an empty group on a client. The client's own sweep deletes it when it sees it the second time.
func (w *world) muster(c *conn) {
	if g := w.createGroupOn(c, w.outside, c.slot.team.side, c.name); g != nil {
		t := w.onClient(spec.RoleOther, c, clientSweepScript)
		t.sleep(2*spec.GroupSweepPeriod, func() { w.deleteGroup(t.at(82), g) })
	}
}

// reapOrphans removes the squads that have waited too long for their player.
func (w *world) reapOrphans(t *thread, done func()) {
	if !w.PreserveSquads {
		done()
		return
	}
	due := func(team *group) bool {
		return team.orphaned && w.elapsed(team.orphanedAt) >= w.OrphanTimeout && team.uid == ""
	}
	each(w.teams(), func(team *group, next func()) {
		if !due(team) {
			next()
			return
		}
		stillDue := func() bool { return w.has(CheckThenAct) || due(team) }
		since := team.orphanedAt
		w.removeSquad(t.at(65), team, stillDue, func(removed int) {
			t.at(69).before(spec.BeforeSetVariable, func() {
				if stillDue() {
					team.orphaned = false
				}
				t.at(70).logAICOM(information, "server_groupsGC.sqf: reaped %d zombie unit(s) from orphaned team %s (disconnected %ss ago)",
					removed, team, number(w.now-since))
				next()
			})
		})
	}, done)
}
