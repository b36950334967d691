// [side, tag]: returns a new group, or grpNull if the side already has the engine's 144.
// The tag names the caller, so that a leak can be traced to its script.
private ["_side", "_tag", "_countGroups", "_reaped", "_group"];

_side = _this select 0;
_tag = _this select 1;
_countGroups = {{side _x == _side} count allGroups};

// The emergency pass. It counts the groups that went, not those that it tried.
if ((call _countGroups) >= 140) then {
	_reaped = {side _x == _side && {_x call WFBE_CO_FNC_ReapGroup}} count allGroups;
	diag_log format ["[AICOM WARNING] Common_CreateGroup.sqf: emergency GC for %1 at %2 groups (source: %3) - reaped %4 empty groups.", _side, call _countGroups, _tag, _reaped];
};

_group = createGroup _side;
if (isNull _group) then {
	// The engine refuses without a word.
	diag_log format ["[AICOM WARNING] Common_CreateGroup.sqf: createGroup returned grpNull for %1 (source: %2) - %3 groups on side.", _side, _tag, call _countGroups];
} else {
	_group setVariable ["wfbe_group_src", _tag, true];
	if (!isServer) then {_group setVariable ["wfbe_made_on_client", true, true]};
};
_group
