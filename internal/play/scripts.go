package play

import (
	"fmt"

	"github.com/wasp-warfare/waspcheck/internal/engine"
	"github.com/wasp-warfare/waspcheck/internal/mission"
	"github.com/wasp-warfare/waspcheck/internal/sqf"
)

// harnessFile is the file name of the scripts below, which is no file of the mission.
const harnessFile = "(scenario)"

// globalCalling is written just before the wrapper is called, which dates the call.
const globalCalling engine.Name = "waspcheck_calling"

// scripts stand in for the parked parts of the mission. They do what those
// would, through the mission's own functions.
type scripts struct {
	makeGroup, makeUnit, makeVehicle, abandon, spend, track, command, requestKick *sqf.Code
}

func compileScripts(m *mission.Mission) (*scripts, error) {
	s := new(scripts)
	for code, text := range map[**sqf.Code]string{
		&s.makeGroup: string(globalCalling) + ` = true;
			if (isNil "WFBE_CO_FNC_CreateGroup") then {createGroup (_this select 0)} else {_this call WFBE_CO_FNC_CreateGroup}`,
		&s.makeUnit:    `(_this + [false]) call WFBE_CO_FNC_CreateUnit`,
		&s.makeVehicle: `(_this + [0, false, true, false]) call WFBE_CO_FNC_CreateVehicle`,
		&s.abandon:     `WF_Logic setVariable ["emptyVehicles", (WF_Logic getVariable "emptyVehicles") + [_this], true]`,
		&s.spend:       `_this call WFBE_CO_FNC_ChangeTeamFunds`,
		&s.track:       `["RequestSpecial", ["track-playerobject", getPlayerUID player, _this]] call WFBE_CO_FNC_SendToServer`,
		&s.command: `if (!isNil "WFBE_CO_FNC_CommanderLeaseRequestGrant" && {(missionNamespace getVariable ["WFBE_C_CMD_LEASE", 0]) > 0}) then {
				[_this select 0, _this select 1, "vote"] call WFBE_CO_FNC_CommanderLeaseRequestGrant
			} else {
				(_this select 2) setVariable ["wfbe_commander", _this select 1, true]
			}`,
		&s.requestKick: `AFKthresholdExceededName = name _this;
			publicVariableServer "AFKthresholdExceededName";
			WFBE_PVF_RequestAFKKick = ["SRVFNCRequestAFKKick", [_this]];
			publicVariableServer "WFBE_PVF_RequestAFKKick"`,
	} {
		var err error
		if *code, err = m.Compile(harnessFile, text); err != nil {
			return nil, fmt.Errorf("compiling the scenario's scripts: %w", err)
		}
	}
	return s, nil
}
