package properties

import (
	"slices"
	"time"

	"github.com/wasp-warfare/waspcheck/spec"
)

// sweepAllowance is how long an empty group may wait for the sweep.
const sweepAllowance = spec.GroupSweepPeriod + 15*time.Second

// untilSwept is how long from now until a sweep must have run. A mission may
// put its first sweep off by up to one period, to spread its loops out.
func (w *world) untilSwept() time.Duration {
	return max(spec.GroupSweepPeriod-w.now, 0) + sweepAllowance
}

func persistentNeverReaped(j *judge) observer {
	spared := func(g *group) bool { return g.exists && g.persistent && g.units == 0 }
	j.after(j.untilSwept(), func() {
		if slices.ContainsFunc(j.groupOrder, spared) {
			j.exercised()
		}
	})
	return func(fact spec.Fact) {
		switch f := fact.(type) {
		case spec.GroupRequested:
			if j.groupCount[f.Side] >= spec.EmergencyGroups &&
				slices.ContainsFunc(j.groupOrder, func(g *group) bool { return g.side == f.Side && spared(g) }) {
				j.exercised()
			}
		case spec.GroupDeleted:
			g := j.group(f.Group)
			if !g.persistent || !j.byMission() {
				return
			}
			if pause := j.pausedAt(j.by.ID, g.flagged); pause != noStep {
				j.violated(string(j.by.Role)+"/flagged-after-check",
					say("Group %s was flagged persistent after %s had checked it, and was deleted all the same.", g.name, j.actor()),
					pause, g.flagged)
				return
			}
			j.violated(string(j.by.Role), say("Group %s is flagged persistent, but %s deleted it.", g.name, j.actor()), g.flagged)
		}
	}
}

func groupCap(j *judge) observer {
	type call struct {
		side      spec.Side
		requested step
		created   spec.GroupID
		refused   step
	}
	calls := map[spec.ThreadID]*call{}
	// A mission may throttle the warning, so one for a side covers its later refusals.
	warned := map[spec.Side]bool{}
	return func(fact spec.Fact) {
		if j.by.Role != spec.RoleCreateGroup {
			if f, ok := fact.(spec.GroupCreated); ok && j.groupCount[f.Side] >= spec.MaxGroups {
				j.violated("over-cap", say("Side %s got more than %d groups.", f.Side, spec.MaxGroups))
			}
			return
		}
		c := lookup(calls, j.by.ID, call{requested: noStep, refused: noStep})
		switch f := fact.(type) {
		case spec.GroupRequested:
			c.side, c.requested = f.Side, j.current
		case spec.GroupCreated:
			if c.created = f.Group; j.groupCount[f.Side] >= spec.MaxGroups {
				j.violated("over-cap", say("Side %s got more than %d groups.", f.Side, spec.MaxGroups))
			} else if f.Side != c.side {
				j.violated("wrong-side", say("The wrapper was asked for a group on %s and made one on %s.", c.side, f.Side), c.requested)
			}
		case spec.GroupRefused:
			c.refused = j.current
		case spec.Logged:
			warned[c.side] = warned[c.side] || c.refused != noStep || (f.Warning && j.groupCount[c.side] >= spec.MaxGroups && !j.reportsPass())
		case spec.GroupReturned:
			j.exercised()
			full := c.refused != noStep || j.groupCount[c.side] >= spec.MaxGroups
			switch {
			case f.Group != c.created:
				j.violated("wrong-result", "The wrapper did not return the group that it made.", c.requested)
			case f.Group == 0 && !full:
				j.violated("null-below-cap", say("The wrapper returned no group, though %s has only %d.", c.side, j.groupCount[c.side]), c.requested)
			case f.Group == 0 && !warned[c.side]:
				j.blamed(max(c.refused, c.requested), "silent-refusal",
					say("Side %s is at the cap and got no group, and the wrapper logged no warning about it.", c.side), c.requested)
			}
		}
	}
}

// reportsPass reports whether the current log line is the emergency pass's own,
// which a source gives as Logged next to PassReported.
func (w *world) reportsPass() bool {
	for _, s := range []step{w.current - 1, w.current + 1} {
		if s >= 0 && int(s) < len(w.events) {
			if _, ok := w.events[s].Fact.(spec.PassReported); ok && w.events[s].Place == w.events[w.current].Place {
				return true
			}
		}
	}
	return false
}

