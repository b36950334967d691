package spec

import "time"

// Figures that the rules name. Those that a server can change are in [Settings].
const (
	MaxGroups       = 144 // the engine's limit for one side
	EmergencyGroups = 140 // from here on the wrapper runs its emergency pass

	CorpseSweepPeriod = 5 * time.Second
	GroupSweepPeriod  = 60 * time.Second
	VehiclePollPeriod = 20 * time.Second
	CleanupDelay      = 500 * time.Millisecond // between a disconnect event and its cleanup
	JoinRetryPeriod   = 30 * time.Second
	JoinWaitLimit     = 5 * time.Minute
	AFKWarningWindow  = 10 * time.Minute // before the kick, a player is marked and warned
	AFKWarningPeriod  = 30 * time.Second
	AFKFinalWindow    = 2 * time.Minute // before the kick, a player is warned on every tick

	SupplyTruckTimeout = 24 * time.Hour
)

// How the world around the mission behaves, for the model and the simulated
// engine alike.
const (
	MessageDelay   = 20 * time.Millisecond // one way, between a client and the server
	RespawnDelay   = 2 * time.Second
	DatabaseLag    = 250 * time.Millisecond // until a lagging database has a result ready
	ActivityPeriod = 10 * time.Second       // how often a player who is not idle moves
)

// The mission's parameters that bear on the rules.
const (
	ParamWreckTimeout   = "WFBE_C_UNITS_CLEAN_TIMEOUT"       // seconds
	ParamEmptyTimeout   = "WFBE_C_UNITS_EMPTY_TIMEOUT"       // seconds
	ParamPreserveSquads = "WFBE_C_AI_TEAMS_JIP_PRESERVE"     // 0 or 1
	ParamDelegation     = "WFBE_C_AI_DELEGATION"             // 1 delegates AI to players
	ParamTeamswapGuard  = "WFBE_C_GAMEPLAY_TEAMSWAP_DISABLE" // 1 forbids changing sides
	ParamAntiStack      = "WFBE_C_ANTISTACK_ENABLED"         // 0 or 1
	ParamAFKMinutes     = "WFBE_C_AFK_TIME"
	ParamCommandLease   = "WFBE_C_CMD_LEASE" // 1 keeps a commander's seat for a while
)

// Settings are the timeouts and switches in force in one run, as read from the
// booted mission.
type Settings struct {
	BodyTimeout   time.Duration
	WreckTimeout  time.Duration
	EmptyTimeout  time.Duration
	OrphanTimeout time.Duration // 0: an orphaned squad is never removed
	AFKTimeout    time.Duration
	CommandLease  time.Duration // 0: command is vacated by the cleanup itself

	PreserveSquads bool
	TeamswapGuard  bool
	AntiStack      bool

	StartFunds map[Side]int
}

// VehicleTimeout returns how long an abandoned vehicle of the given class stays.
func (s Settings) VehicleTimeout(class Mode) time.Duration {
	switch class {
	case ClassAmbulance, ClassRepair:
		return 2 * s.EmptyTimeout
	case ClassSupply:
		return SupplyTruckTimeout
	default:
		return s.EmptyTimeout
	}
}
