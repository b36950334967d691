package engine

import (
	"time"

	"github.com/wasp-warfare/waspcheck/internal/sqf"
)

const (
	serverOwner = 2
	// Connect handlers get a large network id that is not the owner id. These are
	// spaced so that they stay distinct as float32 and when printed.
	firstNetworkID = 700_000_000
	networkIDStep  = 64_000
)

// Player is who connects.
type Player struct {
	UID, Name string
	Headless  bool
}

// Machine is the server, or one connection of a client. A reconnect is a new Machine.
type Machine struct {
	world     *World
	who       Player
	owner     int
	connected bool
	process   *process   // nil until seated
	inbox     []*Message // what arrived before that
	slot      *Slot
	player    *Object
	side      Side // playerSide
}

// A process is a running copy of the game. It is apart from Machine so that it
// can be loaded before anybody connects.
type process struct {
	world   *World
	machine *Machine
	env     *sqf.Env
	stopped bool

	variables map[uint32]*sqf.Vars // of objects and groups, by handle
	handlers  map[handlerKey][]handler
	inits     []*Message // set by setVehicleInit and not yet processed

	warmth
}

// Slot is a playable place of the lobby.
type Slot struct {
	unit    *Object
	group   *Group
	side    Side
	class   string
	about   string
	pos     Vec
	machine *Machine
}

// Unit returns the slot's present body, or nil if it is gone.
func (s *Slot) Unit() *Object {
	if s.unit.Deleted() {
		return nil
	}
	return s.unit
}

// Group returns the group that the editor put the slot in.
func (s *Slot) Group() *Group { return s.group }

// Side returns the slot's side.
func (s *Slot) Side() Side { return s.side }

// Description returns the slot's label in the lobby.
func (s *Slot) Description() string { return s.about }

// Machine returns who sits in the slot, or nil.
func (s *Slot) Machine() *Machine { return s.machine }

// World returns the world that the machine is in.
func (m *Machine) World() *World { return m.world }

// UID returns the player's id; "" on the server.
func (m *Machine) UID() string { return m.who.UID }

// Name returns the player's name.
func (m *Machine) Name() string { return m.who.Name }

// Owner returns the id that `owner` gives for the machine's objects.
func (m *Machine) Owner() int { return m.owner }

// ID returns the _id that connect and disconnect handlers see.
func (m *Machine) ID() int {
	if m.IsServer() {
		return serverOwner
	}
	return firstNetworkID + m.owner*networkIDStep
}

// Player returns the unit that the machine controls, or nil.
func (m *Machine) Player() *Object { return m.player }

// Slot returns the slot that the machine took, or nil.
func (m *Machine) Slot() *Slot { return m.slot }

// IsServer reports whether this is the server.
func (m *Machine) IsServer() bool { return m.owner == serverOwner }

// Headless reports whether this is a headless client.
func (m *Machine) Headless() bool { return m.who.Headless }

// Connected reports whether the machine is still in the session.
func (m *Machine) Connected() bool { return m.connected }

// Seated reports whether the machine has loaded the mission and is still connected.
func (m *Machine) Seated() bool { return m.connected && m.process != nil }

// Warm reports whether the machine was taken from the pool of loaded clients.
func (m *Machine) Warm() bool { return m.process != nil && m.process.warm }

func (m *Machine) hasInterface() bool { return !m.dedicated() && !m.who.Headless }

func (m *Machine) dedicated() bool { return m.IsServer() && m.slot == nil }

func (m *Machine) mustProcess() *process {
	if m.process == nil {
		panic("engine: " + m.who.Name + " is not seated")
	}
	return m.process
}

// Server returns the server, which is dedicated unless Host was called.
func (w *World) Server() *Machine { return w.server }

// Clients returns the connected clients. The caller must not modify the slice.
func (w *World) Clients() []*Machine { return w.clients }

// Slots returns a side's playable slots in editor order.
func (w *World) Slots(side Side) []*Slot {
	var out []*Slot
	for _, s := range w.slots {
		if s.side == side {
			out = append(out, s)
		}
	}
	return out
}

func (w *World) newMachine(who Player) *Machine {
	m := &Machine{world: w, who: who, owner: serverOwner + len(w.machines), connected: true, side: Unknown}
	w.machines = append(w.machines, m)
	return m
}

func (w *World) newProcess(m *Machine) *process {
	p := &process{world: w, machine: m, variables: map[uint32]*sqf.Vars{}, handlers: map[handlerKey][]handler{}}
	p.env = w.vm.NewEnv(p)
	p.env.Mission.Owner = sqf.Int(len(w.processes))
	w.processes = append(w.processes, p)
	return p
}

// Connect adds a client and fires the server's connect handler. No unit carries
// its UID, and it runs no script, until Seat.
func (w *World) Connect(who Player) *Machine {
	m := w.newMachine(who)
	w.clients = append(w.clients, m)
	w.FireConnect(m)
	return m
}

// FireConnect fires the server's connect handler for m, again.
func (w *World) FireConnect(m *Machine) { w.fireSession(w.onConnect, m) }

