package rpt

import "strings"

// lifecycleScripts are the files whose whole job is the lifecycle, in lower case.
// Those that do much else besides, such as Init_Client.sqf, are not listed: a log
// cannot tell which part of them failed.
var lifecycleScripts = map[string]bool{
	"common_creategroup.sqf": true, "server_groupsgc.sqf": true,

	"common_trashobject.sqf": true, "server_collector_garbage.sqf": true,
	"common_onunitkilled.sqf": true, "requestonunitkilled.sqf": true,
	"emptyvehiclescollector.sqf": true, "server_handleemptyvehicle.sqf": true,

	"server_onplayerconnected.sqf": true, "server_onplayerdisconnected.sqf": true,
	"requestjoin.sqf": true, "playerobjectslist.sqf": true,
	"clienthasconnectedatlaunch.sqf": true, "hasconnectedatlaunchack.sqf": true,

	"requestafkkick.sqf": true,
}

// IsLifecycleScript reports whether a path within the mission, with slashes of
// either kind, names a lifecycle script. The AntiStack and AFK modules count whole.
func IsLifecycleScript(path string) bool {
	path = "/" + strings.ToLower(strings.ReplaceAll(path, `\`, "/"))
	return lifecycleScripts[path[strings.LastIndexByte(path, '/')+1:]] ||
		strings.Contains(path, "/module/antistack/") || strings.Contains(path, "/module/afkkick/")
}
