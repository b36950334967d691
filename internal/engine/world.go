package engine

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/wasp-warfare/waspcheck/internal/config"
	"github.com/wasp-warfare/waspcheck/internal/sqf"
)

// Frame is the length of one simulation frame, and the shortest sleep.
const Frame = 20 * time.Millisecond

// Never is the delay of something that does not happen.
const Never time.Duration = -1

// DefaultBudget is how many interpreter steps a run may take unless told otherwise.
const DefaultBudget = 200_000_000

// Limits of one run. Passing one makes the run inconclusive.
const (
	maxThreads  = 200_000
	maxEntities = 50_000
	maxEvents   = 500_000
	maxHandlers = 10_000 // on one object, display or variable
)

// Side is a side of the conflict.
type Side = sqf.Side

// The sides.
const (
	West       = sqf.West
	East       = sqf.East
	Resistance = sqf.Resistance
	Civilian   = sqf.Civilian
	Logic      = sqf.SideLogic
	Enemy      = sqf.SideEnemy
	Unknown    = sqf.SideUnknown

	sideCount = 8
)

// Place is a line of a mission file.
type Place = sqf.Position

// Inconclusive says that a run could not go on, so nothing follows from it.
type Inconclusive struct {
	Reason string
	At     Place // zero if no script was running
}

func (e *Inconclusive) Error() string {
	if e.At.File == "" {
		return e.Reason
	}
	return fmt.Sprintf("%s:%d: %s", e.At.File, e.At.Line, e.Reason)
}

// Config describes the mission that a world plays. Only Library is required.
type Config struct {
	Library     *sqf.Library
	Editor      *config.Entry // mission.sqm
	Description *config.Entry // description.ext
	Params      []float32     // paramsArray
	Globals     []Global      // set on every machine before its first script
	InitScripts []string      // started on every machine, after the init lines
	WorldName   string
	MissionName string
	// Numbers replaces the values of some entries of Description.
	Numbers map[*config.Entry]float32
	// Classify names the parent of a class that nobody declared.
	Classify func(class string) (parent string)
}

// Global is a preset variable.
type Global struct {
	Name  string
	Value float32
}

// Hooks let a harness decide what the real engine leaves to chance. A nil hook
// means the default. Restore leaves them alone.
type Hooks struct {
	// Network gives a message's delay, one frame by default. A message never
	// overtakes an earlier one between the same two machines.
	Network func(*Message) (delay time.Duration, lost bool)
	// Extension answers callExtension. By default every extension is missing.
	Extension func(t *Thread, name, arg string) string
	// Lag is added to a thread's start or to its wake-up from a sleep.
	Lag func(t *Thread, start bool) time.Duration
	// Preempt is asked before each shared access of an armed thread. It returns
	// how long to pause the thread, or a negative duration to let it go on.
	Preempt func(t *Thread) time.Duration
	// Corpse gives the time a dead unit stays in its group, or Never.
	Corpse func(unit *Object) time.Duration
	// Admit decides whether a launched script runs. By default all do.
	Admit func(*Thread) Admission
}

// World is one simulated session.
type World struct {
	Hooks Hooks

	state
	config Config
	vm     *sqf.VM
	saved  *snapshot

	current  *Thread // the running thread; nil while the harness or the network acts
	stopping bool

	observer Observer
	observed uint64 // bit set of EffectKind
	effects  []*Effect
	depth    int // effects being observed right now

	watched         map[Name]bool
	watchedPrefixes []string

	// Caches, which no script can tell from recomputing.
	names    map[string]Name
	compiled map[snippet]*sqf.Code
	configs  configTable
	placed   []placement
	markers  map[Name]Vec
	standIns []bool // by index into the stand-in table: used since New
}

