package play

import (
	"path"
	"strings"

	"github.com/wasp-warfare/waspcheck/internal/engine"
	"github.com/wasp-warfare/waspcheck/spec"
)

// Variables of groups and objects.
const (
	varPersistent engine.Name = "wfbe_persistent"
	varSourceTag  engine.Name = "wfbe_group_src"
	varUID        engine.Name = "wfbe_uid"
	varLeader     engine.Name = "wfbe_teamleader"
	varFunds      engine.Name = "wfbe_funds"
	varCommander  engine.Name = "wfbe_commander"
	varHQ         engine.Name = "wfbe_hq"
	varTrashable  engine.Name = "wfbe_trashable"
	varAirlifted  engine.Name = "wfbe_airlifted"
	varAFK        engine.Name = "wasp_afk"
)

// Globals, and the prefixes and suffixes of those that are named after a UID.
const (
	globalWrapper    engine.Name = "wfbe_co_fnc_creategroup"
	globalPlayerList engine.Name = "wfbe_se_playerlist"
	globalCanJoin    engine.Name = "wfbe_p_canjoin"
	globalAudit      engine.Name = "performanceauditenabled"
	globalClientDone engine.Name = "clientinitcomplete"

	prefixRecord     = "wfbe_jip_user"
	suffixJoinedSide = "_team_joined"
	prefixLaunchSide = "wfbe_player_"
	suffixLaunchSide = "_connected_at_launch"
	prefixDelegation = "wfbe_ai_delegation_"
	prefixObjects    = "wfbe_client_"
	suffixObjects    = "_objects"
)

// Public variables.
const (
	messagePrefix                  = "wfbe_pvf_" // of the mission's remote calls
	messageJoinRequest engine.Name = messagePrefix + "requestjoin"
	messageSpecial     engine.Name = messagePrefix + "handlespecial" // carries the join answer
	messageAFKKick     engine.Name = messagePrefix + "requestafkkick"
	messageAFKName     engine.Name = "afkthresholdexceededname"
	messageLaunch      engine.Name = "wfbe_client_has_connected_at_launch"
	messageLaunchAck   engine.Name = "wfbe_p_has_connected_at_launch_ack"
	messageRegister    engine.Name = "wfbe_c_player_object"
)

// Watches reports whether the rules depend on a variable, given its name or the
// format string that makes it. A private one is the lifecycle scripts' own
// bookkeeping, which a patch is free to rename.
func Watches(name string) (watched, private bool) {
	lower := engine.NameOf(name)
	switch lower {
	case "wfbe_trashed", "wfbe_orphaned_at", "gc_collector", "emptyqueu":
		return true, true
	case varPersistent, varUID, varLeader, varFunds, varCommander, varHQ, varTrashable, "wfbe_teams",
		globalPlayerList, globalCanJoin, globalWrapper, "trashobject":
		return true, false
	default:
		return strings.HasPrefix(string(lower), prefixRecord) || strings.HasSuffix(string(lower), suffixLaunchSide), false
	}
}

var sideLogics = map[spec.Side]engine.Name{spec.West: "wfbe_l_blu", spec.East: "wfbe_l_opf"}

var playerSides = []spec.Side{spec.West, spec.East}

var engineSides = map[spec.Side]engine.Side{
	spec.West: engine.West, spec.East: engine.East, spec.Resistance: engine.Resistance, spec.Civilian: engine.Civilian,
}

func sideOf(s engine.Side) spec.Side {
	switch s {
	case engine.West:
		return spec.West
	case engine.East:
		return spec.East
	case engine.Resistance:
		return spec.Resistance
	case engine.Civilian:
		return spec.Civilian
	default:
		return spec.NoSide
	}
}

// functionRoles gives the role of a thread that runs the code in a server global.
var functionRoles = map[engine.Name]spec.Role{
	"trashobject":                      spec.RoleTrash,
	"wfbe_se_fnc_handleemptyvehicle":   spec.RoleVehicleWorker,
	"wfbe_se_fnc_onplayerconnected":    spec.RoleConnect,
	"wfbe_se_fnc_onplayerdisconnected": spec.RoleCleanup,
	"srvfncrequestjoin":                spec.RoleJoinRequest,
	"srvfncrequestonunitkilled":        spec.RoleKillHook,
}

