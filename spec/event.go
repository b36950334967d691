package spec

import "time"

// A Trace is everything that one run showed.
type Trace struct {
	Settings Settings
	Shows    Aspect        // the kinds of fact that this source reports
	Events   []Event       // in order of time; the first ones describe the world as boot left it
	End      time.Duration // how long the run was watched
}

// An Aspect is a set of kinds of fact. A rule that needs one that a source does
// not show is not observable there.
type Aspect uint

// The aspects. Each covers the facts declared under its name.
const (
	AspectGroups Aspect = 1 << iota
	AspectEntities
	AspectThreads
	AspectPlayers
	AspectMessages
	AspectDatabase
	AspectAFK

	AllAspects = ^Aspect(0)
)

// An Event is a fact, with when and where it happened and who did it.
type Event struct {
	At    time.Duration
	By    Thread
	Place Place
	Fact  Fact
}

// A Fact is one of the fact types of this package, held by value.
type Fact interface{ fact() }

// Identities within one trace. Each counts from 1, and 0 means none.
type (
	GroupID  int32
	EntityID int32 // a unit, a vehicle or another object
	ConnID   int32 // one stay of a player on the server
	ThreadID int32
)

// A Thread is one run of a script. The zero Thread is the world outside the
// mission: the scenario and the engine.
type Thread struct {
	ID   ThreadID
	Role Role
	Conn ConnID // the connection it works for: whose event, message or client started it
}

// A Role is a thread's job. A thread with no job of its own takes the role of
// the one that started it, by spawn or by a message.
type Role string

// The roles.
const (
	RoleWorld            Role = ""
	RoleCreateGroup      Role = "create-group" // one call of the wrapper
	RoleGroupSweep       Role = "group-sweep"  // the 60 s sweep and the orphan reaper
	RoleKillHook         Role = "kill-hook"
	RoleCollector        Role = "collector" // the 5 s sweep of the dead
	RoleTrash            Role = "trash"
	RoleVehicleCollector Role = "vehicle-collector"
	RoleVehicleWorker    Role = "vehicle-worker"
	RoleConnect          Role = "connect"
	RoleCleanup          Role = "cleanup"
	RoleJoinRequest      Role = "join-request"
	RoleLaunchSignal     Role = "launch-signal"
	RoleRegister         Role = "register" // enters a player in the supply list
	RoleFlush            Role = "flush"    // sends the player list to the database
	RoleScores           Role = "scores"   // samples and stores scores
	RoleClient           Role = "client"   // a client's start-up, join gate included
	RoleAFKClock         Role = "afk-clock"
	RoleOther            Role = "other"
)
