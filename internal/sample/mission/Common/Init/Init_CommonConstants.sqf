// The lobby's choices, and the figures that the lobby does not offer. Times are in seconds.
private ["_lobby"];

_lobby = missionConfigFile >> "Params";
for "_i" from 0 to count _lobby - 1 do {
	missionNamespace setVariable [configName (_lobby select _i), paramsArray select _i];
};

if (isNil "WFBE_C_UNITS_BODIES_TIMEOUT") then {WFBE_C_UNITS_BODIES_TIMEOUT = 60};
if (isNil "WFBE_C_DISCONNECT_ZOMBIE_TIMEOUT") then {WFBE_C_DISCONNECT_ZOMBIE_TIMEOUT = 600}; // an orphaned squad's wait
if (isNil "WFBE_C_ECONOMY_FUNDS_START_WEST") then {WFBE_C_ECONOMY_FUNDS_START_WEST = 30000};
if (isNil "WFBE_C_ECONOMY_FUNDS_START_EAST") then {WFBE_C_ECONOMY_FUNDS_START_EAST = 30000};

WFBE_C_SIDES = [west, east];
WFBE_C_LAUNCH_WINDOW = 7; // whoever has loaded by then was there at launch
WFBE_C_SERVICE_VEHICLES = ["HMMWV_Ambulance", "GAZ_Vodnik_MedEvac", "MtvrRepair", "KamazRepair"];
WFBE_C_SUPPLY_TRUCKS = ["WarfareSupplyTruck_USMC", "WarfareSupplyTruck_RU"];