// state is what Restore copies back. Its slices, other than queue and waiters,
// only ever grow in place: removing an element makes a new slice.
type state struct {
	now     time.Duration
	seq     uint64
	queue   eventQueue
	waiters []*Thread
	random  rand.PCG
	failure *Inconclusive

	assume    Assumptions
	consulted uint32 // bit set of switchID

	// Counters that waitUntil conditions depend on.
	version uint64 // of everything about groups, objects and players
	ended   uint64 // of threads

	threads      []*Thread // scheduled ones, by script handle
	lastThreadID int

	server    *Machine
	machines  []*Machine // every one that ever connected, the server first
	clients   []*Machine // connected
	processes []*process
	pool      []*process // warm and unused
	slots     []*Slot

	onConnect, onDisconnect handler

	entities []entity // by handle; 0 is null
	objects  []*Object
	units    []*Object // men, dead or alive
	dead     []*Object
	groups   []*Group
	callsign [sideCount][GroupCap]bool
	counts   [sideCount]int
	classes  map[Name]Name // declared parents

	texts textTable

	persistent []*Message // replayed to late joiners
	arrivals   map[link]time.Duration
}

// entity holds either an object or a group; they share one range of handles.
type entity struct {
	object *Object
	group  *Group
}

// New returns a world at time zero, with the editor's entities in place and no
// script run yet. Set the hooks and the observer, then call Start.
func New(c Config) *World {
	w := &World{
		config:   c,
		vm:       sqf.NewVM(c.Library, commands()),
		watched:  map[Name]bool{},
		names:    map[string]Name{},
		compiled: map[snippet]*sqf.Code{},
		markers:  map[Name]Vec{},
		standIns: make([]bool, len(standInNames)),
	}
	w.entities = make([]entity, 1)
	w.threads = make([]*Thread, 1)
	w.classes = map[Name]Name{}
	w.arrivals = map[link]time.Duration{}
	w.configs.init(c.Description)
	w.vm.Hooks = sqf.Hooks{
		IsNull:    w.isNull,
		Format:    w.format,
		Random:    func() float32 { return float32(w.random.Uint64()>>40) / (1 << 24) },
		Error:     w.scriptError,
		Warning:   func(_ *sqf.Thread, msg string) { w.log("Warning Message: " + msg) },
		Consulted: w.consultKey,
		Preempt:   w.preempt,
	}
	w.Seed(0)
	w.SetBudget(DefaultBudget)
	w.server = w.newMachine(Player{Name: "__SERVER__"})
	w.server.process = w.newProcess(w.server)
	w.place(c.Editor.Get("Mission"))
	return w
}

// Start runs the init lines on the server and launches its init scripts.
func (w *World) Start() { w.load(w.server.process) }

// Seed restarts the stream that `random` draws from.
func (w *World) Seed(seed uint64) { w.random.Seed(seed, 0x9e3779b97f4a7c15) }

// SetBudget allows that many more interpreter steps.
func (w *World) SetBudget(steps int64) { w.vm.SetBudget(steps) }

// Steps returns the interpreter steps taken since time zero.
func (w *World) Steps() int64 { return w.vm.Steps() }

// VM returns the interpreter, for printing values and reading coverage.
func (w *World) VM() *sqf.VM { return w.vm }

// Covered returns the lines that have run since New, if the library records them.
func (w *World) Covered() []Place { return w.vm.Covered() }

// Err returns why the run cannot go on: nil or an *Inconclusive.
func (w *World) Err() error {
	if w.failure == nil {
		return nil
	}
	return w.failure
}

func (w *World) fail(reason string, at Place) {
	if w.failure == nil {
		w.failure = &Inconclusive{Reason: reason, At: at}
	}
}

// aborted records an error that stopped the interpreter.
func (w *World) aborted(err error) {
	var abort *sqf.AbortError
	if errors.As(err, &abort) {
		w.fail(abort.Err.Error(), firstKnown(abort.Position, abort.Stack))
		return
	}
	w.fail(err.Error(), Place{})
}

