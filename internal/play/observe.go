package play

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/wasp-warfare/waspcheck/internal/engine"
	"github.com/wasp-warfare/waspcheck/spec"
)

var observedKinds = []engine.EffectKind{
	engine.ThreadStarted, engine.ThreadEnded, engine.GroupCreated, engine.GroupRefused, engine.GroupDeleting,
	engine.ObjectCreated, engine.ObjectDeleting, engine.UnitJoined, engine.UnitLeft, engine.Killed, engine.UsedAfterDelete,
	engine.VariableWritten, engine.WatchedWritten, engine.ArrayWritten, engine.Broadcast, engine.PublicSent, engine.PublicDelivered,
	engine.Logged, engine.ScriptFailed, engine.Shown, engine.MissionEnded,
}

// observe turns one effect of the engine into the facts it shows.
func (r *run) observe(e *engine.Effect) {
	switch e.Kind {
	case engine.ThreadStarted:
		r.threadStarted(e.Thread)
	case engine.ThreadEnded:
		r.threadEnded(e.Thread)
	case engine.VariableWritten:
		r.variableWritten(e)
	case engine.WatchedWritten:
		r.globalWritten(e)
	case engine.ArrayWritten:
		r.arrayWritten(e)
	case engine.Broadcast:
		r.broadcast(e)
	case engine.PublicSent:
		r.messageSent(e)
	case engine.PublicDelivered:
		r.messageDelivered(e)
	case engine.Logged:
		r.logged(e)
	case engine.ScriptFailed:
		r.scriptFailed(e)
	case engine.Shown:
		if id := r.identify(e.Thread); id.Role == spec.RoleAFKClock && strings.HasPrefix(string(e.Name), "hint") && aboutIdling.MatchString(e.Text) {
			r.report(e.Thread, spec.AFKWarned{Conn: id.Conn})
		}
	case engine.MissionEnded:
		r.missionEnded(e)
	default:
		r.worldChanged(e)
	}
}

func (r *run) worldChanged(e *engine.Effect) {
	t, o := e.Thread, e.Object
	switch e.Kind {
	case engine.GroupCreated:
		r.introduceGroup(t, e.Group)
	case engine.GroupRefused:
		r.report(t, spec.GroupRefused{Side: sideOf(e.Side)})
	case engine.GroupDeleting:
		if e.OK && sideOf(e.Side) != spec.NoSide {
			r.promote(t, spec.RoleGroupSweep)
			r.report(t, spec.GroupDeleted{Group: groupID(e.Group)})
		}
	case engine.ObjectCreated:
		if r.naming != nil {
			r.introduce(nil, o, *r.naming)
			r.naming = nil
		} else if o.IsMan() {
			r.introduce(t, o, unnamed(o))
		}
	case engine.UnitJoined:
		if r.known[o] {
			r.report(t, spec.Regrouped{Entity: r.entity(o), Group: groupID(e.Group)})
		}
	case engine.UnitLeft:
		if r.known[o] && !o.Deleted() {
			r.report(t, spec.Regrouped{Entity: r.entity(o)})
		}
	case engine.Killed:
		r.report(t, spec.Died{Entity: r.entity(o)})
	case engine.ObjectDeleting:
		if server := r.sim.Server(); e.OK && r.known[o] {
			r.report(t, spec.EntityDeleted{Entity: r.entity(o), KilledHandlers: o.Handlers(server, "killed"), HitHandlers: o.Handlers(server, "hit")})
		}
	case engine.UsedAfterDelete:
		if r.known[o] {
			r.report(t, spec.DeletedUsed{Entity: r.entity(o), Command: e.Text})
		}
	default:
	}
}

func (r *run) introduceGroup(t *engine.Thread, g *engine.Group) {
	name := g.String()
	if request := r.identify(t).request; request != nil {
		name = request.Tag
	}
	if side := sideOf(g.Side()); side != spec.NoSide {
		created := spec.GroupCreated{Group: groupID(g), Side: side, Name: name}
		if c := r.connOn(g.Owner()); c != nil {
			created.Owner = c.id
		}
		r.report(t, created)
	}
}

func (r *run) introduce(t *engine.Thread, o *engine.Object, as spec.EntityCreated) {
	r.known[o] = true
	as.Entity, as.Man, as.Group = spec.EntityID(o.ID()), o.IsMan(), groupID(o.Group())
	r.report(t, as)
}

// unnamed describes an object that the scenario did not make.
func unnamed(o *engine.Object) spec.EntityCreated {
	if o.Group() != nil {
		return spec.EntityCreated{Name: o.String()}
	}
	return spec.EntityCreated{Name: o.Class()}
}