func emergencyGC(j *judge) observer {
	type pass struct {
		side      spec.Side
		requested step
		count     int      // the side's groups at the call
		due       []*group // what the pass has to remove
		removed   int
	}
	passes := map[spec.ThreadID]*pass{}
	return func(fact spec.Fact) {
		if j.by.Role != spec.RoleCreateGroup {
			return
		}
		p := lookup(passes, j.by.ID, pass{requested: noStep})
		// While the wrapper was paused the count may have crossed the threshold either way.
		steady := j.pause(j.by.ID) < p.requested
		early := steady && p.count < spec.EmergencyGroups
		switch f := fact.(type) {
		case spec.GroupRequested:
			p.side, p.requested, p.count = f.Side, j.current, j.groupCount[f.Side]
			for _, g := range j.groupOrder {
				if p.count >= spec.EmergencyGroups && g.side == f.Side && g.reapable() && !j.conn(g.owner).live {
					p.due = append(p.due, g)
				}
			}
		case spec.GroupDeleted:
			p.removed++
			if g := j.group(f.Group); g.side != p.side {
				j.violated("wrong-side", say("The emergency pass for %s deleted group %s of %s.", p.side, g.name, g.side), p.requested)
			} else if early {
				j.violated("below-threshold", say("The emergency pass deleted group %s with only %d groups on %s.", g.name, p.count, p.side), p.requested)
			}
		case spec.PassReported:
			if early {
				j.violated("below-threshold", say("The emergency pass ran with only %d groups on %s.", p.count, p.side), p.requested)
			} else if f.Reaped != p.removed {
				cause := "miscount"
				if !steady {
					cause += "/paused"
				}
				j.violated(cause, say("The emergency pass logged %d groups as reaped, but removed %d.", f.Reaped, p.removed), p.requested)
			}
		case spec.GroupReturned:
			if p.count >= spec.EmergencyGroups {
				j.exercised()
			}
			if i := slices.IndexFunc(p.due, (*group).reapable); i >= 0 && steady {
				j.violated("not-removed", say("The wrapper was called with %d groups on %s and left the empty, unflagged group %s in place.",
					p.count, p.side, p.due[i].name), p.requested)
			}
		}
	}
}

func groupTagged(j *judge) observer {
	asked := map[spec.ThreadID]string{}
	labelled := map[spec.GroupID]step{}
	return func(fact spec.Fact) {
		switch f := fact.(type) {
		case spec.GroupRequested:
			asked[j.by.ID] = f.Tag
		case spec.GroupLabelled:
			labelled[f.Group] = j.current
		case spec.GroupReturned:
			if !j.group(f.Group).exists {
				return
			}
			j.exercised()
			at, ok := labelled[f.Group]
			if !ok {
				j.violated("untagged", say("The wrapper returned a group for %q with no source tag.", asked[j.by.ID]))
				return
			}
			if label, _ := j.events[at].Fact.(spec.GroupLabelled); label.Tag != asked[j.by.ID] {
				j.blamed(at, "wrong-tag", say("The wrapper was given the tag %q and stored %q.", asked[j.by.ID], label.Tag))
			} else if !label.Public {
				j.blamed(at, "not-public", say("The tag %q was set on the server only.", label.Tag))
			}
		}
	}
}

func emptyGroupReaped(j *judge) observer {
	changed := map[spec.GroupID]step{}
	watch := func(id spec.GroupID, owner spec.ConnID) {
		g, at := j.group(id), j.current
		if id == 0 || g.units > 1 {
			return
		}
		changed[id] = at
		wait := j.untilSwept()
		if owner != 0 {
			// A client's sweep may look twice before it deletes, and if the client
			// leaves just before that, the group is the server's to sweep.
			wait += 2 * spec.GroupSweepPeriod
		}
		j.after(wait, func() {
			if changed[id] != at || !g.reapable() {
				return
			}
			if c := j.conn(owner); c.live {
				j.blamed(noStep, "never-swept/on-client", say("%s's client made group %s, which has been empty for %s, and no sweep removed it.",
					c.player.name, g.name, seconds(j.since(at))), at)
			} else if j.since(c.left) > sweepAllowance || owner == 0 {
				cause := "never-swept"
				if g.flagged != noStep {
					cause += "/flag-false"
				}
				j.blamed(j.lastStep(spec.RoleGroupSweep, nil), cause,
					say("Group %s has been empty and unflagged for %s, and no sweep removed it.", g.name, seconds(j.since(at))), at)
			}
		})
	}
	return func(fact spec.Fact) {
		switch f := fact.(type) {
		case spec.GroupCreated:
			watch(f.Group, f.Owner)
		case spec.GroupFlagged:
			if !f.Persistent {
				watch(f.Group, 0)
			}
		case spec.Regrouped:
			watch(j.entity(f.Entity).Group, 0)
		case spec.EntityDeleted:
			watch(j.entity(f.Entity).Group, 0)
		case spec.GroupDeleted:
			if j.byMission() && j.by.Role != spec.RoleCreateGroup {
				j.exercised()
			}
		}
	}
}
