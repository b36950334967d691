// Precedence. Every binary level groups to the left.
diag_log [1 + 2 * 3, (1 + 2) * 3, 7 - 2 - 1, 2 ^ 3 ^ 2, -2 ^ 2, 2 * 3 max 7, 1 + 2 min 2]; //= [7,9,4,64,4,7,2]
diag_log [[1, 2, 3] select 1 + 1, count [1] + 1, true || false && false, 1 < 2 && 2 < 3]; //= [3,2,true,true]
diag_log [0x1F, $ff, .5, 1e3, 1.5E-1, 1.]; //= [31,255,0.5,1000,0.15,1]

// Numbers have 32 bits and print with six digits.
diag_log (16777216 + 1 == 16777216); //= true
diag_log [999999, 1000000, 1234567, 1e10, 1 / 3, 0.0001, 1 / 32768]; //= [999999,1e+006,1.23457e+006,1e+010,0.333333,0.0001,3.05176e-005]
diag_log [1e38 * 10, -1e38 * 10, sqrt -1, finite 1e39, finite 1]; //= [1.#INF,-1.#INF,-1.#IND,false,true]
_sum = 0;
for "_i" from 1 to 10 do {_sum = _sum + 0.1};
diag_log [_sum, _sum == 1]; //= [1,false]

diag_log [7 mod 3, -7 mod 3, 7.5 % 2, 7 % -2, 3e9 mod 7]; //= [1,-1,1.5,1,4]
diag_log [round 2.5, round -2.5, floor -0.5, ceil 0.2, abs -3, + 2]; //= [3,-2,-1,1,3,2]
diag_log [sin 30, cos 90, tan 45, asin 1, acos 0, atan 1, 1 atan2 -1]; //= [0.5,-4.37114e-008,1,90,90,45,135]
diag_log [deg pi, rad 180, exp 0, ln 1, log 1000, random 8]; //= [180,3.14159,1,0,3,2]
diag_log [1 <= 1, 1 >= 2, 2 > 1, 1 != 1, not true]; //= [true,false,true,false,false]

diag_log (5 + 1 / 0); //! Zero divisor //= 5
diag_log (1 mod 0); //! Zero divisor //= 0
diag_log (1 + true); //! +: Type Bool, expected Number,String,Array
diag_log (1 + "a"); //! Generic error in expression
diag_log (1 == "1"); //! Generic error in expression
diag_log (true == true); //! ==: Type Bool, expected Number,String,Side,Object,Group,Config entry,Display (dialog),Control,Text,Location,Task,Team member

// A number may be assigned to; a command without operands may not.
222 = 1 + 1;
time = 3; //! Reserved variable in expression
step = 2;
diag_log step; //= 2
