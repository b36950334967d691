package model

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"
)

// A Profile is a set of defects. Combine profiles with | and &^.
type Profile uint64

// The defects of the shipped mission. Its maintainers have documented the first
// twelve. New defects go at the end, so that each keeps its value.
const (
	ListIndexReset       Profile = 1 << iota // a known player's entry overwrites row 0 of the supply list
	DeleteThenMove                           // cleanup moves the body that it has deleted
	StaleListRows                            // a leaver's row stays in the supply list
	StaleCleanup                             // cleanup goes by UID, which a reconnect shares
	SharedSignalName                         // a join answer waits in a global that any other can overwrite
	AckStoresTuple                           // the client keeps the handler's whole argument as its acknowledgement
	UnboundedRetries                         // an unanswered client asks for ever
	LaunchSignalTrusted                      // any launch signal is stored and acknowledged
	FlushSendsEngineSide                     // the flush gives a launch player's present side, not the stored one
	UncheckedDatabase                        // most failed database calls pass for success
	SecondAFKClock                           // an older monitor removes whoever presses no key for 30 minutes
	AFKNameTrusted                           // the server logs whatever name a client reports

	DoubleTrash        // the kill hook and the corpse sweep each start trash threads
	CheckThenAct       // a reaper can be suspended between its test and its deed
	PassCountsAttempts // the emergency pass counts deletions that did nothing
	FalseFlagSpares    // the trash thread spares a group whose flag is false
	LostAbandon        // the vehicle collector writes back a list that may be out of date
	LateSeatMissed     // enrolment gives up after five seconds
	ConnectOutlives    // the connect handler carries on after its connection has ended
	ZeroWallet         // a first record holds no funds, and any connect event restores from it
	SingleWallet       // one record serves both sides, so a refused swap overwrites it
	ConnectTakesSquad  // a repeated connect event removes a playing player's squad
	LeaderTakenForBody // cleanup deletes whoever leads the team, if the body is dead or gone
	RequestsUntracked  // a join request is acted on even if it is a repeat, or its sender has left
	NoEntryOnRespawn   // the supply list keeps the corpse of a player who respawns
	ScoreReadEarly     // the score loop reads a score, sleeps, and stores it under whatever UID the body has by then
	SkillFallbackArray // an unanswered skill request yields an array, which the gate compares as a number
	ConnectTakesHQ     // the connect handler deletes an HQ along with a squad that sits in it, and no reaper spares the enemy's

	endOfDefects
)

// The two profiles that have names of their own.
const (
	Hardened Profile = 0
	Shipped          = endOfDefects - 1
)

// defectNames is in the order of the bits.
var defectNames = []string{
	"list-index-reset", "delete-then-move", "stale-list-rows", "stale-cleanup", "shared-signal-name",
	"ack-stores-tuple", "unbounded-retries", "launch-signal-trusted", "flush-sends-engine-side",
	"unchecked-database", "second-afk-clock", "afk-name-trusted",
	"double-trash", "check-then-act", "pass-counts-attempts", "false-flag-spares",
	"lost-abandon", "late-seat-missed", "connect-outlives", "zero-wallet", "single-wallet",
	"connect-takes-squad", "leader-taken-for-body", "requests-untracked", "no-entry-on-respawn",
	"score-read-early", "skill-fallback-array", "connect-takes-hq",
}

// Defects splits a profile into profiles of one defect each.
func (p Profile) Defects() []Profile {
	var defects []Profile
	for ; p != 0; p &= p - 1 {
		defects = append(defects, p&-p)
	}
	return defects
}

// String returns "shipped", "hardened", or the names of the defects joined by "+".
func (p Profile) String() string {
	switch p {
	case Shipped:
		return "shipped"
	case Hardened:
		return "hardened"
	}
	var names []string
	for _, defect := range p.Defects() {
		if bit := bits.TrailingZeros64(uint64(defect)); bit < len(defectNames) {
			names = append(names, defectNames[bit])
		} else {
			names = append(names, fmt.Sprint("bit-", bit))
		}
	}
	return strings.Join(names, "+")
}

// ParseProfile reads what [Profile.String] writes.
func ParseProfile(name string) (Profile, error) {
	switch name {
	case "shipped":
		return Shipped, nil
	case "hardened":
		return Hardened, nil
	}
	var p Profile
	for part := range strings.SplitSeq(name, "+") {
		bit := slices.Index(defectNames, part)
		if bit < 0 {
			return 0, fmt.Errorf("%.40q is not a profile: use shipped, hardened, or some of %s joined by +",
				part, strings.Join(defectNames, ", "))
		}
		p |= 1 << bit
	}
	return p, nil
}
