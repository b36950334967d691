package mission

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/wasp-warfare/waspcheck/internal/engine"
	"github.com/wasp-warfare/waspcheck/internal/lifecycle"
	"github.com/wasp-warfare/waspcheck/internal/sqf"
	"github.com/wasp-warfare/waspcheck/internal/sqf/syntax"
)

// Scripts are known by file name, in lower case, so that folders may move.

const serverInit = "init_server.sqf"

// bootScripts run when launched as whole files; what they launch is judged on its
// own. The personal ones need to know who the player is.
var (
	bootScripts = set("init_hclobbylock.sqf", "initjipcompatible.sqf", "init_version.sqf", "init_common.sqf",
		"init_towns.sqf", "init_town.sqf", "init_townmode.sqf", serverInit)
	personalScripts = set("init_client.sqf", "init_hc.sqf")
)

// parkedScripts are parked even when lifecycle code launches them. The first sets
// up markers, actions and weapons for every unit; the second restarts loops that
// are parked.
var parkedScripts = set("init_unit.sqf", "server_coreloop_supervisor.sqf")

func set(names ...string) map[string]bool {
	s := make(map[string]bool, len(names))
	for _, name := range names {
		s[name] = true
	}
	return s
}

// IsLifecycleScript reports whether a file's name or folder marks it as lifecycle
// code, which runs whoever launches it, as does whatever it launches.
func IsLifecycleScript(path string) bool {
	return lifecycle.IsScript(path) || lifecycle.BaseName(path) == "updateclient.sqf"
}

// IsBootScript reports whether a file is one of the init scripts that boot runs.
func IsBootScript(path string) bool {
	return bootScripts[lifecycle.BaseName(path)] || personalScripts[lifecycle.BaseName(path)]
}

// Parked is a launch that was not run.
type Parked struct{ Code, LaunchedAt engine.Place }

// Compare orders launches by their code, and then by where they were made.
func (p Parked) Compare(q Parked) int {
	return cmp.Or(p.Code.Compare(q.Code), p.LaunchedAt.Compare(q.LaunchedAt))
}

// fileRole is what a file's name says about it.
type fileRole struct {
	name                              string
	boot, personal, lifecycle, parked bool
}

// An admitter is the Admit hook of one world.
type admitter struct {
	mission    *Mission
	files      map[string]fileRole
	parked     map[Parked]bool
	recognised map[string]bool // files admitted for what they do, not for their name
	serverInit *engine.Thread
}

func newAdmitter(m *Mission) *admitter {
	return &admitter{mission: m, files: map[string]fileRole{}, parked: map[Parked]bool{}, recognised: map[string]bool{}}
}

func (a *admitter) role(path string) fileRole {
	role, ok := a.files[path]
	if !ok {
		name := lifecycle.BaseName(path)
		role = fileRole{
			name: name, boot: bootScripts[name] || strings.EqualFold(path, "init.sqf"), personal: personalScripts[name],
			lifecycle: IsLifecycleScript(path), parked: parkedScripts[name],
		}
		a.files[path] = role
	}
	return role
}

func (a *admitter) admit(t *engine.Thread) engine.Admission {
	admission := a.decide(t)
	if admission == engine.Park {
		a.parked[Parked{t.Origin(), t.LaunchedAt()}] = true
	}
	return admission
}

func (a *admitter) decide(t *engine.Thread) engine.Admission {
	role, wholeFile := a.role(t.Origin().File), t.Launch() == engine.ByExecVM
	switch {
	case t.Launch() == engine.ByExecFSM:
		return engine.Park
	case role.lifecycle:
		return engine.Trust
	case role.parked:
		return engine.Park
	case role.personal && wholeFile:
		return engine.RunWhenSeated
	case role.boot && wholeFile:
		if role.name == serverInit && a.serverInit == nil {
			a.serverInit = t
		}
		return engine.Run
	case role.name == "init_town.sqf": // its inline thread gives the town a side, which boot waits for
		return engine.Run
	case t.Parent() != nil && t.Parent().Admission() == engine.Trust:
		return engine.Trust
	}
	switch a.mission.purposeOf(t.Code()) {
	case doesLifecycle:
		if !role.boot && !role.personal {
			a.recognised[t.Origin().File] = true
		}
		return engine.Trust
	case launchesLifecycle:
		return engine.Run
	default:
		return engine.Park
	}
}

// purpose is what a piece of code is for, as far as its words tell.
type purpose uint8

const (
	unrelated purpose = iota
	launchesLifecycle
	doesLifecycle
)

func (m *Mission) purposeOf(code *sqf.Code) purpose {
	if p, ok := m.purposes.Load(code); ok {
		return p.(purpose)
	}
	p := judge(wordsOf(code))
	m.purposes.Store(code, p)
	return p
}

// words holds the commands, variables and strings of some code, in lower case.
type words map[string]bool

func wordsOf(code *sqf.Code) words {
	found := words{}
	if root := code.Syntax(); root != nil {
		syntax.Walk(root, func(n *syntax.Node) bool {
			switch n.Kind {
			case syntax.Nular, syntax.Unary, syntax.Binary:
				found[n.Command.String()] = true
			case syntax.Variable, syntax.Assign, syntax.String:
				found[strings.ToLower(n.Text)] = true
			default:
			}
			return true
		})
	}
	return found
}

func (w words) any(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return w[name] })
}

func (w words) anyMatch(match func(string) bool) bool {
	for word := range w {
		if match(word) {
			return true
		}
	}
	return false
}

// judge recognises a lifecycle loop under a new name. Loops that create units or
// vehicles hand them to the reapers too, but are AI, and stay parked.
func judge(w words) purpose {
	reaps := w.any("trashobject", "wfbe_se_fnc_handleemptyvehicle", "handleemptyvehicle", "gc_collector", "emptyqueu") ||
		w["allgroups"] && w["deletegroup"] || w["alldead"] && w["deletevehicle"]
	enrols := w.any("requestjoin", "requestfundsresend", "wfbe_client_has_connected_at_launch", "wfbe_c_player_object",
		"client_init_ready", "wfbe_se_fnc_onplayerconnected", "wfbe_se_fnc_onplayerdisconnected", "connected-hc",
		"kickafk", "afkthresholdexceededname", "a2waspdatabase") ||
		w["wfbe_uid"] && w["wfbe_teamleader"] ||
		w.anyMatch(func(s string) bool { return strings.HasPrefix(s, "wfbe_se_fnc_calldatabase") })
	creates := w.anyMatch(func(s string) bool {
		return strings.HasSuffix(s, "createvehicle") || strings.HasSuffix(s, "createunit") || strings.HasSuffix(s, "createteam")
	})
	switch {
	case (reaps || enrols) && !creates:
		return doesLifecycle
	case w.anyMatch(func(s string) bool { return strings.HasSuffix(s, ".sqf") && (IsLifecycleScript(s) || IsBootScript(s)) }):
		return launchesLifecycle
	default:
		return unrelated
	}
}

// Parked lists, in order, every launch that has been parked since boot began.
func (s *Sim) Parked() []Parked {
	return slices.SortedFunc(maps.Keys(s.admitter.parked), Parked.Compare)
}

// IsLifecycle reports whether a file is lifecycle code or an init script that it
// needs: by its name, or because it was launched and recognised by what it does.
func (s *Sim) IsLifecycle(path string) bool {
	return s.admitter.role(path).lifecycle || lifecycle.IsHost(path) || s.admitter.recognised[path]
}
