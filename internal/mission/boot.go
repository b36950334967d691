package mission

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/wasp-warfare/waspcheck/internal/engine"
)

const (
	bootTimeout = 120 * time.Second
	// The towns finish a little after the server's init script. They get until
	// settledBy, which leaves a client time to join "at launch" (time <= 7).
	settledBy = 3900 * time.Millisecond
	bootStep  = 100 * time.Millisecond
)

var defaultPool = map[engine.Side]int{engine.West: 4, engine.East: 4, engine.Resistance: 1}

// ScriptError is an error that a script raised during boot.
type ScriptError struct {
	File    string
	Line    int
	Message string
	Compile bool // a syntax error
}

// Sim is one booted world. It belongs to one goroutine.
type Sim struct {
	*engine.World
	DB *Database
	// BootErrors holds each distinct error of the server's boot and of loading
	// the warm clients.
	BootErrors []ScriptError
	// ClientStalledAt is the waitUntil that kept a warm client from reaching
	// Init_Client.sqf, or the zero Place.
	ClientStalledAt engine.Place

	admitter *admitter
	gaveUp   string // the log line in which the mission said that a boot wait timed out
}

// Boot runs the mission's boot on a new world, loads the warm clients, and takes
// the snapshot. The observer may be nil, and stays installed. If boot does not
// finish, the error is an *engine.Inconclusive and the Sim is good only for reading.
func (m *Mission) Boot(observe engine.Observer) (*Sim, error) {
	s := &Sim{World: engine.New(m.config), DB: &Database{}, admitter: newAdmitter(m)}
	s.DB.reset()
	s.Hooks.Admit, s.Hooks.Extension = s.admitter.admit, s.DB.Call
	s.Assume(m.options.Assume)
	if observe == nil {
		s.Observe(s.note, engine.ScriptFailed, engine.Logged)
	} else {
		s.Observe(func(e *engine.Effect) { s.note(e); observe(e) })
	}
	defer s.Observe(observe)

	s.Start()
	if err := s.seatLaunchers(m.options); err != nil {
		return s, err
	}
	if err := s.bootServer(); err != nil {
		return s, err
	}
	if err := s.RunUntil(s.Now()); err != nil {
		return s, err
	}
	s.warmClients(m.options.Warm)
	s.SetBudget(engine.DefaultBudget)
	s.Snapshot()
	s.DB.atBoot = len(s.DB.tickets)
	return s, nil
}

// Reset returns to the moment after boot, with a new stream of random numbers and
// a healthy, empty database.
func (s *Sim) Reset(seed uint64) {
	s.Restore()
	s.Seed(seed)
	s.DB.reset()
}

func (s *Sim) note(e *engine.Effect) {
	switch e.Kind {
	case engine.ScriptFailed:
		found := ScriptError{File: e.At.File, Line: e.At.Line, Message: e.Value.Str(), Compile: e.OK}
		if !slices.Contains(s.BootErrors, found) {
			s.BootErrors = append(s.BootErrors, found)
		}
	case engine.Logged:
		if s.gaveUp == "" && (strings.Contains(e.Text, "INITFAIL|") || strings.Contains(e.Text, "HANGGUARD|")) {
			s.gaveUp = e.Text
		}
	default:
	}
}

func (s *Sim) seatLaunchers(options Options) error {
	if l := options.Host; l != nil {
		slot, err := s.freeSlot(*l)
		if err != nil {
			return err
		}
		s.Host(l.Player, slot)
	}
	for _, l := range options.AtLaunch {
		slot, err := s.freeSlot(l)
		if err != nil {
			return err
		}
		s.Seat(s.Connect(l.Player), slot, engine.Replay{})
	}
	return nil
}

