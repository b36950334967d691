package properties

import (
	"time"

	"github.com/wasp-warfare/waspcheck/spec"
)

// lateSeat is the delay between connect and seat from which a cause says so.
const lateSeat = 4 * time.Second

func playerEnrolled(j *judge) observer {
	check := func(c *conn) {
		if !c.live || c.team == nil {
			return
		}
		j.exercised()
		name, team := c.player.name, c.team
		culprit := j.lastStep(spec.RoleConnect, c)
		var cause, message string
		switch other := j.otherTeamOf(c); {
		case !c.enrolled:
			cause, message = "never-enrolled", say("%s is seated and accepted, but no team was given to them.", name)
		case team.uid != c.player.uid:
			cause, message, culprit = "lost-team", say("%s is playing, but their team no longer carries their UID.", name), team.claimed
		case team.leader == 0:
			cause, message = "no-leader", say("%s's team has no wfbe_teamleader.", name)
		case !c.player.recorded:
			cause, message = "no-record", say("%s has a team, but no JIP record.", name)
		case other != nil:
			cause, message, culprit = "two-teams", say("%s's UID is on team %s as well as on their own.", name, other.name), other.claimed
		default:
			return
		}
		late := !c.enrolled && j.timeOf(c.seated)-j.timeOf(c.connected) > lateSeat
		j.blamed(culprit, j.cause(c, cause, when(late, "late-seat")), message, c.connected, c.seated)
	}
	return func(fact spec.Fact) {
		switch f := fact.(type) {
		case spec.Admitted:
			c := j.conn(f.Conn)
			j.after(2*settle+j.pendingCleanup(), func() { check(c) })
		case spec.TeamClaimed:
			c := j.client()
			if f.UID != "" && j.by.Role == spec.RoleConnect && c.left != noStep {
				cause := "ended-connection"
				if j.pause(j.by.ID) != noStep {
					cause += "/paused"
				}
				j.violated(cause, say("The connect handler of a connection that ended %s ago gave team %s to %s.",
					seconds(j.since(c.left)), j.group(f.Team).name, j.player(f.UID).name), c.connected, c.left)
			}
			// A team can be lost long after the join, to a late cleanup.
			if c := j.occupant(j.group(f.Team)); c != nil && c.admitted && f.UID != c.player.uid {
				j.after(2*settle, func() { check(c) })
			}
		}
	}
}

// pendingCleanup is how much longer a cleanup for an earlier leave may be on its way.
func (w *world) pendingCleanup() time.Duration {
	var longest time.Duration
	for _, c := range w.connOrder {
		if !c.live {
			longest = max(longest, w.cleanupWindow(c)-w.stalled-w.since(c.left))
		}
	}
	return longest
}

// otherTeamOf returns a team besides the connection's own that carries its UID.
func (w *world) otherTeamOf(c *conn) *group {
	for _, g := range w.groupOrder {
		if g != c.team && g.exists && g.uid == c.player.uid {
			return g
		}
	}
	return nil
}

