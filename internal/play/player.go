package play

import (
	"errors"
	"fmt"
	"slices"

	"github.com/wasp-warfare/waspcheck/internal/engine"
	"github.com/wasp-warfare/waspcheck/internal/explore"
	"github.com/wasp-warfare/waspcheck/spec"
)

// maxWorlds bounds a player's memory. It is one more than the generated scenarios need.
const maxWorlds = 5

// A Player plays scenarios on one goroutine.
type Player struct {
	stage   *Stage
	worlds  []*world // the most recently used last
	retired Survey   // what the worlds that were dropped had learnt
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
		return spec.Trace{Shows: spec.AspectThreads, Events: w.baseline}, obstacle(w.unfinished, false)
	}
	return w.play(s, assume, p.Log)
}

func obstacle(err error, spent bool) error {
	var stop *engine.Inconclusive
	if errors.As(err, &stop) {
		return &explore.Obstacle{Reason: stop.Reason, Place: placeOf(stop.At), Spent: spent}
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
		p.retired.Merge(p.worlds[0].survey())
		p.worlds = slices.Delete(p.worlds, 0, 1)
	}
	p.worlds = append(p.worlds, w)
	return w, nil
}