// freeSlot counts only the slots that are meant for the launcher's kind of client,
// if the side labels any as headless.
func (s *Sim) freeSlot(l Launcher) (*engine.Slot, error) {
	slots := s.Slots(l.Side)
	if slices.ContainsFunc(slots, forHeadless) {
		slots = slices.DeleteFunc(slots, func(slot *engine.Slot) bool { return forHeadless(slot) != l.Headless })
	}
	if l.Slot < 0 || l.Slot >= len(slots) || slots[l.Slot].Machine() != nil {
		return nil, &engine.Inconclusive{Reason: fmt.Sprintf("side %s has no free slot %d for %s", l.Side, l.Slot, l.Name)}
	}
	return slots[l.Slot], nil
}

func (s *Sim) bootServer() error {
	for init := &s.admitter.serverInit; *init == nil || !(*init).Done(); {
		if s.Now() >= bootTimeout {
			return s.unfinished(fmt.Sprintf("Init_Server.sqf had not finished after %.0f s", bootTimeout.Seconds()))
		}
		if err := s.RunUntil(s.Now() + bootStep); err != nil {
			return err
		}
	}
	broken := slices.ContainsFunc(s.BootErrors, func(e ScriptError) bool {
		return e.Compile && e.File == s.admitter.serverInit.Origin().File
	})
	if full := s.Server().Get("serverinitfull"); broken || !full.IsNil() && !full.Bool() {
		return s.unfinished("Init_Server.sqf ended without setting serverInitFull")
	}
	if s.gaveUp != "" {
		return s.unfinished("the mission gave up waiting and logged " + s.gaveUp)
	}
	for s.Now() < settledBy && slices.ContainsFunc(s.Threads(), isBootThread) {
		if err := s.RunUntil(s.Now() + bootStep); err != nil {
			return err
		}
	}
	return nil
}

func isBootThread(t *engine.Thread) bool { return t.Admission() == engine.Run }

// unfinished points at the likeliest cause: a broken boot script, or else the
// line at which one is waiting.
func (s *Sim) unfinished(what string) error {
	err := &engine.Inconclusive{Reason: "boot did not finish: " + what}
	for _, e := range s.BootErrors {
		if e.Compile && IsBootScript(e.File) {
			err.Reason += fmt.Sprintf(" (syntax error: %s)", e.Message)
			err.At = engine.Place{File: e.File, Line: e.Line}
			return err
		}
	}
	if t := s.admitter.serverInit; t != nil && !t.Done() {
		err.At = t.At()
	} else if i := slices.IndexFunc(s.Threads(), isBootThread); i >= 0 {
		err.At = s.Threads()[i].At()
	}
	return err
}

func (s *Sim) warmClients(pool map[engine.Side]int) {
	headless := pool == nil
	if pool == nil {
		pool = defaultPool
	}
	for _, side := range []engine.Side{engine.West, engine.East, engine.Resistance, engine.Civilian} {
		if len(s.Slots(side)) == 0 {
			continue
		}
		for range pool[side] {
			if !s.Warm(side, false) {
				break
			}
		}
	}
	if stalled := s.Stalled(); len(stalled) > 0 {
		s.ClientStalledAt = stalled[0].At()
	}
	if slots := s.HeadlessSlots(); headless && len(slots) > 0 {
		s.Warm(slots[0].Side(), true)
	}
}

// TeamSlots returns the slots of a side that the mission made into teams.
func (s *Sim) TeamSlots(side engine.Side) []*engine.Slot {
	return slices.DeleteFunc(s.Slots(side), func(slot *engine.Slot) bool {
		return forHeadless(slot) || slot.Group().Var(s.Server(), "wfbe_side").IsNil()
	})
}

// HeadlessSlots returns the slots that are labelled for headless clients, or
// failing those the civilian ones.
func (s *Sim) HeadlessSlots() []*engine.Slot {
	all := slices.Concat(s.Slots(engine.Civilian), s.Slots(engine.West), s.Slots(engine.East))
	if labelled := slices.DeleteFunc(all, func(slot *engine.Slot) bool { return !forHeadless(slot) }); len(labelled) > 0 {
		return labelled
	}
	return s.Slots(engine.Civilian)
}

func forHeadless(slot *engine.Slot) bool {
	return strings.Contains(strings.ToLower(slot.Description()), "headless")
}
