package model

import (
	"bytes"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/wasp-warfare/waspcheck/spec"
)

// A world is the engine's state and the mission's variables in one run.
type world struct {
	clock
	lobby
	profile Profile
	seed    uint64
	events  []spec.Event
	rpt     *bytes.Buffer // nil if no log is wanted

	outside *thread // the scenario and the engine
	threads spec.ThreadID
	pauses  []pause
	held    []spec.Action // until the next pause takes hold

	// The engine.
	groups     []*group // that exist, oldest first
	dead       []*entity
	sides      [3]faction
	lastGroup  spec.GroupID
	lastEntity spec.EntityID
	conns      []*conn
	players    map[string]*player

	// The scenario's names.
	namedGroups   map[string]*group
	namedEntities map[string]*entity

	// The mission.
	accounts    map[spec.UID]*account
	corpseSweep poller
	garage      garage
	supplyList  []listRow
	joinAnswer  answer // the one global through which all answers are sent
	sampler     poller
	database    database
}

// A faction is one side's share of the world.
type faction struct {
	groups    int
	slots     []slot
	hq        *entity
	commander *group
}

// A slot is a seat in the lobby.
type slot struct {
	team  *group
	unit  *entity
	taken bool
}

var sides = []spec.Side{spec.West, spec.East, spec.Resistance}

func (w *world) side(side spec.Side) *faction { return &w.sides[slices.Index(sides, side)] }

func enemyOf(side spec.Side) spec.Side { return sides[1-slices.Index(sides[:2], side)] }

// has reports whether a defect, or one of package fault, is switched on.
func (w *world) has(defect Profile) bool { return w.profile&defect != 0 }

func (w *world) missionTime() time.Duration { return bootTime + w.now }

// elapsed is "time - since" as a script gets it. Its numbers have 24 bits, which
// decides whether a limit that is met exactly counts as passed.
func (w *world) elapsed(since time.Duration) time.Duration {
	seconds := float32(w.missionTime().Seconds()) - float32((bootTime + since).Seconds())
	return time.Duration(float64(seconds) * float64(time.Second))
}

func newWorld(s spec.Scenario, p Profile) *world {
	w := &world{
		lobby:         readLobby(s.Params),
		profile:       p,
		seed:          s.Seed,
		players:       map[string]*player{},
		namedGroups:   map[string]*group{},
		namedEntities: map[string]*entity{},
		accounts:      map[spec.UID]*account{},
		supplyList:    []listRow{{uid: placeholderUID}},
		database:      database{state: spec.DatabaseHealthy},
	}
	w.outside = &thread{w: w}
	w.events = *eventBuffers.Get().(*[]spec.Event)
	w.boot()
	return w
}

// eventBuffers spares each run the growing of its list of events.
var eventBuffers = sync.Pool{New: func() any { return new([]spec.Event) }}

// trace hands over the events. The world cannot be used afterwards.
func (w *world) trace(end time.Duration) spec.Trace {
	events, buffer := slices.Clone(w.events), w.events[:0]
	eventBuffers.Put(&buffer)
	return spec.Trace{Settings: w.Settings, Shows: spec.AllAspects, Events: events, End: end}
}

// boot makes the world as the server's start-up leaves it, and starts its loops.
func (w *world) boot() {
	t := w.outside
	for _, side := range sides[:2] {
		f := w.side(side)
		f.hq = w.createVehicle("hq-"+string(side), spec.ClassCar, nil)
		w.protect(f.hq, true)
		t.emit(spec.HQAssigned{Entity: f.hq.id, Side: side})
		f.slots = make([]slot, spec.MaxSlots)
		for i := range f.slots {
			team := w.createGroup(t, side, string(side)+"-"+strconv.Itoa(i+1))
			team.isTeam = true
			w.flagGroup(team, spec.FlagTrue)
			w.setFunds(t, team, startFunds)
			f.slots[i] = slot{team: team, unit: w.createUnit(t, team, team.name, nil)}
			f.slots[i].unit.slot = &f.slots[i]
		}
	}
	for _, side := range sides {
		// The other slots, the defence teams and the like never change: they only count.
		for range bootGroups[side].standing {
			w.flagGroup(w.createGroup(t, side, "standing"), spec.FlagTrue)
		}
		for range bootGroups[side].empty {
			w.createGroup(t, side, "unused")
		}
	}
	w.startCorpseSweep()
	w.startVehicleCollector()
	w.startGroupSweep()
	if w.AntiStack {
		w.startAntiStack()
	}
}

// toServer delivers a client's message. It arrives even if the sender leaves meanwhile.
func (w *world) toServer(arrive func()) { w.after(spec.MessageDelay, arrive) }

// toClient delivers a message if c is still there by then. c may be nil.
func (w *world) toClient(c *conn, arrive func()) {
	w.after(spec.MessageDelay, func() {
		if c != nil && c.live {
			arrive()
		}
	})
}

// without returns items less one of them, in the same array.
func without[T comparable](items []T, item T) []T {
	if i := slices.Index(items, item); i >= 0 {
		return slices.Delete(items, i, i+1)
	}
	return items
}
