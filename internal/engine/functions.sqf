BIS_fnc_init = true;

BIS_fnc_selectRandom = {_this select floor random count _this};

BIS_fnc_distance2D = {
	private ["_ends"];
	_ends = [];
	{
		private "_at";
		_at = if (typeName _x == "OBJECT") then {getPos _x} else {_x};
		_ends set [count _ends, [_at select 0, _at select 1, 0]];
	} forEach [_this select 0, _this select 1];
	(_ends select 0) distance (_ends select 1)
};

BIS_fnc_dirTo = {
	private ["_from", "_to"];
	_from = _this select 0;
	_to = _this select 1;
	if (typeName _from == "OBJECT") then {_from = getPos _from};
	if (typeName _to == "OBJECT") then {_to = getPos _to};
	((_to select 0) - (_from select 0)) atan2 ((_to select 1) - (_from select 1))
};

BIS_fnc_relPos = {
	private "_from";
	_from = _this select 0;
	if (typeName _from == "OBJECT") then {_from = getPos _from};
	[(_from select 0) + (_this select 1) * sin (_this select 2), (_from select 1) + (_this select 1) * cos (_this select 2), 0]
};

BIS_fnc_arrayCompare = {str (_this select 0) == str (_this select 1)};
BIS_fnc_areEqual = BIS_fnc_arrayCompare;

BIS_fnc_arrayPush = {(_this select 0) set [count (_this select 0), _this select 1]; _this select 0};

BIS_fnc_listPlayers = {
	private "_players";
	_players = [];
	{if (isPlayer _x) then {_players set [count _players, _x]}} forEach playableUnits;
	_players
};

BIS_fnc_returnConfigEntry = {
	private "_entry";
	_entry = (_this select 0) >> (_this select 1);
	switch (true) do {
		case (isNumber _entry): {getNumber _entry};
		case (isText _entry): {getText _entry};
		case (isArray _entry): {getArray _entry};
		default {nil};
	}
};

BIS_fnc_cutDecimals = {round ((_this select 0) * 10 ^ (_this select 1)) / 10 ^ (_this select 1)};
BIS_fnc_timeToString = {str (_this select 0)};

BIS_fnc_commsMenuCreate = {};
BIS_fnc_createMenu = {};
BIS_fnc_halo = {};
BIS_fnc_hints = {};
BIS_fnc_playVideo = {};
BIS_fnc_taskPatrol = {};
BIS_fnc_dynamicText = {};
BIS_fnc_infoText = {};
BIS_fnc_setPitchBank = {};
