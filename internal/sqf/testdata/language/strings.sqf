diag_log ["a""b", 'it''s', "c:\n", "// kept"]; //= ["a"b","it's","c:\n","// kept"]
diag_log ["a" + "b", "Ab" == "aB", "Ab" != "aB", "Ab" in ["aB"], ["aB", "Ab"] find "Ab"]; //= ["ab",true,false,false,1]
diag_log [toUpper "aZ1", toLower "Az1", toArray "Aé", toString [72, 233, 0, 65]]; //= ["AZ1","az1",[65,233],"Hé"]
diag_log [parseNumber "12.5m", parseNumber " -3e2", parseNumber "x", parseNumber "", parseNumber "-"]; //= [12.5,-300,0,0,0]

diag_log format ["%2 %1 %1", "a", ["b", 1]]; //= "["b",1] a a"
diag_log format ["%3|%0|100%", 1]; //= "||100"
diag_log format ["%10", 1, 2, 3, 4, 5, 6, 7, 8, 9, "ten"]; //= "ten"
diag_log format ["%1 %2", nil, format ["<%1>", format ["%1", 2]]]; //= "any <2>"
diag_log format [1]; //! Type Number, expected String
_long = "0123456789";
for "_i" from 1 to 10 do {_long = _long + _long};
diag_log count toArray format ["%1", _long]; //= 8191

diag_log [str "a", str 1, str {a + 1}, str ({ {b} })]; //= [""a"","1","{a + 1}","{ {b} }"]
diag_log [west, east, resistance, civilian, sideLogic, west == west, west == east]; //= [WEST,EAST,GUER,CIV,LOGIC,true,false]
diag_log [typeName 1, typeName "", typeName [], typeName {}, typeName true, typeName west]; //= ["SCALAR","STRING","ARRAY","CODE","BOOL","SIDE"]
diag_log [typeName objNull, typeName grpNull, typeName missionNamespace]; //= ["OBJECT","GROUP","NAMESPACE"]

// These take strings only in the later game.
diag_log count "abc"; //! count: Type String, expected Array,Config entry
diag_log ("abc" find "b"); //! find: Type String, expected Array
{} forEach "abc"; //! foreach: Type String, expected Array
