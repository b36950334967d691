package properties

import (
	"slices"
	"strings"
	"time"

	"github.com/wasp-warfare/waspcheck/spec"
)

// A world is the state that the events so far add up to. Checkers only read it.
// Looking up an identity that no event introduced gives a blank record.
type world struct {
	clock
	spec.Settings
	events  []spec.Event
	current step        // the event being judged; in a timer, the last one
	by      spec.Thread // its thread

	groups     map[spec.GroupID]*group
	groupOrder []*group
	groupCount map[spec.Side]int
	entities   map[spec.EntityID]*entity
	hq         map[spec.Side]*entity
	conns      map[spec.ConnID]*conn
	connOrder  []*conn
	players    map[spec.UID]*player
	pauses     map[spec.ThreadID][]step
}

type group struct {
	id         spec.GroupID
	side       spec.Side
	name       string
	exists     bool
	persistent bool
	flagged    step        // the last write of the flag
	owner      spec.ConnID // the client that made it
	units      int

	// What the mission keeps on a player's team.
	uid     spec.UID
	claimed step
	leader  spec.EntityID
	funds   int
	funded  step
}

type entity struct {
	spec.EntityCreated // its Group is kept current
	exists, dead       bool
	protected          bool
	died               step
	vehicle            *entity // the one it sits in
	crew               []*entity
	holds              int
	released           time.Duration // when something last stopped holding it
	everHeld           bool
}

type conn struct {
	id     spec.ConnID
	player *player
	side   spec.Side
	team   *group // nil until seated
	body   spec.EntityID

	connected, seated, left step
	live, admitted          bool
	enrolled                bool // its team was claimed for its UID while it sat there
}

type player struct {
	uid      spec.UID
	name     string
	latest   *conn
	recorded bool // there is a JIP record
}

func newWorld(trace spec.Trace) *world {
	return &world{
		Settings:   trace.Settings,
		events:     trace.Events,
		current:    noStep,
		groups:     map[spec.GroupID]*group{},
		groupCount: map[spec.Side]int{},
		entities:   map[spec.EntityID]*entity{},
		hq:         map[spec.Side]*entity{},
		conns:      map[spec.ConnID]*conn{},
		players:    map[spec.UID]*player{},
		pauses:     map[spec.ThreadID][]step{},
	}
}

// lookup returns m[key], first storing a copy of blank there if need be.
func lookup[K comparable, V any](m map[K]*V, key K, blank V) *V {
	if v := m[key]; v != nil {
		return v
	}
	v := new(V)
	*v, m[key] = blank, v
	return v
}

func (w *world) group(id spec.GroupID) *group {
	return lookup(w.groups, id, group{id: id, flagged: noStep, claimed: noStep, funded: noStep})
}

func (w *world) entity(id spec.EntityID) *entity {
	return lookup(w.entities, id, entity{died: noStep})
}

func (w *world) player(uid spec.UID) *player {
	return lookup(w.players, uid, player{uid: uid, name: "UID " + string(uid)})
}

func (w *world) conn(id spec.ConnID) *conn {
	if c := w.conns[id]; c != nil {
		return c
	}
	return lookup(w.conns, id, conn{id: id, player: w.player(""), connected: noStep, seated: noStep, left: noStep})
}

// client returns the connection that the current event's thread works for.
func (w *world) client() *conn { return w.conn(w.by.Conn) }

// byMission reports whether the current event is the work of the mission's scripts.
func (w *world) byMission() bool { return w.by.Role != spec.RoleWorld }

// timeOf returns when an event happened.
func (w *world) timeOf(s step) time.Duration {
	if s == noStep {
		return 0
	}
	return w.events[s].At
}

func (w *world) since(s step) time.Duration { return w.now - w.timeOf(s) }

// pause returns the event that last paused a thread, if any did.
func (w *world) pause(thread spec.ThreadID) step {
	if all := w.pauses[thread]; len(all) > 0 {
		return all[len(all)-1]
	}
	return noStep
}

// occupant returns the live connection seated in a team, or nil.
func (w *world) occupant(team *group) *conn {
	for _, c := range w.connOrder {
		if c.live && c.team == team {
			return c
		}
	}
	return nil
}

// pausedAt returns the event that had a thread paused when the given step
// happened, if it was. That is how a check and its act come apart.
func (w *world) pausedAt(thread spec.ThreadID, at step) step {
	for _, s := range w.pauses[thread] {
		if p, _ := w.events[s].Fact.(spec.Paused); s < at && w.timeOf(at) <= w.timeOf(s)+p.For {
			return s
		}
	}
	return noStep
}

// raced reports whether the connection began, or its slot was taken again,
// while the cleanup for it or for another could still be pending.
func (w *world) raced(c *conn) bool {
	overlap := func(earlier, later *conn) bool {
		return !earlier.live && w.timeOf(later.connected) < w.timeOf(earlier.left)+w.cleanupWindow(earlier)
	}
	return slices.ContainsFunc(w.connOrder, func(other *conn) bool {
		return c.shares(other) && (other.id < c.id && overlap(other, c) || other.id > c.id && overlap(c, other))
	})
}

// shares reports whether two connections have the same player or the same slot.
func (c *conn) shares(other *conn) bool {
	return other.player == c.player || (c.team != nil && other.team == c.team)
}

// cause qualifies a symptom seen on a connection. The damage of a race with a
// cleanup outlasts it and takes many forms, so if the player or the slot has been
// through one, that is the cause, and the details would only split it.
func (w *world) cause(c *conn, symptom string, details ...string) string {
	if slices.ContainsFunc(w.connOrder, func(other *conn) bool { return c.shares(other) && w.raced(other) }) {
		return symptom + "/after-cleanup-race"
	}
	return symptom + strings.Join(details, "")
}

// when returns a detail for cause, if it applies.
func when(applies bool, detail string) string {
	if applies {
		return "/" + detail
	}
	return ""
}

// cleanupWindow is how long after a leave its cleanup may still be pending.
func (w *world) cleanupWindow(c *conn) time.Duration {
	window := spec.CleanupDelay + 100*time.Millisecond + w.stalled
	if c.left != noStep {
		left, _ := w.events[c.left].Fact.(spec.Left)
		window += left.Noticed
	}
	return window
}

func (w *world) isHQ(e *entity) bool { return e == w.hq[spec.West] || e == w.hq[spec.East] }

func (g *group) reapable() bool { return g.exists && g.units == 0 && !g.persistent }

func (e *entity) held() bool { return e.holds > 0 || e.vehicle != nil }

func (e *entity) crewed() bool {
	return slices.ContainsFunc(e.crew, func(u *entity) bool { return !u.dead })
}

// remains names a dead entity in a message.
func (e *entity) remains() string {
	if e.Man {
		return "the body of " + e.Name
	}
	return "the wreck of " + e.Name
}
