package spec

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ScenarioVersion is the version of the scenario text that this release writes.
const ScenarioVersion = 1

// Limits of a scenario.
const (
	MaxScenarioBytes = 1 << 20
	MaxActions       = 5000
	MaxDuration      = 6 * time.Hour
	MaxSlots         = 8 // for one side

	maxNameLength = 64
)

// defaultTail is how long a scenario with no end line runs on after its last action.
const defaultTail = 6 * time.Minute

// String returns the scenario's text form.
func (s Scenario) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "scenario %d\n", ScenarioVersion)
	if s.Seed != 0 {
		fmt.Fprintf(&b, "seed %d\n", s.Seed)
	}
	for _, p := range s.Params {
		fmt.Fprintf(&b, "param %s=%d\n", p.Name, p.Value)
	}
	for _, a := range s.Assumptions {
		fmt.Fprintf(&b, "assume %s=%s\n", a.Switch, a.Value)
	}
	for _, a := range s.Actions {
		b.WriteString(a.String() + "\n")
	}
	fmt.Fprintf(&b, "end %s\n", formatSeconds(s.End))
	return b.String()
}

// String returns the action's line in a scenario. Defaults are left out.
func (a Action) String() string {
	words := []string{"at", formatSeconds(a.At)}
	if a.WhenPaused {
		words = append(words, "when-paused")
	}
	words = append(words, string(a.Verb))
	for _, arg := range grammar[a.Verb] {
		switch value := arg.get(a); {
		case arg.key == "":
			words = append(words, value)
		case value != arg.fallback:
			words = append(words, arg.key+"="+value)
		}
	}
	return strings.Join(words, " ")
}

// Validate reports whether a scenario built in code is one that the text form
// can hold, and so one that every player of scenarios accepts.
func (s Scenario) Validate() error {
	if !slices.IsSortedFunc(s.Actions, byTime) {
		return errors.New("the actions are not in order of time")
	}
	_, err := ParseScenario([]byte(s.String()))
	return err
}

func byTime(a, b Action) int { return cmp.Compare(a.At, b.At) }

