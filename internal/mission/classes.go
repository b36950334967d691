package mission

import "strings"

// classFamilies guesses what kind of thing a class is from parts of its name, for
// the vehicles that the mission creates itself. The first match wins.
var classFamilies = []struct {
	parent string
	parts  []string
}{
	{"Logic", []string{"logic"}},
	{"Building", []string{"land_", "warfareb", "_unfolded", "fort_", "hangar", "barracks", "factory", "flagcarrier", "depot", "camp"}},
	{"CAManBase", []string{"soldier", "_pilot", "_crew"}},
	{"ReammoBox", []string{"ammobox", "ammunitionbox", "weaponsbox", "vehiclebox"}},
	{"Wheeled_APC", []string{"lav25", "btr", "brdm", "m1126", "m1128", "m1129", "m1130", "m1133", "m1135", "pandur", "vodnik"}},
	{"Car", []string{"hmmwv", "uaz", "ural", "kamaz", "mtvr", "v3s", "truck", "pickup", "offroad", "landrover", "suv", "t810", "jackal", "dingo", "atv", "grad", "lada", "skoda", "volha", "datsun", "hilux", "ikarus"}},
	{"Tank", []string{"m1a1", "m1a2", "m2a2", "m2a3", "m6_", "m113", "aav", "mlrs", "bmp", "bvp", "fv510", "t34", "t55", "t72", "t90", "2s6", "zsu"}},
	{"Helicopter", []string{"ah1", "ah6", "mh6", "uh1", "uh60", "ch_47", "mi17", "mi24", "ka52", "ka60", "ka137", "merlin", "aw159", "apache"}},
	{"Plane", []string{"a10", "av8b", "f35", "c130", "mv22", "mq9", "su25", "su34", "su39", "l39", "l159", "an2", "pchela"}},
	{"Ship", []string{"rhib", "zodiac", "pbx", "boat"}},
	{"Motorcycle", []string{"m1030", "tt650", "old_moto", "bike", "mmt_"}},
	{"StaticWeapon", []string{"static", "tripod", "mgnest", "dshk", "kord", "ags_", "spg9", "zu23", "d30", "m119", "m252", "2b14", "metis", "igla_aa", "stinger_pod", "searchlight"}},
}

// classify takes a class in lower case.
func classify(class string) (parent string) {
	for _, family := range classFamilies {
		for _, part := range family.parts {
			if strings.Contains(class, part) {
				return family.parent
			}
		}
	}
	return "Thing"
}
