package properties

import (
	"regexp"
	"slices"
	"time"

	"github.com/wasp-warfare/waspcheck/spec"
)

func antiStackSkillGate(j *judge) observer {
	tied := ties{}
	var rated spec.SkillRated
	crowdChanged := noStep
	// A verdict is only judged if the ratings could be read and did not change under it.
	unsure := noStep
	asked := map[*conn]step{}
	// A verdict that comes after its player has left may tie them to that side, or be dropped.
	tiedLate := map[*player]bool{}
	return func(fact spec.Fact) {
		switch f := fact.(type) {
		case spec.SkillRated:
			rated, unsure = f, j.current
		case spec.Seated, spec.Left, spec.Died, spec.Regrouped:
			crowdChanged = j.current
		case spec.SideStored:
			if c := j.client(); c.left != noStep {
				tiedLate[j.player(f.UID)] = true
			}
		case spec.RequestSent:
			if c := j.conn(f.Conn); asked[c] == 0 {
				asked[c] = j.current
			}
		case spec.DatabaseCalled:
			if f.Failed {
				unsure = j.current
			}
			if f.Procedure == spec.RequestSideSkill && !j.AntiStack {
				j.violated("consulted-while-off", "AntiStack is off, but the database was asked for a side's skill.")
			}
		case spec.AnswerSent:
			c := j.client()
			if f.Launch || !c.live || tied[c.player].side != spec.NoSide || tiedLate[c.player] || (j.AntiStack && unsure > asked[c]) {
				break
			}
			refuse := j.AntiStack && rated.Stronger == c.side
			// A narrow lead decides only if the head count does not lean the other way.
			if lead := j.headCountLead(c); j.AntiStack && rated.Narrowly && (crowdChanged > asked[c] || (lead != 0 && (lead > 0) != refuse)) {
				break
			}
			j.exercised()
			switch {
			case refuse && f.Accepted:
				j.violated("stronger-accepted", say("%s is the stronger side, and %s was accepted there.", c.side, c.player.name), unsure, asked[c])
			case !f.Accepted && !j.AntiStack:
				j.violated("refused-while-off", say("AntiStack is off, and %s's first join was refused.", c.player.name), asked[c])
			case !f.Accepted && !refuse:
				j.violated("weaker-refused", say("%s is not the stronger side, and %s was refused there.", c.side, c.player.name), unsure, asked[c])
			}
		}
		tied.note(j, fact)
	}
}

// headCountLead returns how many more living players the asker would find on their side than on the other.
func (w *world) headCountLead(asker *conn) (lead int) {
	for _, c := range w.connOrder {
		switch {
		case !c.live || c.team == nil || w.entity(c.body).dead:
		case c.side == asker.side:
			lead++
		default:
			lead--
		}
	}
	return lead - 1
}

// A ledger compares what the database was told of a player with the truth.
type ledger struct {
	stored int // the sum of the differences sent
	// sampled holds the totals that a sampler may last have seen. It lags the
	// engine by a moment, so the newest total is not the only right one.
	sampled []int
	side    map[spec.Side]step // the last store of each side; none for NONE
	score   step               // the last store of a score
}

// sampleLag is how far behind the engine a sampled score may be.
const sampleLag = 3 * time.Second

// loopAllowance is five times the period of the loops that store scores and send the player list.
const loopAllowance = 10 * time.Minute

