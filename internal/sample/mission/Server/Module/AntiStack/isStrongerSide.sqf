// side: returns whether it is rated above its enemy. Without ratings nobody is turned away.
private ["_own", "_enemy"];

_own = _this call WFBE_SE_FNC_CallDatabaseRequestSideTotalSkill;
if (_own < 0) exitWith {false};

_enemy = ((WFBE_C_SIDES - [_this]) select 0) call WFBE_SE_FNC_CallDatabaseRequestSideTotalSkill;
_enemy >= 0 && _own > _enemy