// entity returns an object's identity, introducing it if it is new. A deleted one stays unknown.
func (r *run) entity(o *engine.Object) spec.EntityID {
	if !o.Deleted() && !r.known[o] {
		r.introduce(nil, o, unnamed(o))
	}
	return spec.EntityID(o.ID())
}

// describeWorld gives the facts that add up to the world as boot left it.
func (r *run) describeWorld() {
	server := r.sim.Server()
	for _, g := range r.sim.Groups() {
		if sideOf(g.Side()) == spec.NoSide {
			continue
		}
		r.introduceGroup(nil, g)
		for _, unit := range g.Units() {
			r.entity(unit)
		}
		for _, name := range []engine.Name{varPersistent, varFunds} {
			if value := g.Var(server, name); !value.IsNil() {
				r.variableWritten(&engine.Effect{Machine: server, Group: g, Name: name, Value: value})
			}
		}
	}
	for _, side := range playerSides {
		if hq := r.hq(side); !hq.Deleted() {
			r.introduce(nil, hq, spec.EntityCreated{Name: "hq-" + string(side)})
			r.say(spec.HQAssigned{Entity: r.entity(hq), Side: side})
			r.say(spec.Protected{Entity: r.entity(hq), On: !hq.Var(server, varTrashable).IsNil()})
		}
	}
}

var (
	reapedCount = regexp.MustCompile(`(?i)\breaped[ =:]+(-?\d+)`)
	aboutIdling = regexp.MustCompile(`(?i)afk|kick|idle|inactiv`)
	saysKicked  = regexp.MustCompile(`(?i)\bkick(ed|ing)\b`)
	saysRefused = regexp.MustCompile(`(?i)reject|refus|ignor|denied|unverified|claim|\bnot\b`)
)

// isWarning goes by the level, which the mission's loggers write in capitals.
func isWarning(line string) bool {
	return strings.Contains(line, "WARN") || strings.Contains(line, "ERROR") || strings.Contains(line, "FAIL")
}

func (r *run) logged(e *engine.Effect) {
	if r.log != nil && e.Machine.IsServer() {
		r.log(e.Text)
	}
	id := r.identify(e.Thread)
	if id.Role == spec.RoleCreateGroup {
		if m := reapedCount.FindStringSubmatch(e.Text); m != nil {
			n, _ := strconv.Atoi(m[1])
			r.report(e.Thread, spec.PassReported{Reaped: n})
		}
	}
	warning := id.Role != spec.RoleWorld && isWarning(e.Text)
	if warning || id.Role == spec.RoleCreateGroup || id.Role == spec.RoleLaunchSignal {
		r.report(e.Thread, spec.Logged{Warning: warning, Text: e.Text})
	}
	if id.afk && e.Machine.IsServer() && saysKicked.MatchString(e.Text) && !saysRefused.MatchString(e.Text) {
		if c := r.namedIn(e.Text, id.Conn); c != nil {
			r.report(e.Thread, spec.AFKLogged{Conn: c.id})
		}
	}
}

// namedIn returns the connected player whom a text names, preferring one other than its sender.
func (r *run) namedIn(text string, sender spec.ConnID) (named *connection) {
	words := strings.FieldsFunc(text, func(c rune) bool { return strings.ContainsRune(" []():,\"", c) })
	for _, word := range words {
		c := r.connected(word)
		if c == nil {
			c = r.connected(strings.TrimSuffix(word, "."))
		}
		if c != nil && (named == nil || named.id == sender) {
			named = c
		}
	}
	return named
}

func (r *run) scriptFailed(e *engine.Effect) {
	if r.log != nil && e.Machine.IsServer() {
		r.log(e.Text)
	}
	by := r.identify(e.Thread).Thread
	if by.Role == spec.RoleWorld {
		by.Role = spec.RoleOther
	}
	// The harness only fails when the mission lacks something that every WASP revision has.
	lifecycle := r.isLifecycle(e.At.File) || e.At.File == harnessFile
	r.events = append(r.events, spec.Event{At: r.now(), By: by, Place: placeOf(e.At), Fact: spec.ScriptFailed{Message: e.Value.Str(), Lifecycle: lifecycle}})
}

func (r *run) missionEnded(e *engine.Effect) {
	c := r.connOn(e.Machine)
	if c == nil || c.ending {
		return
	}
	if r.identify(e.Thread).Role == spec.RoleClient || !c.admitted {
		r.report(e.Thread, spec.Dismissed{Conn: c.id})
	} else {
		r.report(e.Thread, spec.Kicked{Conn: c.id})
	}
	r.expel(c)
}
