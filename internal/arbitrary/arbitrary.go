// Package arbitrary turns any bytes into a valid scenario, for fuzzing.
//
// The generator of package explore tells stories that aim at known edges. This
// one has no plan: a small cast does anything at any time, with as many pauses
// as the bytes ask for. A small change of the bytes is a small change of the scenario.
package arbitrary

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/wasp-warfare/waspcheck/spec"
)

const (
	actionBytes = 4 // one for the gap before it, one for the form, two for the arguments
	maxActions  = 64
)

// Each word of a form is a choice between the parts that bars divide.
const (
	player  = "alice|alice|bob|carol"
	group   = "squad|spare"
	vehicle = "car|van"
	unit    = "squad.1|squad.2|spare.1|alice.1|bob.1"
	entity  = unit + "|" + vehicle + "|alice|bob|hq-west"
	side    = "west|west|east"
	join    = "join " + player + " " + side + " slot=1|1|2 seated=0|0|0|0.3|6"
	leave   = "leave " + player + " body=stays|stays|dead|gone noticed=0|0|0|0.4|3|20"
	length  = " for=0.3|1|7|70"
)

var forms = []string{
	join, join, join, join, join, leave, leave, leave,
	"group " + group + " west|west|east|resistance units=0|1|2 persistent=unset|unset|true|false",
	"group " + group + " west units=1|2",
	"flag " + group + " true|false",
	"fill " + side + " 139|140|143|144 with=manned|empty|persistent|corpses",
	"vehicle " + vehicle + " " + side + " class=car|car|ambulance|repair|supply",
	"abandon " + vehicle,
	"protect " + entity + " on|off",
	"kill " + entity + " by=enemy|enemy|nobody|civilian",
	"kill " + player + " by=enemy|nobody",
	"remove " + entity,
	"board " + unit + " " + vehicle + "|hq-west",
	"eject " + unit,
	"lift|drop " + vehicle,
	"approach " + player + " " + entity,
	"withdraw|build|muster|command|command " + player,
	"spend " + player + " amount=0|700",
	"score " + player + " 3|40",
	"recruit " + player + " units=1|2",
	"regroup " + player + " " + group,
	"behave " + player + " active|riding|idle|idle",
	"repeat " + player + " connect|request|register",
	"lose " + player + " requests|answers for=1|20|50|400",
	"forge " + player + " launch-null|launch-ai|launch-self|afk victim=alice|bob",
	"database healthy|lagging|missing|slow|failing|malformed",
	"skill even|west|east other=10|90",
	"pause create-group|group-sweep|trash before=start|createGroup|deleteGroup|deleteVehicle|setVariable|any nth=1|1|2" + length,
	"pause kill-hook|collector|vehicle-collector|vehicle-worker before=start|spawn|deleteVehicle|setVariable|any nth=1|1|2" + length,
	"pause connect|cleanup|cleanup before=start|deleteVehicle|setVariable|setVariable|publicVariable|callExtension|any nth=1|1|2|3|4|6" + length,
	"pause join-request|join-request|register|flush before=start|setVariable|publicVariable|callExtension|any nth=1|1|2|5" + length,
}

// lobbies are few because each costs a real mission a boot.
var lobbies = [][]spec.Param{
	nil,
	{{Name: spec.ParamPreserveSquads, Value: 1}, {Name: spec.ParamDelegation, Value: 1}, {Name: spec.ParamEmptyTimeout, Value: 60}},
	{{Name: spec.ParamTeamswapGuard, Value: 0}, {Name: spec.ParamAFKMinutes, Value: 1}},
	{{Name: spec.ParamAntiStack, Value: 0}, {Name: spec.ParamPreserveSquads, Value: 1}, {Name: spec.ParamWreckTimeout, Value: 60}},
}

var (
	gapsMilli    = []int{0, 0, 0, 10, 100, 200, 490, 700, 1000, 1000, 2000, 2500, 5000, 5000, 13000, 61000}
	tailsSeconds = []int{30, 30, 160, 160, 340, 340, 720, 2000}
)

// Scenario returns the scenario that data stands for. It ignores what is beyond 64 actions.
func Scenario(data []byte) spec.Scenario {
	var text strings.Builder
	fmt.Fprintf(&text, "scenario %d\n", spec.ScenarioVersion)
	head, now := 0, 0
	if len(data) > 0 {
		head, data = int(data[0]), data[1:min(len(data), 1+maxActions*actionBytes)]
	}
	for ; len(data) >= actionBytes; data = data[actionBytes:] {
		now += gapsMilli[int(data[0])%len(gapsMilli)]
		fmt.Fprintf(&text, "at %d.%03d", now/1000, now%1000)
		if data[0] >= 240 {
			text.WriteString(" when-paused")
		}
		writeAction(&text, forms[int(data[1])%len(forms)], int(data[2])+int(data[3])<<8)
	}
	fmt.Fprintf(&text, "end %d\n", now/1000+tailsSeconds[head/len(lobbies)%len(tailsSeconds)])
	s, err := spec.ParseScenario([]byte(text.String()))
	if err != nil {
		panic("arbitrary: a form has drifted from the grammar: " + err.Error())
	}
	s.Params = append(s.Params, lobbies[head%len(lobbies)]...)
	return s
}

// writeAction reads choices as a number with one digit for each word of the form.
func writeAction(text *strings.Builder, form string, choices int) {
	for word := range strings.FieldsSeq(form) {
		key := word[:strings.Index(word, "=")+1]
		parts := strings.Split(word[len(key):], "|")
		text.WriteString(" " + key + parts[choices%len(parts)])
		choices /= len(parts)
	}
	text.WriteString("\n")
}

// Bytes returns input number index of the series that seed names, for use without a fuzzer.
func Bytes(seed uint64, index int) []byte {
	rng := rand.New(rand.NewPCG(seed, uint64(index)))
	data := make([]byte, 1+actionBytes*(4+rng.IntN(maxActions-3)))
	for i := range data {
		data[i] = byte(rng.Uint32())
	}
	return data
}
