package model

import (
	"slices"

	"github.com/wasp-warfare/waspcheck/internal/fault"
	"github.com/wasp-warfare/waspcheck/spec"
)

const (
	compareScript = antiStackFolder + "compareTeamScores.sqf"
	balanceScript = antiStackFolder + "skillDiffCompensation.sqf"
	samplerScript = antiStackFolder + "updateScoreInternal.sqf"
	scoresScript  = antiStackFolder + "mainLoop.sqf"
	flushScript   = antiStackFolder + "flushLoop.sqf"
)

func (w *world) rateSkill(mode spec.Mode, other int) {
	const strong = 100
	rated := spec.SkillRated{Narrowly: 2*other > strong}
	switch mode {
	case spec.SkillWest:
		rated.Stronger, w.database.skill = spec.West, [2]int{strong, other}
	case spec.SkillEast:
		rated.Stronger, w.database.skill = spec.East, [2]int{other, strong}
	default:
		rated.Narrowly, w.database.skill = false, [2]int{}
	}
	w.outside.emit(rated)
}

// askSkills asks for the skill of west and then of east. If either request times
// out, the script's next step fails on the value that stands in for it.
func (w *world) askSkills(t *thread, script string, line int, done func(skill [2]int, missed bool)) {
	var skill [2]int
	missed := false
	each([]int{0, 1}, func(i int, next func()) {
		w.ask(t, skillQuery, sideText(sides[i]), func(e ending, rated [2]int) {
			skill[i], missed = rated[i], missed || e == timedOut
			next()
		})
	}, func() {
		if missed && w.has(SkillFallbackArray) {
			leave := t.call(script)
			t.at(line).fail("Type Array, expected Number")
			leave()
		}
		done(skill, missed)
	})
}

func (w *world) isStronger(t *thread, side spec.Side, done func(bool)) {
	w.askSkills(t, compareScript, 70, func(skill [2]int, missed bool) {
		own := slices.Index(sides, side)
		mine, theirs := w.headcount(side)-1, w.headcount(enemyOf(side))
		lead := skill[own]*handicap(mine, theirs) - skill[1-own]*handicap(theirs, mine)
		if w.has(fault.SkillInverted) {
			lead = -lead
		}
		done(lead > 0 && !missed)
	})
}

// handicap is what a side's skill counts for, in percent. Each player that it has
// more than the other adds to that, the more so on a server with few players.
func handicap(own, other int) int {
	extra := max(own-other, 0)
	switch {
	case own+other < 8:
		return 100 + 30*extra
	case own+other < 12:
		return 100 + 15*extra
	default:
		return 100
	}
}

func (w *world) headcount(side spec.Side) (n int) {
	for _, s := range w.side(side).slots {
		if s.unit.alive() && s.unit.player != nil {
			n++
		}
	}
	return n
}

func (w *world) startAntiStack() {
	balance := w.newThread(spec.RoleOther, nil, balanceScript)
	balance.sleep(loopsStart+balancePeriod, func() { w.watchBalance(balance, 0) })

	scores := w.newThread(spec.RoleScores, nil, scoresScript)
	scores.sleep(loopsStart+storePeriod, func() { w.storeScores(scores) })

	w.sampler = poller{thread: w.newThread(spec.RoleScores, nil, samplerScript), period: samplePeriod, last: loopsStart, round: w.sampleScores}

	flush := w.newThread(spec.RoleFlush, nil, flushScript)
	flush.sleep(loopsStart+firstFlush, func() { w.flushPlayers(flush) })
}

// watchBalance is one round of the loop that gives the weaker side extra supply.
// Only its use of the database bears on the rules. The lead is west's, summed so far.
func (w *world) watchBalance(t *thread, lead int) {
	w.askSkills(t, balanceScript, 15, func(skill [2]int, _ bool) {
		switch lead += skill[0] - skill[1]; {
		case lead > compensateFrom:
			w.compensate(t, 1, 0)
		case lead < -compensateFrom:
			w.compensate(t, 0, 0)
		default:
			t.sleep(balancePeriod, func() { w.watchBalance(t, lead) })
		}
	})
}

func (w *world) compensate(t *thread, weaker, regained int) {
	w.askSkills(t, balanceScript, 36, func(skill [2]int, missed bool) {
		if !missed {
			regained += max(skill[weaker]-skill[1-weaker], 0)
		}
		if regained > compensateUntil {
			t.sleep(compensationPeriod+balancePeriod, func() { w.watchBalance(t, 0) })
		} else {
			t.sleep(compensationPeriod, func() { w.compensate(t, weaker, regained) })
		}
	})
}

// sampleScores keeps each score where cleanup can find it once the player has gone.
func (w *world) sampleScores() {
	for _, c := range w.conns {
		if c.live && c.body.alive() {
			a := w.account(c.uid)
			a.sampled, a.score = true, c.score
		}
	}
	w.sampler.rest()
}

// settleScore returns what the database is owed for a total, and counts that as paid.
func (w *world) settleScore(a *account, total int) int {
	difference := total - a.baseline
	if !w.has(fault.BaselineKept) {
		a.baseline = total
	}
	return difference
}

// storeScores is one round of the loop that stores every player's gain.
func (w *world) storeScores(t *thread) {
	each(w.playableUnits(), func(body *entity, next func()) {
		c := body.player
		if c == nil {
			next()
			return
		}
		score := c.score
		w.ask(t, statsQuery, string(c.uid), func(ending, [2]int) {
			if w.has(ScoreReadEarly) {
				difference := w.settleScore(w.account(body.uid()), score)
				t.sleep(playerPause, func() { w.storeScore(t, body.uid(), func() int { return difference }, next) })
				return
			}
			t.sleep(playerPause, func() {
				if !c.live {
					next()
					return
				}
				a := w.account(c.uid)
				a.sampled, a.score = true, c.score
				w.storeScore(t, c.uid, func() int { return w.settleScore(a, a.score) }, next)
			})
		})
	}, func() { t.sleep(storePeriod, func() { w.storeScores(t) }) })
}

// flushPlayers is one round of the loop that tells the database who plays on which side.
func (w *world) flushPlayers(t *thread) {
	var rows []spec.SideRow
	each(w.playableUnits(), func(body *entity, next func()) {
		if body.player == nil {
			next()
			return
		}
		t.at(30).sleep(playerPause, func() {
			a := w.account(body.uid())
			side := a.ownSide()
			if side != spec.NoSide && a.joinedSide == spec.NoSide && w.has(FlushSendsEngineSide) {
				side = body.presentSide()
			}
			if side != spec.NoSide {
				rows = append(rows, spec.SideRow{UID: body.uid(), Side: side})
			}
			t.at(44).before(spec.BeforeAny, next)
		})
	}, func() {
		w.sendPlayerList(t.at(46), rows, func() { t.sleep(flushPeriod, func() { w.flushPlayers(t) }) })
	})
}