func disconnectReleasesTeam(j *judge) observer {
	delegated := map[spec.UID]bool{}
	tracked := map[*conn][]*entity{}
	leaderSet := map[*group]step{}
	check := func(c *conn) {
		fail := func(cause, message string) {
			j.blamed(j.lastStep(spec.RoleCleanup, c), j.cause(c, cause), message, c.left)
		}
		name, team, back := c.player.name, c.team, c.player.latest != c
		j.exercised()
		// What a later connection has written since is judged when that one leaves.
		if next := j.occupant(team); next == nil || next.player != c.player {
			if team.uid == c.player.uid && team.claimed < c.left {
				fail("uid-kept", say("%s has left, but team %s still carries their UID.", name, team.name))
			} else if team.leader != 0 && leaderSet[team] < c.left && next == nil {
				fail("leader-kept", say("%s has left, but team %s still has a wfbe_teamleader.", name, team.name))
			}
		}
		if body := j.entity(c.body); body.exists && !body.dead && body.Group != team.id && !j.bodyTakenOver(c) {
			fail("body-elsewhere", say("%s has left, and their body is still in group %s.", name, j.group(body.Group).name))
		}
		for _, e := range tracked[c] {
			if e.exists && !back {
				fail("objects-kept", say("%s has left, but their object %s is still there.", name, e.Name))
			}
		}
		if delegated[c.player.uid] && !back {
			fail("delegation-kept", say("%s has left, but AI is still delegated to them.", name))
		}
	}
	return func(fact spec.Fact) {
		switch f := fact.(type) {
		case spec.Delegated:
			delegated[f.UID] = f.On
		case spec.LeaderSet:
			leaderSet[j.group(f.Team)] = j.current
		case spec.EntityCreated:
			// A unit made for the leaver's own team is no leftover: it may replace their body.
			if c, at := j.client(), j.current; f.Man && j.by.Role == spec.RoleCleanup {
				j.after(settle, func() {
					if e := j.entity(f.Entity); e.exists && !e.dead && c.team != nil && e.Group != c.team.id {
						j.blamed(at, "stand-in-kept", say("The cleanup for %s made a unit in group %s, and left it there.", c.player.name, j.group(e.Group).name), c.left)
					}
				})
			}
		case spec.ObjectTracked:
			c := j.conn(f.Conn)
			tracked[c] = append(tracked[c], j.entity(f.Entity))
		case spec.Left:
			if c := j.conn(f.Conn); c.enrolled {
				j.after(f.Noticed+settle, func() { check(c) })
			}
		}
	}
}

// bodyTakenOver reports whether somebody has sat down in c's body since c left.
// Where it goes from then on is judged when they leave.
func (w *world) bodyTakenOver(c *conn) bool {
	for _, other := range w.connOrder {
		if other.body == c.body && other.seated > c.left {
			return true
		}
	}
	return false
}

func commanderClearedOnce(j *judge) observer {
	type seat struct {
		team    spec.GroupID
		holder  *player
		granted step
		vacated step
	}
	seats := map[spec.Side]*seat{}
	return func(fact spec.Fact) {
		switch f := fact.(type) {
		case spec.CommanderSet:
			s := lookup(seats, f.Side, seat{granted: noStep, vacated: noStep})
			switch {
			case f.Team != 0 && f.Team != s.team:
				*s = seat{team: f.Team, granted: j.current, vacated: noStep}
				if c := j.occupant(j.group(f.Team)); c != nil {
					s.holder = c.player
				}
			case f.Team == 0 && s.team == 0:
				if j.by.Role == spec.RoleCleanup && s.vacated != noStep {
					j.violated("vacated-twice", say("Command of %s was already vacant, and a cleanup vacated it again.", f.Side), s.vacated)
				}
			case f.Team == 0:
				if s.holder != nil && j.byMission() && s.holder.latest.live && s.holder.latest.connected < s.granted {
					j.violated(j.cause(s.holder.latest, "vacated-while-present"),
						say("%s is still connected, but %s vacated their command.", s.holder.name, j.actor()), s.granted)
				}
				*s = seat{granted: noStep, vacated: j.current}
			}
		case spec.Left:
			c := j.conn(f.Conn)
			s := seats[c.side]
			if s == nil || s.holder != c.player {
				return
			}
			granted := s.granted
			j.after(f.Noticed+j.CommandLease+2*settle, func() {
				if c.player.latest != c {
					return
				}
				if j.exercised(); s.granted == granted {
					j.blamed(j.lastStep(spec.RoleCleanup, c), j.cause(c, "never-vacated"),
						say("Commander %s left %s ago, and their team still commands %s.", c.player.name, seconds(j.since(c.left)), c.side), granted, c.left)
				}
			})
		}
	}
}

func noUseAfterDelete(j *judge) observer {
	deleted := map[spec.EntityID]step{}
	return func(fact spec.Fact) {
		if j.by.Role != spec.RoleCleanup {
			return
		}
		switch f := fact.(type) {
		case spec.EntityDeleted:
			j.exercised()
			deleted[f.Entity] = j.current
		case spec.DeletedUsed:
			if at, ok := deleted[f.Entity]; ok && j.events[at].By.ID == j.by.ID {
				j.violated(f.Command, say("The cleanup deleted unit %s and then used %s on it.", j.entity(f.Entity).Name, f.Command), at)
			}
		}
	}
}
