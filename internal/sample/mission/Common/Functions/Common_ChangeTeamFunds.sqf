// [team, amount]: adds to a team's wallet. The amount may be negative.
private ["_team"];

_team = _this select 0;
isNil {_team setVariable ["wfbe_funds", (_team getVariable "wfbe_funds") + (_this select 1), true]};
