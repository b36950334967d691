_g = createGroup west;
[str _g, "B 1-1-A"] call is;
[side _g, west] call is;
_lead = _g createUnit ["Rifleman", [1, 2, 0], [], 0, "NONE"];
_other = _g createUnit ["Rifleman", [1, 2, 0], [], 0, "NONE"];
[units _g, [_lead, _other]] call is;
[str _other, "B 1-1-A:2"] call is;
[leader _other, _lead] call is;
_g selectLeader _other;
[leader _g, _other] call is;

// A group with members, even dead ones, cannot be deleted.
deleteGroup _g;
[isNull _g, false] call is;
{_x setDamage 1} forEach units _g;
deleteGroup _g;
[[isNull _g, count units _g, side _lead], [false, 2, civilian]] call is;
sleep 5;
[[count units _g, isNull group _lead, allDead], [0, true, [_lead, _other]]] call is;
deleteGroup _g;
[[isNull _g, str _g, allGroups], [true, "<NULL-group>", []]] call is;

// Units that join grpNull share one new group.
_g = createGroup east;
_pair = [_g createUnit ["Rifleman", [0, 0], [], 0, "NONE"], _g createUnit ["Rifleman", [0, 0], [], 0, "NONE"]];
_pair joinSilent grpNull;
[[units _g, units (_pair select 0), count allGroups], [[], _pair, 2]] call is;

// The cap counts empty groups, and is per side.
for "_i" from 3 to 144 do {_g = createGroup east};
[[isNull _g, isNull createGroup east, isNull createGroup west], [false, true, false]] call is;
[isNull (grpNull createUnit ["Rifleman", [0, 0], [], 0, "NONE"]), true] call is;
deleteGroup _g;
[isNull createGroup east, false] call is;

// allGroups leaves out logics.
_before = count allGroups;
createGroup sideLogic;
[count allGroups, _before] call is;
