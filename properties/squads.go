package properties

import (
	"slices"

	"github.com/wasp-warfare/waspcheck/spec"
)

func squadCleanup(j *judge) observer {
	var recruits []*entity
	bodies := map[spec.EntityID]bool{}
	// lastIn returns the latest connection that sat in a team.
	lastIn := func(team spec.GroupID) *conn {
		for _, c := range slices.Backward(j.connOrder) {
			if c.team != nil && c.team.id == team {
				return c
			}
		}
		return nil
	}
	survivor := func(team *group) *entity {
		for _, e := range recruits {
			if e.exists && !e.dead && e.Group == team.id && !bodies[e.Entity] {
				return e
			}
		}
		return nil
	}

	deleted := func(e *entity) {
		owner, last := j.conn(e.Owner), lastIn(e.Group)
		if last == nil {
			return
		}
		name, cause := owner.player.name, j.cause(last, string(j.by.Role))
		switch {
		case owner.live:
			j.violated("owner-playing/"+cause, say("%s is playing, but %s deleted their recruit %s.", name, j.actor(), e.Name), owner.connected)
		case !j.PreserveSquads:
			j.exercised()
		case last.live && last.enrolled && last.player == owner.player:
			j.violated("owner-back/"+cause, say("%s is back, but %s deleted their recruit %s.", name, j.actor(), e.Name), owner.left, last.connected)
		case j.OrphanTimeout == 0 || j.since(owner.left) < j.OrphanTimeout:
			j.violated("early/"+cause, say("Squads are kept for %s, but %s deleted %s's recruit %s %s after they left.",
				seconds(j.OrphanTimeout), j.actor(), name, e.Name, seconds(j.since(owner.left))), owner.left)
		default:
			j.exercised()
		}
	}

	return func(fact spec.Fact) {
		switch f := fact.(type) {
		case spec.EntityCreated:
			if f.Man && f.Owner != 0 {
				recruits = append(recruits, j.entity(f.Entity))
			}
		case spec.Seated:
			bodies[f.Body] = true
		case spec.EntityDeleted:
			if e := j.entity(f.Entity); j.byMission() && e.Man && e.Owner != 0 && !e.dead && !bodies[f.Entity] {
				deleted(e)
			}
		case spec.Left:
			c := j.conn(f.Conn)
			if !c.enrolled || survivor(c.team) == nil || (j.PreserveSquads && j.OrphanTimeout == 0) {
				return
			}
			wait, cause, role := f.Noticed+settle, "kept", spec.RoleCleanup
			if j.PreserveSquads {
				wait, cause = wait+j.OrphanTimeout+sweepAllowance, "orphans-kept"
			}
			j.after(wait, func() {
				if e := survivor(c.team); e != nil && lastIn(c.team.id) == c {
					j.blamed(j.lastStep(role, c), j.cause(c, cause),
						say("%s left %s ago, and their recruit %s is still there.", c.player.name, seconds(j.since(c.left)), e.Name), c.left)
				}
			})
		}
	}
}