// scriptRoles gives the role of a thread that runs a whole file.
var scriptRoles = map[string]spec.Role{
	"server_collector_garbage": spec.RoleCollector,
	"server_groupsgc":          spec.RoleGroupSweep,
	"emptyvehiclescollector":   spec.RoleVehicleCollector,
	"flushloop":                spec.RoleFlush,
	"mainloop":                 spec.RoleScores,
	"updatescoreinternal":      spec.RoleScores,
	"init_client":              spec.RoleClient,
	"updateclient":             spec.RoleAFKClock,
}

// scriptName returns a file's base name in lower case, without its extension.
func scriptName(file string) string {
	base := strings.ToLower(path.Base(file))
	return strings.TrimSuffix(base, path.Ext(base))
}

// A part is a piece of the lifecycle that the mission did not always have.
type part struct {
	what   string
	script string      // a mission has the part if it has a file of this name,
	global engine.Name // or if it defines this global
	rules  []spec.RuleID
}

const (
	groupSweepScript  = "server_groupsgc"
	clientSweepScript = "client_groupsgc"
)

var parts = []part{
	{"group wrapper", "common_creategroup", globalWrapper, []spec.RuleID{spec.GroupCap, spec.EmergencyGC, spec.GroupTagged}},
	{"group sweep", groupSweepScript, "", []spec.RuleID{spec.EmptyGroupReaped}},
	{"supply list", "playerobjectslist", globalPlayerList, []spec.RuleID{spec.PlayerListCurrent}},
	{"launch handler", "clienthasconnectedatlaunch", "", []spec.RuleID{spec.LaunchAckTargeted, spec.LaunchAckBoolean, spec.LaunchSignalValidated}},
	{"AntiStack database", "calldatabasestore", "wfbe_se_fnc_calldatabasestore", []spec.RuleID{spec.AntiStackSkillGate, spec.AntiStackPersisted, spec.AntiStackFailureReported}},
	{"player list flush", "flushloop", "", []spec.RuleID{spec.AntiStackSideConsistent}},
	{"AFK clock", "", "wfbe_c_afk_time", []spec.RuleID{spec.AFKKickTiming, spec.AFKSinglePath, spec.AFKNameVerified}},
}

// homes says where to look when a rule is broken by something that never ran at all.
var homes = map[string][]spec.RuleID{
	"common_creategroup":          {spec.GroupCap, spec.EmergencyGC, spec.GroupTagged},
	groupSweepScript:              {spec.EmptyGroupReaped},
	"server_collector_garbage":    {spec.DeadEventuallyReaped},
	"emptyvehiclescollector":      {spec.EmptyVehicleTimeout},
	"server_onplayerconnected":    {spec.PlayerEnrolled, spec.FundsPreserved},
	"server_onplayerdisconnected": {spec.DisconnectReleasesTeam, spec.SquadCleanup, spec.CommanderClearedOnce, spec.AntiStackPersisted},
	"playerobjectslist":           {spec.PlayerListCurrent},
	"flushloop":                   {spec.AntiStackSideConsistent},
	"requestjoin":                 {spec.NoTeamswap},
	"clienthasconnectedatlaunch":  {spec.LaunchAckTargeted, spec.LaunchSignalValidated},
	"hasconnectedatlaunchack":     {spec.LaunchAckBoolean},
	"updateclient":                {spec.AFKKickTiming},
}

// vehicleClasses gives a real class of each kind, since the timeouts go by class name.
var vehicleClasses = map[spec.Mode]string{
	spec.ClassCar:       "HMMWV",
	spec.ClassAmbulance: "HMMWV_Ambulance",
	spec.ClassRepair:    "MtvrRepair",
	spec.ClassSupply:    "WarfareSupplyTruck_USMC",
}

var soldierClasses = map[spec.Side]string{
	spec.West: "USMC_Soldier", spec.East: "RU_Soldier", spec.Resistance: "GUE_Soldier_1", spec.Civilian: "Citizen1",
}

// forwardKey is the key that an active player presses: W.
const forwardKey = 17
