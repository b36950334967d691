package spec

import (
	"fmt"
	"hash/fnv"
	"time"
)

// A Scenario is what the outside world does to a mission. Its clock starts when
// the server has booted. [ParseScenario] reads its text form, and String writes it.
type Scenario struct {
	Seed        uint64        // for the mission's own use of random
	Params      []Param       // parameters that differ from the mission's defaults
	Assumptions []Assumption  // engine switches that differ from their defaults
	Actions     []Action      // in order of time
	End         time.Duration // when the run stops
}

// A Param sets one of the mission's lobby parameters.
type Param struct {
	Name  string
	Value int
}

// An Assumption chooses one of the behaviours that the real engine may have.
type Assumption struct {
	Switch, Value string
}

// An Action is one step of a scenario. Its verb says which fields count.
//
// An action that does not apply when its time comes, such as killing a unit
// that does not exist, does nothing. So any subset of a scenario's actions is a
// scenario too, which is what shrinking relies on.
type Action struct {
	At time.Duration
	// WhenPaused holds the action back until the next pause takes hold, at or
	// after At. That aims it at a race without knowing the phase of any loop.
	WhenPaused bool

	Verb   Verb
	Name   string // who or what it is about
	Target string
	Side   Side
	Mode   Mode // never empty for a verb that has one
	Count  int
	Delay  time.Duration
}

// A Verb is a kind of action.
//
// Players, groups and vehicles are named by the scenario. The units of group g
// are g.1, g.2 and so on, and so are the recruits of player g. A player's name
// stands for their present body too, and the HQs are hq-west and hq-east.
//
// "Playing" below means connected, admitted, enrolled and alive.
type Verb string

// Verbs about groups.
const (
	// MakeGroup calls the mission's wrapper on the server for Side, with Name as
	// the source tag. It then sets the flag to Mode and adds Count units.
	MakeGroup Verb = "group"
	// Flag sets wfbe_persistent on group Name to Mode.
	Flag Verb = "flag"
	// Fill makes groups of kind Mode, bypassing the wrapper, until Side has Count.
	Fill Verb = "fill"
)

// Verbs about units and vehicles.
const (
	// MakeVehicle creates an empty vehicle of class Mode for Side, on the server.
	MakeVehicle Verb = "vehicle"
	// Abandon hands living vehicle Name to the empty-vehicle collector.
	Abandon Verb = "abandon"
	// Protect sets (Mode on) or clears wfbe_trashable on entity Name; never a
	// player, whose later bodies would inherit it.
	Protect Verb = "protect"
	// Kill has entity Name killed by Mode. A vehicle's crew dies with it. A
	// player must be playing, and respawns after [RespawnDelay].
	Kill Verb = "kill"
	// Remove deletes entity Name as some other script might; never a player or an HQ.
	Remove Verb = "remove"
	// Board puts living AI unit Name, on foot, into living vehicle Target, which may be an HQ.
	Board Verb = "board"
	// Eject takes unit Name, dead or alive, out of its vehicle.
	Eject Verb = "eject"
	// Lift starts airlifting vehicle Name.
	Lift Verb = "lift"
	// Drop ends the airlift.
	Drop Verb = "drop"
	// Approach puts playing player Name next to entity Target.
	Approach Verb = "approach"
	// Withdraw moves the player away from everything again.
	Withdraw Verb = "withdraw"
)

// Verbs about players.
const (
	// Join connects player Name, who after Delay is seated in slot Count of Side
	// and starts to load. The player must be away and the slot untaken. A client
	// that the mission dismisses or kicks leaves at once, and its body stays.
	Join Verb = "join"
	// Leave disconnects the player. Mode is the fate of their body, and the
	// server's disconnect event comes after Delay.
	Leave Verb = "leave"
	// Spend takes Count from a playing player's wallet, or all of it if Count is
	// 0 or more than they have.
	Spend Verb = "spend"
	// Score adds Count to a playing player's score, which outlasts a reconnect.
	Score Verb = "score"
	// Recruit adds Count AI units, local to the client, to the team that a
	// playing player leads.
	Recruit Verb = "recruit"
	// Muster has a playing player's client call the wrapper, and leave the new
	// group empty. Only that client can delete it, for as long as they stay.
	Muster Verb = "muster"
	// Build has a playing player's client make an object and ask the server to track it.
	Build Verb = "build"
	// Command makes a playing player their side's commander, if there is none.
	Command Verb = "command"
	// Regroup moves a playing player's body into Target, a group of the same side.
	Regroup Verb = "regroup"
	// Behave sets what a playing player does from now on. They move one last
	// time first. A new connection starts out active.
	Behave Verb = "behave"
	// Repeat makes Mode happen once more for a playing player.
	Repeat Verb = "repeat"
	// Lose drops the player's messages of kind Mode for the next Delay. The
	// player need not be connected yet.
	Lose Verb = "lose"
	// Forge has seated player Name send the false signal Mode. The victim of a
	// false AFK report is Target, who must be another player and playing.
	Forge Verb = "forge"
)