func antiStackPersisted(j *judge) observer {
	ledgers := map[*player]*ledger{}
	of := func(p *player) *ledger {
		if ledgers[p] == nil {
			ledgers[p] = &ledger{sampled: []int{0}, side: map[spec.Side]step{}, score: noStep}
		}
		return ledgers[p]
	}
	afterLeave := func(c *conn) {
		if c.player.latest != c {
			return // what is owed now belongs to the later connection
		}
		j.exercised()
		l, name, culprit := of(c.player), c.player.name, j.lastStep(spec.RoleCleanup, c)
		switch none := l.side[spec.NoSide]; {
		case l.score < c.left:
			j.blamed(culprit, j.cause(c, "score-not-stored"), say("%s left, and no score was stored for them.", name), c.left)
		case none < c.left:
			j.blamed(culprit, j.cause(c, "none-not-stored"), say("%s left, and side NONE was not stored for them.", name), c.left)
		case !slices.Contains(l.sampled, l.stored):
			j.blamed(l.score, j.cause(c, "wrong-score", when(j.timeOf(c.left)-j.timeOf(c.seated) < sampleLag, "short-stay")), say("%s left with a score of %d, but the differences stored for them add up to %d.",
				name, l.sampled[len(l.sampled)-1], l.stored), c.left)
		}
	}
	called := func(f spec.DatabaseCalled) {
		isStore := f.Procedure == spec.StoreScore || f.Procedure == spec.StoreSide
		if !j.AntiStack && (isStore || f.Procedure == spec.SendPlayerList) {
			j.violated("written-while-off", say("AntiStack is off, but %s called %s.", j.actor(), f.Procedure))
		}
		if !isStore {
			return
		}
		if f.UID == "" && f.Procedure == spec.StoreScore {
			j.violated("score-of-nobody", say("A score was stored under an empty UID by %s.", j.actor()))
		}
		l := of(j.player(f.UID))
		if f.Procedure == spec.StoreSide {
			l.side[f.Side] = j.current
			return
		}
		if l.score != noStep && j.events[l.score].By.ID == j.by.ID && j.since(l.score) < settle {
			if last, _ := j.events[l.score].Fact.(spec.DatabaseCalled); last.Failed && last.Score == f.Score {
				return // a retry
			}
		}
		l.stored, l.score = l.stored+f.Score, j.current
	}

	return func(fact spec.Fact) {
		switch f := fact.(type) {
		case spec.DatabaseCalled:
			called(f)
		case spec.Scored:
			c := j.conn(f.Conn)
			l := of(c.player)
			l.sampled = append(l.sampled, f.Total)
			at := j.current
			j.after(loopAllowance, func() {
				if j.AntiStack && c.live && l.score < at {
					j.blamed(j.lastStep(spec.RoleScores, nil), "never-stored", say("%s scored %s ago and is still playing, and no score has been stored for them since.",
						c.player.name, seconds(j.since(at))), at)
				}
			})
			j.after(sampleLag, func() {
				if i := slices.Index(l.sampled, f.Total); i > 0 && c.live && !j.diedSince(c, sampleLag+j.stalled) {
					l.sampled = l.sampled[i:]
				}
			})
		case spec.AnswerSent:
			if c, at := j.client(), j.current; j.AntiStack && f.Accepted && !f.Launch && c.live {
				j.after(settle, func() {
					if !c.live {
						return
					}
					if j.exercised(); of(c.player).side[c.side] < c.connected {
						j.blamed(at, "side-not-stored", say("%s was accepted on %s, and that side was not stored.", c.player.name, c.side))
					}
				})
			}
		case spec.Left:
			if c := j.conn(f.Conn); c.enrolled && c.admitted && j.AntiStack {
				j.after(f.Noticed+settle, func() { afterLeave(c) })
			}
		}
	}
}

// diedSince reports whether the player was dead at some time in the last while.
// The engine lists no dead player, so nothing can sample their score.
func (w *world) diedSince(c *conn, while time.Duration) bool {
	return w.entity(c.body).dead || w.since(c.seated) <= while
}

// aboutDatabase tells a report of database trouble from other warnings of the same thread.
var aboutDatabase = regexp.MustCompile(`(?i)database|\bdb\b|extension|antistack`)

