// ["track-playerobject", uid, object]: notes an object that goes when its builder leaves.
private ["_session", "_objects"];

_session = (_this select 1) call WFBE_SE_FNC_LatestSession;
if (_this select 0 != "track-playerobject" || count _session == 0) exitWith {};

_objects = (_session select SESSION_OBJECTS) + [_this select 2];
_session set [SESSION_OBJECTS, _objects];
missionNamespace setVariable [format ["WFBE_CLIENT_%1_OBJECTS", _this select 1], _objects];
