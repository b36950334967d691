package play

import (
	"errors"
	"fmt"
	"slices"

	"github.com/wasp-warfare/waspcheck/internal/engine"
	"github.com/wasp-warfare/waspcheck/internal/explore"
	"github.com/wasp-warfare/waspcheck/internal/mission"
	"github.com/wasp-warfare/waspcheck/spec"
)

// maxWorlds bounds a player's memory. It is more than the generated and the golden scenarios need.
const maxWorlds = 10

// A Player plays scenarios on one goroutine.
type Player struct {
	stage  *Stage
	worlds []*world // the most recently used last
	// retired holds the coverage of worlds that were dropped.
	retired []engine.Place
	// Log, if set, receives the server's RPT: each run's lines, after those of its boot.
	Log func(line string)
}

// NewPlayer returns a player, which boots nothing until it has to.
func (s *Stage) NewPlayer() *Player { return &Player{stage: s} }

// Play runs a scenario. If the error is an [*explore.Obstacle], the trace holds
// what happened up to it; any other error is a fault of the scenario.
func (p *Player) Play(s spec.Scenario) (spec.Trace, error) {
	assume := p.stage.options.Assume
	for _, a := range s.Assumptions {
		var err error
		if assume, err = assume.With(a.Switch, a.Value); err != nil {
			return spec.Trace{}, err
		}
	}
	w, err := p.world(s.Params)
	if err != nil {
		return spec.Trace{}, err
	}
	if p.Log != nil {
		for _, line := range w.bootLog {
			p.Log(line)
		}
	}
	if w.unfinished != nil {
		return spec.Trace{Shows: spec.AspectThreads, Events: w.baseline}, obstacle(w.unfinished)
	}
	return w.play(s, assume, p.Log)
}

func obstacle(err error) error {
	var stop *engine.Inconclusive
	if errors.As(err, &stop) {
		return &explore.Obstacle{Reason: stop.Reason, Place: placeOf(stop.At)}
	}
	return err
}

func placeOf(p engine.Place) spec.Place { return spec.Place{File: p.File, Line: p.Line} }

func (p *Player) world(params []spec.Param) (*world, error) {
	overrides, key := p.stage.overrides(params)
	if i := slices.IndexFunc(p.worlds, func(w *world) bool { return w.key == key }); i >= 0 {
		w := p.worlds[i]
		p.worlds = append(slices.Delete(p.worlds, i, i+1), w)
		return w, nil
	}
	m, err := p.stage.mission.WithParams(overrides)
	if err != nil {
		return nil, err
	}
	w, err := boot(p.stage, m, key)
	if err != nil {
		return nil, fmt.Errorf("booting %s: %w", p.stage.tree, err)
	}
	if len(p.worlds) == maxWorlds {
		p.retired = append(p.retired, p.worlds[0].sim.Covered()...)
		p.worlds = slices.Delete(p.worlds, 0, 1)
	}
	p.worlds = append(p.worlds, w)
	return w, nil
}

// A Survey is what a player has learnt of the mission besides the traces.
type Survey struct {
	Missing     map[spec.RuleID]string // the part that this revision lacks for a rule
	Parked      []mission.Parked
	Covered     []engine.Place // with repeats
	StandIns    []string       // the sinks and canned answers used, with repeats
	IsLifecycle func(file string) bool
}

// Survey boots the mission if need be, and reports on everything played so far.
func (p *Player) Survey() (Survey, error) {
	plain, err := p.world(nil)
	if err != nil {
		return Survey{}, err
	}
	s := Survey{Missing: plain.missing, Covered: slices.Clone(p.retired), IsLifecycle: plain.sim.IsLifecycle}
	for _, w := range p.worlds {
		s.Parked = append(s.Parked, w.sim.Parked()...)
		s.Covered = append(s.Covered, w.sim.Covered()...)
		s.StandIns = append(s.StandIns, w.sim.StandIns()...)
	}
	return s, nil
}