func antiStackFailureReported(j *judge) observer {
	// A caller may poll for a result before it gives up, and one that is still at it gets longer.
	const reportLimit, pollLimit = 90 * time.Second, 5 * time.Minute
	type failure struct {
		call     spec.DatabaseCalled
		cause    string
		repeated step
		resolved bool
	}
	latest := map[spec.ThreadID]*failure{}
	// A mission may throttle the warning, so one covers later failures of the same kind.
	reported := map[string]bool{}
	return func(fact spec.Fact) {
		switch f := fact.(type) {
		case spec.DatabaseCalled:
			open := latest[j.by.ID]
			if open != nil && open.call.Procedure == f.Procedure && !open.resolved {
				polled := f.Procedure == spec.RequestSideSkill || f.Procedure == spec.Retrieve
				if !f.Failed && polled {
					open.resolved = true
				}
				if f.Failed {
					open.repeated = j.current
					return
				}
			}
			delete(latest, j.by.ID)
			if !f.Failed {
				return
			}
			fail, at, reply := &failure{call: f, cause: string(f.Procedure) + "/error-code", repeated: j.current}, j.current, "an error code"
			if f.Silent {
				fail.cause, reply = string(f.Procedure)+"/no-reply", "nothing that can be read"
			}
			latest[j.by.ID] = fail
			var check func()
			check = func() {
				switch j.exercised(); {
				case fail.resolved || reported[fail.cause]:
				case j.since(fail.repeated) < 2*settle && j.since(at) < pollLimit:
					j.after(2*settle, check)
				default:
					j.blamed(at, fail.cause, say("The database answered %s with %s, and no warning about it was logged.", f.Procedure, reply))
				}
			}
			j.after(reportLimit, check)
		case spec.Logged:
			if open := latest[j.by.ID]; open != nil && f.Warning && aboutDatabase.MatchString(f.Text) {
				open.resolved, reported[open.cause] = true, true
			}
		}
	}
}

func antiStackSideConsistent(j *judge) observer {
	accepted, launched := map[spec.UID]tie{}, map[spec.UID]tie{}
	flushed := noStep
	return func(fact spec.Fact) {
		switch f := fact.(type) {
		case spec.Admitted:
			c, at := j.conn(f.Conn), j.current
			j.after(loopAllowance, func() {
				if j.AntiStack && c.live && flushed < at {
					j.blamed(j.lastStep(spec.RoleFlush, nil), "never-flushed", say("%s has played for %s, and no player list was sent to the database.",
						c.player.name, seconds(j.since(at))), at)
				}
			})
		case spec.SideStored:
			ties := accepted
			if f.AtLaunch {
				ties = launched
			}
			if ties[f.UID].side != f.Side {
				ties[f.UID] = tie{f.Side, j.current}
			}
		case spec.DatabaseCalled:
			if f.Procedure != spec.SendPlayerList {
				return
			}
			flushed = j.current
			for _, row := range f.Rows {
				if c := j.player(row.UID).latest; c != nil && !c.live && j.since(c.left) > settle+j.cleanupWindow(c) {
					j.violated("departed", say("%s left %s ago, and is still in the flushed list.", c.player.name, seconds(j.since(c.left))), c.left)
				}
			}
			for _, c := range j.connOrder {
				want, source := accepted[c.player.uid], "accepted"
				if want.side == spec.NoSide {
					want, source = launched[c.player.uid], "launch"
				}
				// The list takes a moment to collect, so anything newer may be missing from it.
				if want.side == spec.NoSide || j.since(want.at) < settle+j.stalled || c != c.player.latest {
					continue
				}
				i := slices.IndexFunc(f.Rows, func(r spec.SideRow) bool { return r.UID == c.player.uid })
				if i >= 0 {
					if j.exercised(); f.Rows[i].Side != want.side {
						j.violated("wrong-side/"+source, say("%s's %s side is %s, but the flushed list says %s.", c.player.name, source, want.side, f.Rows[i].Side), want.at, c.seated)
					}
				} else if c.live && c.admitted && !j.diedSince(c, settle+j.stalled) {
					j.violated("missing/"+source, say("%s is playing on %s, but is not in the flushed list.", c.player.name, want.side), want.at)
				}
			}
		}
	}
}
