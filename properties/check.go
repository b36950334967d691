// Package properties judges the rules of package spec on a trace, without
// knowing whether the model or a simulated mission produced it.
//
// Each rule has one checker, which bears the rule's name. A checker watches
// events go by, with the world as it stood just before each, and may set
// deadlines. Work that is still open and not yet due when the trace ends proves
// nothing either way. Every deadline is put off by the time that threads were
// paused, so a slow server is never blamed on the mission.
package properties

import (
	"time"

	"github.com/wasp-warfare/waspcheck/spec"
)

// A Result is the judgement of one rule.
type Result struct {
	Rule      spec.RuleID
	Verdict   spec.Verdict
	Exercised int       // how often the rule's situation arose
	Findings  []Finding // the first of each cause, in order of time
}

// A Finding is one breach of a rule.
type Finding struct {
	Rule  spec.RuleID
	Level spec.Level
	// Cause tells this way of breaking the rule from others. It names no line,
	// variable or player, so it is the same on every revision with the defect.
	Cause   string
	Message string
	At      time.Duration
	// By and Place say who broke the rule and where. When the breach is that
	// nothing happened, they give the last step of the thread that should have acted.
	By       spec.Thread
	Place    spec.Place
	Evidence []int // indices of the events that prove it, ascending
}

// A checker is made anew for each trace, and returns its observer of events.
type checker struct {
	rule  spec.RuleID
	needs spec.Aspect
	start func(*judge) observer
}

type observer func(spec.Fact)

const (
	ofGroups  = spec.AspectGroups | spec.AspectEntities | spec.AspectThreads
	ofCorpses = spec.AspectEntities | spec.AspectThreads
	ofPlayers = ofGroups | spec.AspectPlayers
	ofJoins   = spec.AspectThreads | spec.AspectPlayers | spec.AspectMessages
	ofStores  = ofJoins | spec.AspectDatabase
	ofAFK     = spec.AspectThreads | spec.AspectPlayers | spec.AspectAFK
)

var checkers = []checker{
	{spec.PersistentNeverReaped, ofGroups, persistentNeverReaped},
	{spec.GroupCap, ofGroups, groupCap},
	{spec.EmergencyGC, ofGroups, emergencyGC},
	{spec.GroupTagged, ofGroups, groupTagged},
	{spec.EmptyGroupReaped, ofGroups, emptyGroupReaped},
	{spec.NoDoubleTrash, ofCorpses, noDoubleTrash},
	{spec.TrashTimeout, ofCorpses, trashTimeout},
	{spec.DeadEventuallyReaped, ofCorpses, deadEventuallyReaped},
	{spec.HQNeverTrashed, ofCorpses, hqNeverTrashed},
	{spec.TrashStripsHandlers, ofCorpses, trashStripsHandlers},
	{spec.EmptyVehicleTimeout, ofCorpses, emptyVehicleTimeout},
	{spec.ReconnectNeverCleared, ofPlayers, reconnectNeverCleared},
	{spec.PlayerEnrolled, ofPlayers, playerEnrolled},
	{spec.DisconnectReleasesTeam, ofPlayers, disconnectReleasesTeam},
	{spec.FundsPreserved, ofPlayers, fundsPreserved},
	{spec.SquadCleanup, ofPlayers, squadCleanup},
	{spec.CommanderClearedOnce, ofPlayers, commanderClearedOnce},
	{spec.NoUseAfterDelete, ofCorpses, noUseAfterDelete},
	{spec.PlayerListCurrent, ofPlayers, playerListCurrent},
	{spec.NoTeamswap, ofJoins, noTeamswap},
	{spec.JoinIdempotent, ofStores, joinIdempotent},
	{spec.JoinRetryBounded, ofJoins, joinRetryBounded},
	{spec.LaunchAckTargeted, ofJoins, launchAckTargeted},
	{spec.LaunchAckBoolean, ofJoins, launchAckBoolean},
	{spec.LaunchSignalValidated, ofJoins, launchSignalValidated},
	{spec.SignalsNotCrossed, ofJoins, signalsNotCrossed},
	{spec.AntiStackSkillGate, ofStores, antiStackSkillGate},
	{spec.AntiStackPersisted, ofStores, antiStackPersisted},
	{spec.AntiStackFailureReported, ofStores, antiStackFailureReported},
	{spec.AntiStackSideConsistent, ofStores, antiStackSideConsistent},
	{spec.AFKKickTiming, ofAFK, afkKickTiming},
	{spec.AFKSinglePath, ofAFK, afkSinglePath},
	{spec.AFKNameVerified, ofAFK, afkNameVerified},
	{spec.NoScriptError, spec.AspectThreads, noScriptError},
}

// Check judges every rule on the trace, and returns the results in the order of [spec.Rules].
func Check(trace spec.Trace) []Result {
	w := newWorld(trace)
	results := make([]Result, len(checkers))
	judges := make([]judge, len(checkers))
	observers := make([]observer, 0, len(checkers))
	for i, c := range checkers {
		results[i] = Result{Rule: c.rule, Verdict: spec.NotObservable}
		if trace.Shows&c.needs == c.needs {
			results[i].Verdict = spec.NotExercised
			judges[i] = judge{w, &results[i]}
			observers = append(observers, c.start(&judges[i]))
		}
	}
	for i, e := range trace.Events {
		w.advance(e.At)
		w.current, w.by = step(i), e.By
		for _, observe := range observers {
			observe(e.Fact)
		}
		w.apply(e.Fact)
	}
	w.advance(trace.End)
	return results
}
