// entity: returns whether it must never be trashed. A destroyed HQ can be repaired, and
// wfbe_trashable protects by being defined, whatever its value.

_this in [WFBE_L_BLU getVariable "wfbe_hq", WFBE_L_OPF getVariable "wfbe_hq"] || !isNil {_this getVariable "wfbe_trashable"}