// abort stops the run, and the running script if there is one.
func (w *World) abort(format string, args ...any) {
	err := fmt.Errorf(format, args...)
	w.fail(err.Error(), w.current.At())
	if script := w.vm.Current(); script != nil {
		script.Abort(err)
	}
}

// firstKnown skips the places of code that was compiled from a run-time string.
func firstKnown(at Place, stack []Place) Place {
	for i := 0; at.File == "" && i < len(stack); i++ {
		at = stack[i]
	}
	return at
}

// A snapshot copies the engine's own records, which are small, and leaves
// variables, arrays and script frames to the interpreter's undo journal.
type snapshot struct {
	mark      sqf.Mark
	state     state
	objects   []copyOf[Object]
	groups    []copyOf[Group]
	threads   []copyOf[Thread]
	machines  []copyOf[Machine]
	processes []copyOf[process]
	slots     []copyOf[Slot]
}

type copyOf[T any] struct {
	at    *T
	value T
}

func copies[T any](records []*T) []copyOf[T] {
	out := make([]copyOf[T], 0, len(records))
	for _, r := range records {
		if r != nil {
			out = append(out, copyOf[T]{r, *r})
		}
	}
	return out
}

func putBack[T any](saved []copyOf[T]) {
	for i := range saved {
		*saved[i].at = saved[i].value
	}
}

// Snapshot records the present for Restore, replacing any earlier record. It
// must not be called from a callback or an observer.
func (w *World) Snapshot() { w.saved = w.snapshot() }

// Restore returns to the snapshot exactly, except that no switch counts as
// consulted. Entities, machines and threads made since must no longer be used.
func (w *World) Restore() {
	if w.saved == nil {
		panic("engine: Restore without Snapshot")
	}
	w.restore(w.saved)
	w.consulted = 0
}

func (w *World) snapshot() *snapshot {
	s := &snapshot{mark: w.vm.Mark(), state: w.state}
	s.state.queue = slices.Clone(w.queue)
	s.state.waiters = slices.Clone(w.waiters)
	s.state.classes = maps.Clone(w.classes)
	s.state.arrivals = maps.Clone(w.arrivals)
	for _, e := range w.entities {
		if e.object != nil {
			s.objects = append(s.objects, copyOf[Object]{e.object, *e.object})
		} else if e.group != nil {
			s.groups = append(s.groups, copyOf[Group]{e.group, *e.group})
		}
	}
	s.threads = copies(slices.DeleteFunc(slices.Clone(w.threads), func(t *Thread) bool {
		return t == nil || t.done || t.admission == Park
	}))
	s.machines, s.processes, s.slots = copies(w.machines), copies(w.processes), copies(w.slots)
	return s
}

func (w *World) restore(s *snapshot) {
	w.vm.Rollback(s.mark)
	queue, waiters, classes, arrivals := w.queue, w.waiters, w.classes, w.arrivals
	w.state = s.state
	w.queue = append(queue[:0], s.state.queue...)
	w.waiters = append(waiters[:0], s.state.waiters...)
	w.classes, w.arrivals = refill(classes, s.state.classes), refill(arrivals, s.state.arrivals)
	putBack(s.objects)
	putBack(s.groups)
	putBack(s.threads)
	putBack(s.machines)
	putBack(s.processes)
	putBack(s.slots)
	w.Assume(w.assume)
}

func refill[K comparable, V any](dst, src map[K]V) map[K]V {
	clear(dst)
	maps.Copy(dst, src)
	return dst
}

// put sets a map entry in a way that Restore undoes.
func put[K comparable, V any](w *World, m map[K]V, key K, value V) {
	if old, had := m[key]; had {
		w.vm.OnRollback(func() { m[key] = old })
	} else {
		w.vm.OnRollback(func() { delete(m, key) })
	}
	m[key] = value
}

// without returns list less item, and never writes to list.
func without[T comparable](list []T, item T) []T {
	i := slices.Index(list, item)
	if i < 0 {
		return list
	}
	return slices.Concat(list[:i], list[i+1:])
}