// Verbs about the server's surroundings.
const (
	// Database puts the AntiStack database into state Mode. It starts healthy.
	Database Verb = "database"
	// Skill makes the database rate side Mode at 100 and the other at Count.
	// When they are even, as at the start, both are rated 0.
	Skill Verb = "skill"
	// Pause suspends, for Delay, the first scheduled thread of role Name that
	// from now on reaches point Mode for the Count-th time, counting all threads
	// of that role. It takes hold once.
	Pause Verb = "pause"
)

// A Mode is the choice that an action makes among those its verb offers.
type Mode string

// The modes, by verb.
const (
	FlagUnset Mode = "unset" // MakeGroup
	FlagTrue  Mode = "true"  // MakeGroup, Flag
	FlagFalse Mode = "false"

	FillManned     Mode = "manned" // one living unit each
	FillEmpty      Mode = "empty"
	FillPersistent Mode = "persistent" // empty and flagged
	FillCorpses    Mode = "corpses"    // one dead unit each, unknown to the kill hook

	ClassCar       Mode = "car"
	ClassAmbulance Mode = "ambulance"
	ClassRepair    Mode = "repair"
	ClassSupply    Mode = "supply"

	ProtectOn  Mode = "on"
	ProtectOff Mode = "off"

	ByEnemy    Mode = "enemy" // a living AI soldier of the other side
	ByNobody   Mode = "nobody"
	ByCivilian Mode = "civilian"

	BodyStays Mode = "stays" // as an AI unit
	BodyDead  Mode = "dead"  // and no killed handler fires
	BodyGone  Mode = "gone"

	Active Mode = "active" // moves and presses keys every ActivityPeriod
	Riding Mode = "riding" // moves, but presses no key
	Idle   Mode = "idle"

	RepeatConnect  Mode = "connect"  // the server's connect event
	RepeatRequest  Mode = "request"  // the client's last join request or launch signal
	RepeatRegister Mode = "register" // the client's entry for the supply list

	LoseRequests Mode = "requests" // join requests and launch signals
	LoseAnswers  Mode = "answers"  // join answers and launch acknowledgements

	ForgeLaunchNull Mode = "launch-null" // a launch signal with a null object
	ForgeLaunchAI   Mode = "launch-ai"   // with an object that is no player
	ForgeLaunchSelf Mode = "launch-self" // with the sender's own body, at any time
	ForgeAFK        Mode = "afk"

	DatabaseHealthy   Mode = "healthy"
	DatabaseLagging   Mode = "lagging"   // it works, and a polled result takes DatabaseLag to get ready
	DatabaseMissing   Mode = "missing"   // every reply is empty
	DatabaseSlow      Mode = "slow"      // writes succeed, but a polled result is never ready
	DatabaseFailing   Mode = "failing"   // every write and poll gets a negative code
	DatabaseMalformed Mode = "malformed" // every reply is something other than an array

	SkillEven Mode = "even"
	SkillWest Mode = "west"
	SkillEast Mode = "east"
)

// The points at which a thread can be paused: the modes of [Pause]. Naming the
// command that comes next, not a count of instructions, lets one scenario mean
// the same on the model and on any revision of the mission.
const (
	BeforeStart          Mode = "start"
	BeforeCreateGroup    Mode = "createGroup"
	BeforeDeleteGroup    Mode = "deleteGroup"
	BeforeDeleteVehicle  Mode = "deleteVehicle"
	BeforeSpawn          Mode = "spawn"
	BeforeSetVariable    Mode = "setVariable"    // or an assignment to a global
	BeforePublicVariable Mode = "publicVariable" // any of the three commands
	BeforeCallExtension  Mode = "callExtension"
	BeforeAny            Mode = "any" // any read or write of shared state
)

// A Side is one of the engine's sides. The zero Side is none.
type Side string

// The sides.
const (
	NoSide     Side = ""
	West       Side = "west"
	East       Side = "east"
	Resistance Side = "resistance"
	Civilian   Side = "civilian"
)

// A UID identifies a player across connections.
type UID string

// UIDOf returns the UID of a scenario's player: 17 digits, as on Steam.
func UIDOf(player string) UID {
	h := fnv.New32a()
	_, _ = h.Write([]byte(player)) // a hash never fails to write
	return UID(fmt.Sprintf("7656119%010d", h.Sum32()))
}
