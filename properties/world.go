package properties

import (
	"slices"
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
	pausedAt   map[spec.ThreadID]step
}

type group struct {
	id         spec.GroupID
	side       spec.Side
	name       string
	exists     bool
	persistent bool
	flagged    step // the last write of the flag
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
		pausedAt:   map[spec.ThreadID]step{},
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
	if s, ok := w.pausedAt[thread]; ok {
		return s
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

// circumstance qualifies a cause when the connection began, or its slot was
// taken again, while another's cleanup could still be pending. A defect that
// needs such a race is not the same as one that does not.
func (w *world) circumstance(c *conn) string {
	overlap := func(earlier, later *conn) bool {
		return !earlier.live && w.timeOf(later.connected) < w.timeOf(earlier.left)+w.cleanupWindow(earlier)
	}
	for _, other := range w.connOrder {
		related := other.player == c.player || (c.team != nil && other.team == c.team)
		if related && (other.id < c.id && overlap(other, c) || other.id > c.id && overlap(c, other)) {
			return "/during-cleanup"
		}
	}
	return ""
}

// cleanupWindow is how long after a leave its cleanup may still be pending.
func (w *world) cleanupWindow(c *conn) time.Duration {
	window := 2*spec.CleanupDelay + w.stalled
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