// ParseScenario reads a scenario's text form:
//
//	scenario 1
//	param WFBE_C_AI_TEAMS_JIP_PRESERVE=1  # a comment
//	at 10 join alice west slot=2
//	at 30 leave alice
//	end 60
//
// The text is UTF-8, or UTF-16 with a byte order mark. Errors name the line.
func ParseScenario(text []byte) (Scenario, error) {
	if len(text) > MaxScenarioBytes {
		return Scenario{}, fmt.Errorf("the scenario is larger than %d bytes", MaxScenarioBytes)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	if err != nil {
		return Scenario{}, fmt.Errorf("the scenario is not text: %w", err)
	}
	var p scenarioParser
	for i, line := range strings.Split(lineEnds.Replace(string(text)), "\n") {
		code, _, _ := strings.Cut(line, "#")
		if words := strings.Fields(code); len(words) > 0 {
			if err := p.line(words[0], words[1:]); err != nil {
				return Scenario{}, fmt.Errorf("line %d: %w", i+1, err)
			}
		}
	}
	return p.finish()
}

// lineEnds takes a lone CR for a line end too, lest a comment swallow the rest of the file.
var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

type scenarioParser struct {
	scenario       Scenario
	started, ended bool
}

func (p *scenarioParser) line(keyword string, words []string) error {
	if !p.started && keyword != "scenario" {
		return fmt.Errorf("a scenario starts with the line \"scenario %d\"", ScenarioVersion)
	}
	if keyword == "at" {
		return p.action(words)
	}
	if !slices.Contains([]string{"scenario", "seed", "param", "assume", "end"}, keyword) {
		return fmt.Errorf("%.40q does not start a line: use at, param, assume, seed or end", keyword)
	}
	if len(words) != 1 {
		return fmt.Errorf("%s takes one word, not %d", keyword, len(words))
	}
	return p.setting(keyword, words[0])
}

func (p *scenarioParser) setting(keyword, word string) (err error) {
	s := &p.scenario
	name, value, _ := strings.Cut(word, "=")
	switch keyword {
	case "scenario":
		if p.started {
			return errors.New("a file holds one scenario")
		}
		if p.started = true; word != strconv.Itoa(ScenarioVersion) {
			return fmt.Errorf("scenario version %.40q is unknown: this release reads version %d", word, ScenarioVersion)
		}
	case "seed":
		if s.Seed, err = strconv.ParseUint(word, 10, 64); err != nil {
			return fmt.Errorf("seed %.40q is not a whole number", word)
		}
	case "param":
		n, err := strconv.ParseInt(value, 10, 24)
		if err != nil || checkName(name) != nil {
			return fmt.Errorf("%.80q is not NAME=NUMBER", word)
		}
		s.Params = append(s.Params, Param{name, int(n)})
	case "assume":
		if checkName(name) != nil || checkName(value) != nil {
			return fmt.Errorf("%.80q is not SWITCH=VALUE", word)
		}
		s.Assumptions = append(s.Assumptions, Assumption{name, value})
	default:
		p.ended = true
		s.End, err = parseSeconds(word)
	}
	return err
}

func (p *scenarioParser) action(words []string) (err error) {
	if len(p.scenario.Actions) == MaxActions {
		return fmt.Errorf("more than %d actions", MaxActions)
	}
	var act Action
	if len(words) > 1 && words[1] == "when-paused" {
		act.WhenPaused, words = true, slices.Delete(words, 1, 2)
	}
	if len(words) < 2 {
		return errors.New("write: at SECONDS VERB, then the verb's arguments")
	}
	if act.At, err = parseSeconds(words[0]); err != nil {
		return err
	}
	act.Verb = Verb(words[1])
	arguments, ok := grammar[act.Verb]
	if !ok {
		return fmt.Errorf("%.40q is not a verb: use one of %v", act.Verb, slices.Sorted(maps.Keys(grammar)))
	}
	if err := setArguments(&act, arguments, words[2:]); err != nil {
		usage := string(act.Verb)
		for _, arg := range arguments {
			usage += " " + arg.usage()
		}
		return fmt.Errorf("%w (write: %s)", err, usage)
	}
	p.scenario.Actions = append(p.scenario.Actions, act)
	return nil
}

// setArguments consumes words: the positional arguments first, then options in any order.
func setArguments(act *Action, arguments []argument, words []string) error {
	for _, arg := range arguments {
		value, at := arg.fallback, 0
		if arg.key != "" {
			at = slices.IndexFunc(words, func(w string) bool { return strings.HasPrefix(w, arg.key+"=") })
		} else if len(words) == 0 {
			return fmt.Errorf("%s is missing", arg.usage())
		}
		if at >= 0 {
			value = words[at]
			if arg.key != "" {
				value = value[len(arg.key)+1:]
			}
			words = slices.Delete(words, at, at+1)
		}
		if err := arg.set(act, value); err != nil {
			return err
		}
	}
	if len(words) > 0 {
		return fmt.Errorf("%.40q is not expected here", words[0])
	}
	return nil
}

func (p *scenarioParser) finish() (Scenario, error) {
	if !p.started {
		return Scenario{}, errors.New("the scenario is empty")
	}
	s := p.scenario
	slices.SortStableFunc(s.Actions, byTime)
	var last time.Duration
	if n := len(s.Actions); n > 0 {
		last = s.Actions[n-1].At
	}
	if !p.ended {
		s.End = min(last+defaultTail, MaxDuration)
	}
	if s.End < last {
		return Scenario{}, fmt.Errorf("the scenario ends at %s, before its action at %s", formatSeconds(s.End), formatSeconds(last))
	}
	return s, nil
}