func (w *World) fireSession(h handler, m *Machine) {
	w.fire(w.server.process, h, sqf.Nil,
		sqf.Local{Name: "_id", Value: sqf.Int(m.ID())},
		sqf.Local{Name: "_uid", Value: sqf.String(m.who.UID)},
		sqf.Local{Name: "_name", Value: sqf.String(m.who.Name)})
}

// Replay says when a joining client gets the public state (K9). The zero value
// means before its first script.
type Replay struct {
	Delay time.Duration
	Never bool
}

// Seat gives a connected client a free slot and starts the mission on it. A slot
// whose body is dead or gone gets a new one. Seat reports false, and does nothing,
// if that takes a new group and the side is at the cap.
func (w *World) Seat(m *Machine, s *Slot, replay Replay) bool {
	if !m.connected || m.process != nil || s.machine != nil {
		panic("engine: Seat needs a connected, unseated client and a free slot")
	}
	if !s.unit.Alive() || s.unit.deleted {
		if s.group.Deleted() {
			g := w.CreateGroup(w.server, s.side)
			if g == nil {
				return false
			}
			s.group = g
		}
		w.replaceBody(s, s.group)
	}
	s.machine, m.slot, m.side = m, s, s.side
	w.possess(m, s.unit)

	if replay == (Replay{}) && w.takeWarm(m) {
		return true
	}
	p := w.newProcess(m)
	m.process = p
	switch {
	case replay.Never:
	case replay.Delay > 0:
		missed := len(w.persistent)
		w.After(replay.Delay, func() { w.replay(m, 0, missed, true) })
	default:
		w.replay(m, 0, len(w.persistent), false)
	}
	w.drainInbox(m)
	w.load(p)
	return true
}

// Host makes the server a listen server, whose own player sits in a free slot.
// Call it right after Start.
func (w *World) Host(who Player, s *Slot) {
	m := w.server
	m.who, s.machine, m.slot, m.side = who, m, s, s.side
	w.possess(m, s.unit)
}

func (w *World) drainInbox(m *Machine) {
	for _, msg := range m.inbox {
		w.deliver(msg, false)
	}
	m.inbox = nil
}

func (w *World) possess(m *Machine, unit *Object) {
	m.player, unit.player, unit.owner = unit, m, m
	w.relocate(unit.group)
	w.version++
}

// replaceBody gives a slot a new unit that inherits what respawning keeps.
func (w *World) replaceBody(s *Slot, g *Group) {
	old := s.unit
	led := old.group == g && g.Leader() == old
	w.leaveGroup(old)
	s.unit = w.CreateUnit(old.owner, g, s.class, s.pos)
	s.unit.name, s.unit.score, s.unit.rank, s.unit.everywhere = old.name, old.score, old.rank, old.everywhere
	if led {
		g.leader = s.unit
	}
	for _, p := range w.processes {
		if !p.stopped && !p.pooled {
			p.inherit(old, s.unit)
		}
	}
}

// Respawn gives a seated client a new body in the same group, and returns it.
// The old one, killed first if need be, stays as a corpse.
func (w *World) Respawn(m *Machine) *Object {
	corpse := m.player
	w.Kill(corpse, corpse)
	w.replaceBody(m.slot, corpse.group)
	corpse.player = nil
	w.possess(m, m.slot.unit)
	w.fireObject(m.player, "respawn", m.player.Value(), corpse.Value())
	return m.player
}

// Fate is what becomes of a leaver's unit (K12).
type Fate uint8

// The fates.
const (
	StaysAsAI Fate = iota
	Dies
	Vanishes
)

// Leave describes a disconnect. The delays count from the moment of leaving.
type Leave struct {
	Fate       Fate
	FateDelay  time.Duration
	EventDelay time.Duration // of the server's disconnect handler
}

// Disconnect stops a client. What it owned becomes the server's, and its unit
// loses its UID at once. It does nothing to a client that has left.
func (w *World) Disconnect(m *Machine, leave Leave) {
	if !m.connected || m.IsServer() {
		return
	}
	m.connected = false
	w.clients = without(w.clients, m)
	if unit := m.player; unit != nil {
		m.process.stopped = true
		m.player, unit.player, m.slot.machine = nil, nil, nil
		w.handOver(m)
		if unit.dead {
			w.dropCorpse(unit)
		}
		w.soon(leave.FateDelay, func() { w.meetFate(unit, leave.Fate) })
	}
	w.version++
	w.soon(leave.EventDelay, func() { w.fireSession(w.onDisconnect, m) })
}

func (w *World) soon(delay time.Duration, f func()) {
	if delay > 0 {
		w.After(delay, f)
	} else {
		f()
	}
}

func (w *World) handOver(m *Machine) {
	for _, o := range w.objects {
		if o.owner == m {
			o.owner = w.server
		}
	}
	for _, g := range w.groups {
		if g.owner == m {
			g.owner = w.server
		}
		if g.creator == m {
			g.creator = w.server
		}
	}
}

func (w *World) meetFate(unit *Object, fate Fate) {
	if unit.player != nil { // somebody has taken the slot since
		return
	}
	switch fate {
	case StaysAsAI:
	case Dies:
		w.Kill(unit, unit)
	case Vanishes:
		w.DeleteVehicle(unit.owner, unit)
	}
}
