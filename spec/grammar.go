package spec

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A field names the member of Action that an argument sets.
type field int

const (
	nameField field = iota
	targetField
	sideField
	modeField
	countField
	delayField
)

// An argument is one word after a verb. Parsing, printing and validation all
// read the same table of them, so they cannot drift apart.
type argument struct {
	field    field
	key      string   // written key=value and optional; "" if positional and required
	choices  []string // the words allowed, if they are few
	min, max int      // for a count
	fallback string   // the value of an optional argument that is left out
}

func subject() argument { return argument{field: nameField} }
func object() argument  { return argument{field: targetField} }

func choice[T ~string](f field, values ...T) argument {
	a := argument{field: f}
	for _, v := range values {
		a.choices = append(a.choices, string(v))
	}
	return a
}

func modes(values ...Mode) argument { return choice(modeField, values...) }
func count(low, high int) argument  { return argument{field: countField, min: low, max: high} }
func delay() argument               { return argument{field: delayField} }

func (a argument) option(key, fallback string) argument {
	a.key, a.fallback = key, fallback
	return a
}

var (
	playerSide = choice(sideField, West, East)
	groupSide  = choice(sideField, West, East, Resistance)
)

var grammar = map[Verb][]argument{
	MakeGroup: {subject(), groupSide, count(0, 12).option("units", "0"), modes(FlagUnset, FlagTrue, FlagFalse).option("persistent", "unset")},
	Flag:      {subject(), modes(FlagTrue, FlagFalse)},
	Fill:      {groupSide, count(1, MaxGroups), modes(FillManned, FillEmpty, FillPersistent, FillCorpses).option("with", "manned")},

	MakeVehicle: {subject(), playerSide, modes(ClassCar, ClassAmbulance, ClassRepair, ClassSupply).option("class", "car")},
	Abandon:     {subject()},
	Protect:     {subject(), modes(ProtectOn, ProtectOff)},
	Kill:        {subject(), modes(ByEnemy, ByNobody, ByCivilian).option("by", "enemy")},
	Remove:      {subject()},
	Board:       {subject(), object()},
	Eject:       {subject()},
	Lift:        {subject()},
	Drop:        {subject()},
	Approach:    {subject(), object()},
	Withdraw:    {subject()},

	Join:    {subject(), playerSide, count(1, MaxSlots).option("slot", "1"), delay().option("seated", "0")},
	Leave:   {subject(), modes(BodyStays, BodyDead, BodyGone).option("body", "stays"), delay().option("noticed", "0")},
	Spend:   {subject(), count(0, 1_000_000).option("amount", "0")},
	Score:   {subject(), count(1, 10_000)},
	Recruit: {subject(), count(1, 12).option("units", "1")},
	Muster:  {subject()},
	Build:   {subject()},
	Command: {subject()},
	Regroup: {subject(), object()},
	Behave:  {subject(), modes(Active, Riding, Idle)},
	Repeat:  {subject(), modes(RepeatConnect, RepeatRequest, RepeatRegister)},
	Lose:    {subject(), modes(LoseRequests, LoseAnswers), delay().option("for", "10")},
	Forge:   {subject(), modes(ForgeLaunchNull, ForgeLaunchAI, ForgeLaunchSelf, ForgeAFK), object().option("victim", "")},

	Database: {modes(DatabaseHealthy, DatabaseLagging, DatabaseMissing, DatabaseSlow, DatabaseFailing, DatabaseMalformed)},
	Skill:    {modes(SkillEven, SkillWest, SkillEast), count(1, 99).option("other", "10")},
	Pause: {
		choice(nameField, RoleCreateGroup, RoleGroupSweep, RoleKillHook, RoleCollector, RoleTrash,
			RoleVehicleCollector, RoleVehicleWorker, RoleConnect, RoleCleanup, RoleJoinRequest, RoleRegister, RoleFlush),
		modes(BeforeStart, BeforeCreateGroup, BeforeDeleteGroup, BeforeDeleteVehicle, BeforeSpawn,
			BeforeSetVariable, BeforePublicVariable, BeforeCallExtension, BeforeAny).option("before", "start"),
		count(1, 100_000).option("nth", "1"),
		delay().option("for", "1"),
	},
}

// get returns the argument's value in act, as text.
func (a argument) get(act Action) string {
	switch a.field {
	case nameField:
		return act.Name
	case targetField:
		return act.Target
	case sideField:
		return string(act.Side)
	case modeField:
		return string(act.Mode)
	case countField:
		return strconv.Itoa(act.Count)
	default:
		return formatSeconds(act.Delay)
	}
}

// set checks word and stores it in act.
func (a argument) set(act *Action, word string) (err error) {
	if a.choices != nil && !slices.Contains(a.choices, word) {
		return fmt.Errorf("%q is not one of %s", word, strings.Join(a.choices, ", "))
	}
	switch a.field {
	case nameField:
		act.Name, err = word, checkName(word)
	case targetField:
		if act.Target = word; word != a.fallback || a.key == "" {
			err = checkName(word)
		}
	case sideField:
		act.Side = Side(word)
	case modeField:
		act.Mode = Mode(word)
	case countField:
		act.Count, err = strconv.Atoi(word)
		if err != nil || act.Count < a.min || act.Count > a.max {
			err = fmt.Errorf("%q is not a whole number from %d to %d", word, a.min, a.max)
		}
	default:
		act.Delay, err = parseSeconds(word)
	}
	return err
}

// usage describes the argument in an error message.
func (a argument) usage() string {
	text := [...]string{"NAME", "NAME", "SIDE", "MODE", "N", "SECONDS"}[a.field]
	if a.choices != nil {
		text = strings.Join(a.choices, "|")
	}
	if a.key != "" {
		return "[" + a.key + "=" + text + "]"
	}
	return text
}

func checkName(name string) error {
	odd := func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && !strings.ContainsRune("._-", r)
	}
	if name == "" || len(name) > maxNameLength || strings.ContainsFunc(name, odd) {
		return fmt.Errorf("%q is not a name: use 1 to %d letters, digits, dots, dashes or underscores", name, maxNameLength)
	}
	return nil
}

func formatSeconds(d time.Duration) string {
	return strconv.FormatFloat(float64(d)/float64(time.Second), 'f', -1, 64)
}

func parseSeconds(word string) (time.Duration, error) {
	d, err := time.ParseDuration(word + "s")
	if err != nil || strings.Trim(word, "0123456789.") != "" || d > MaxDuration || d%time.Millisecond != 0 {
		return 0, fmt.Errorf("%q is not a time: write seconds from 0 to %s, with a point and at most 3 decimals",
			word, formatSeconds(MaxDuration))
	}
	return d, nil
}
