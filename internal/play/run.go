package play

import (
	"strings"
	"time"

	"github.com/wasp-warfare/waspcheck/internal/engine"
	"github.com/wasp-warfare/waspcheck/internal/sqf"
	"github.com/wasp-warfare/waspcheck/spec"
)

// A run is the state of one scenario.
type run struct {
	*world
	events []spec.Event
	log    func(string)

	threads    map[*engine.Thread]*thread
	lastThread spec.ThreadID
	delivery   delivery // the message whose handlers are running
	calling    *thread  // the identity for the harness thread about to start
	pauses     []*pause
	held       []spec.Action // waiting for a pause

	known        map[*engine.Object]bool // introduced by an EntityCreated
	naming       *spec.EntityCreated     // how to introduce the object about to be made
	entities     map[string]*engine.Object
	groups       map[string]*engine.Group
	lifted       map[*engine.Object]bool
	vehicleSides map[*engine.Object]spec.Side // an empty vehicle has none in the engine
	spots        int

	players  map[string]*person
	conns    []*connection
	arriving *connection    // whose connect event is being fired
	list     []spec.ListRow // the supply list as last reported
	answered *engine.Thread // the last thread to broadcast a join answer
}

func newRun(w *world) *run {
	return &run{
		world:        w,
		threads:      map[*engine.Thread]*thread{},
		known:        map[*engine.Object]bool{},
		entities:     map[string]*engine.Object{},
		groups:       map[string]*engine.Group{},
		lifted:       map[*engine.Object]bool{},
		vehicleSides: map[*engine.Object]spec.Side{},
		players:      map[string]*person{},
	}
}

// attach points the engine's hooks at this run.
func (r *run) attach() {
	r.sim.Observe(r.observe, observedKinds...)
	r.sim.Hooks.Network = r.route
	r.sim.Hooks.Lag = r.lag
	r.sim.Hooks.Preempt = r.preempt
	r.sim.DB.OnRequest = r.databaseCalled
	r.sim.DB.SideSkill = [3]float64{}
	for _, class := range vehicleClasses {
		r.sim.DeclareClass(class, "Car")
	}
}

// perform lets the mission catch up before each action, so that an action sees
// the effects of the one before it even at the same instant.
func (r *run) perform(s spec.Scenario) error {
	for _, act := range s.Actions {
		if err := r.sim.RunUntil(r.start + act.At); err != nil {
			return err
		}
		if act.WhenPaused {
			r.held = append(r.held, act)
		} else {
			r.act(act)
		}
	}
	return r.sim.RunUntil(r.start + s.End)
}

func (r *run) act(a spec.Action) {
	if do := verbs[a.Verb]; do != nil {
		do(r, a)
	}
}

// verbs is filled in by init because a pause releases actions, which makes it refer to itself.
var verbs map[spec.Verb]func(*run, spec.Action)

func init() {
	verbs = map[spec.Verb]func(*run, spec.Action){
		spec.MakeGroup: (*run).makeGroup, spec.Flag: (*run).flag, spec.Fill: (*run).fill,
		spec.MakeVehicle: (*run).makeVehicle, spec.Abandon: (*run).abandon, spec.Protect: (*run).protect,
		spec.Kill: (*run).kill, spec.Remove: (*run).remove, spec.Board: (*run).board, spec.Eject: (*run).eject,
		spec.Lift: (*run).lift, spec.Drop: (*run).lift,
		spec.Join: (*run).join, spec.Leave: (*run).leave, spec.Lose: (*run).lose, spec.Forge: (*run).forge,
		spec.Approach: whilePlaying((*run).approach), spec.Withdraw: whilePlaying((*run).withdraw),
		spec.Spend: whilePlaying((*run).spend), spec.Score: whilePlaying((*run).score),
		spec.Recruit: whilePlaying((*run).recruit), spec.Muster: whilePlaying((*run).muster), spec.Build: whilePlaying((*run).build),
		spec.Command: whilePlaying((*run).command), spec.Regroup: whilePlaying((*run).regroup),
		spec.Behave: whilePlaying((*run).behave), spec.Repeat: whilePlaying((*run).repeat),
		spec.Database: (*run).setDatabase, spec.Skill: (*run).setSkill, spec.Pause: (*run).armPause,
	}
}

func (r *run) now() time.Duration { return r.sim.Now() - r.start }

// say records a fact that the outside world brought about.
func (r *run) say(fact spec.Fact) {
	r.events = append(r.events, spec.Event{At: r.now(), Fact: fact})
}

// report records a fact that thread t brought about. t may be nil.
func (r *run) report(t *engine.Thread, fact spec.Fact) {
	e := spec.Event{At: r.now(), By: r.identify(t).Thread, Fact: fact}
	if e.By.Role == spec.RoleWorld {
		e.By = spec.Thread{}
	} else {
		e.Place = r.place(t)
	}
	r.events = append(r.events, e)
}

// place returns the line that a modder would look at: the innermost one in a
// lifecycle script, so that a write through a helper is put down to its caller.
func (r *run) place(t *engine.Thread) spec.Place {
	at := t.At()
	if !r.blamable(at.File) {
		for _, caller := range t.Stack() {
			if r.blamable(caller.File) {
				return placeOf(caller)
			}
		}
	}
	if at.File == harnessFile {
		return spec.Place{}
	}
	return placeOf(at)
}

func (r *run) blamable(file string) bool {
	if !r.isLifecycle(file) {
		return false
	}
	name := scriptName(file) // in lower case, as a PBO has it anyway
	return !strings.Contains(name, "log") && !strings.Contains(name, "sendto")
}

// spot returns a new position, far from the map and from every other spot.
func (r *run) spot() engine.Vec {
	const origin, spacing, perRow = 40_000, 1000, 50
	r.spots++
	return engine.Vec{origin + spacing*float32(r.spots%perRow), origin + spacing*float32(r.spots/perRow)}
}

func sideValue(s spec.Side) sqf.Value { return sqf.SideValue(engineSides[s]) }

func groupID(g *engine.Group) spec.GroupID { return spec.GroupID(g.ID()) }
