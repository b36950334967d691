package model

import (
	"time"

	"github.com/wasp-warfare/waspcheck/spec"
)

// The figures in this file are those of the shipped revision on the simulated
// engine. The rules do not depend on them, but agreement with the mission does.

// The server's boot. The scenario's clock starts where it ends.
const (
	bootTime   = 2 * time.Second // of mission time
	loopsStart = 0               // of the collectors and the group sweep, on the scenario's clock
	statsStart = 0               // of the AntiStack loops
	startFunds = 30000
)

// bootGroups is how many groups each side has after boot, player teams included.
var bootGroups = map[spec.Side]int{spec.West: 30, spec.East: 30, spec.Resistance: 1}

// The engine.
const (
	corpseStay = 3 * time.Second       // in its group
	frame      = 20 * time.Millisecond // until a deleted object is null, or a waitUntil looks again
)

// The server's loops and waits, besides those that package spec names.
const (
	bodyTimeout   = 60 * time.Second
	orphanTimeout = 600 * time.Second
	vehicleScan   = 500 * time.Millisecond
	seatPoll      = 500 * time.Millisecond
	seatPolls     = 10

	samplePeriod = time.Second
	storePeriod  = 120 * time.Second
	flushPeriod  = 120 * time.Second
	firstFlush   = 10 * time.Second
	playerPause  = 150 * time.Millisecond // of those two loops, for each player

	skillPoll     = 3 * time.Second
	skillPolls    = 9
	retrievePoll  = 100 * time.Millisecond
	retrievePolls = 120
)

// The client.
const (
	clientLoad    = 0               // from taking a seat to reaching the join gate
	launchWindow  = 7 * time.Second // of mission time, in which the gate takes the launch path
	requestJitter = 100 * time.Millisecond
	gatePoll      = 100 * time.Millisecond
	gateTries     = 4 // before a hardened client gives up
	dismissalWait = 12 * time.Second
	takeLead      = time.Second     // after admission, the player makes sure of leading their group
	finishLoading = 3 * time.Second // and after that adds its killed handler and registers

	afkTick       = time.Second
	keyClockTick  = time.Minute
	keyClockLimit = 30 // ticks
)

// A lobby holds the parameters of one run.
type lobby struct {
	spec.Settings
	delegateToPlayers bool
	vanilla           bool
}

func readLobby(params []spec.Param) lobby {
	param := func(name string, value int) int {
		for _, p := range params {
			if p.Name == name {
				value = p.Value
			}
		}
		return value
	}
	span := func(name string, fallback int, unit time.Duration) time.Duration {
		return time.Duration(max(param(name, fallback), 0)) * unit
	}
	return lobby{
		Settings: spec.Settings{
			BodyTimeout:    bodyTimeout,
			WreckTimeout:   span(spec.ParamWreckTimeout, 120, time.Second),
			EmptyTimeout:   span(spec.ParamEmptyTimeout, 300, time.Second),
			OrphanTimeout:  orphanTimeout,
			AFKTimeout:     span(spec.ParamAFKMinutes, 15, time.Minute),
			PreserveSquads: param(spec.ParamPreserveSquads, 0) != 0,
			TeamswapGuard:  param(spec.ParamTeamswapGuard, 1) > 0,
			AntiStack:      param(spec.ParamAntiStack, 1) != 0,
			StartFunds:     map[spec.Side]int{spec.West: startFunds, spec.East: startFunds},
		},
		delegateToPlayers: param(spec.ParamDelegation, 2) == 1,
		vanilla:           param("WF_A2_Vanilla", 0) == 1,
	}
}
