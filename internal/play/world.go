package play

import (
	"errors"
	"maps"
	"strings"
	"time"

	"github.com/wasp-warfare/waspcheck/internal/engine"
	"github.com/wasp-warfare/waspcheck/internal/mission"
	"github.com/wasp-warfare/waspcheck/internal/sqf"
	"github.com/wasp-warfare/waspcheck/spec"
)

// A world is the mission booted with one set of parameters.
type world struct {
	*Stage
	key        string
	sim        *mission.Sim
	unfinished error // why boot did not finish
	bootLog    []string

	start    time.Duration // the mission time at which scenarios begin
	settings spec.Settings
	missing  map[spec.RuleID]string
	roles    map[*sqf.Code]spec.Role
	logics   map[spec.Side]*engine.Object
	// The facts that describe the world as boot left it, and the entities they introduce.
	baseline []spec.Event
	known    map[*engine.Object]bool

	lifecycle map[string]bool // the cache of isLifecycle
}

func boot(stage *Stage, m *mission.Mission, key string) (*world, error) {
	w := &world{Stage: stage, key: key, lifecycle: map[string]bool{}, roles: map[*sqf.Code]spec.Role{}, logics: map[spec.Side]*engine.Object{}}
	var err error
	w.sim, err = m.Boot(func(e *engine.Effect) {
		if (e.Kind == engine.Logged || e.Kind == engine.ScriptFailed) && e.Machine.IsServer() {
			w.bootLog = append(w.bootLog, e.Text)
		}
	})
	var stop *engine.Inconclusive
	if err != nil && !errors.As(err, &stop) {
		return nil, err
	}
	w.unfinished, w.start = err, w.sim.Now()
	r := newRun(w)
	for _, e := range w.sim.BootErrors {
		r.events = append(r.events, spec.Event{
			By: spec.Thread{Role: spec.RoleOther}, Place: spec.Place{File: e.File, Line: e.Line},
			Fact: spec.ScriptFailed{Message: e.Message, Lifecycle: w.isLifecycle(e.File)},
		})
	}
	if w.unfinished == nil {
		w.readMission(m)
		r.describeWorld()
		w.watchGlobals()
	}
	w.baseline, w.known = r.events, r.known
	return w, nil
}

func (w *world) isLifecycle(file string) bool {
	is, ok := w.lifecycle[file]
	if !ok {
		is = w.sim.IsLifecycle(file) || w.helpers.isHelper(file)
		w.lifecycle[file] = is
	}
	return is
}

// readMission takes the settings and the functions from the booted server.
func (w *world) readMission(m *mission.Mission) {
	server := w.sim.Server()
	number := func(name string, fallback float32) float32 {
		if v := server.Get(engine.NameOf(name)); v.Kind() == sqf.KindNumber {
			return v.Number()
		}
		return fallback
	}
	seconds := func(name string, fallback float32) time.Duration {
		// What the lobby offers has to work, even if a script overwrites it during boot.
		value, inLobby := m.Param(name)
		if !inLobby {
			value = float64(number(name, fallback))
		}
		limited := min(max(value, 0), spec.SupplyTruckTimeout.Seconds())
		return time.Duration(limited * float64(time.Second)).Round(time.Millisecond)
	}
	w.settings = spec.Settings{
		BodyTimeout:    seconds("WFBE_C_UNITS_BODIES_TIMEOUT", 60),
		WreckTimeout:   seconds(spec.ParamWreckTimeout, 60),
		EmptyTimeout:   seconds(spec.ParamEmptyTimeout, 300),
		AFKTimeout:     60 * seconds(spec.ParamAFKMinutes, 15),
		PreserveSquads: number(spec.ParamPreserveSquads, 0) != 0,
		TeamswapGuard:  number(spec.ParamTeamswapGuard, 1) > 0,
		AntiStack:      number(spec.ParamAntiStack, 1) != 0,
		StartFunds:     map[spec.Side]int{},
	}
	if w.files[groupSweepScript] != "" {
		w.settings.OrphanTimeout = seconds("WFBE_C_DISCONNECT_ZOMBIE_TIMEOUT", 600)
	}
	if number(spec.ParamCommandLease, 0) > 0 {
		w.settings.CommandLease = seconds("WFBE_C_CMD_LEASE_GRACE", 90)
	}
	for _, side := range playerSides {
		w.settings.StartFunds[side] = int(number("WFBE_C_ECONOMY_FUNDS_START_"+strings.ToUpper(string(side)), 0))
		w.logics[side] = w.sim.ObjectOf(server.Get(sideLogics[side]))
	}
	for name, role := range functionRoles {
		// Identical files share their code, so an empty one stands for nothing.
		if code := server.Get(name).Code(); code != nil && strings.TrimSpace(code.Source()) != "" {
			w.roles[code] = role
		}
	}
	w.missing = map[spec.RuleID]string{}
	for _, p := range parts {
		if (p.script == "" || w.files[p.script] == "") && (p.global == "" || server.Get(p.global).IsNil()) {
			for _, id := range p.rules {
				w.missing[id] = p.what
			}
		}
	}
}

func (w *world) watchGlobals() {
	for _, name := range []engine.Name{globalPlayerList, globalCanJoin, globalClientDone, globalCalling, messageLaunchAck} {
		w.sim.Watch(name)
	}
	for _, prefix := range []engine.Name{prefixRecord, prefixLaunchSide, prefixDelegation, prefixObjects} {
		w.sim.WatchPrefix(prefix)
	}
}

const auditEvery = 8

// play runs one scenario from the snapshot.
func (w *world) play(s spec.Scenario, assume engine.Assumptions, log func(string)) (spec.Trace, error) {
	w.sim.Reset(s.Seed)
	w.sim.Assume(assume)
	budget, stepsBefore := stepBudget(s), w.sim.Steps()
	w.sim.SetBudget(budget)
	// The mission times its own loops, which takes more steps than the loops do.
	// One seed in a few leaves that on, so that those lines still run.
	if server := w.sim.Server(); s.Seed%auditEvery != 1 && server.Get(globalAudit).Bool() {
		server.Set(globalAudit, sqf.False)
	}
	r := newRun(w)
	r.log, r.known = log, maps.Clone(w.known)
	r.events = append(make([]spec.Event, 0, len(w.baseline)+256), w.baseline...)
	r.attach()
	err := r.perform(s)
	return spec.Trace{Settings: w.settings, Shows: spec.AllAspects, Events: r.events, End: r.now()}, obstacle(err, w.sim.Steps()-stepsBefore > budget/2)
}

// stepBudget is many times what a sound mission needs, and ends an endless loop within a second or so.
func stepBudget(s spec.Scenario) int64 {
	const fixed, perAction, perSecond = 20_000_000, 2_000_000, 40_000
	return fixed + perAction*int64(len(s.Actions)) + perSecond*int64(s.End.Seconds())
}
