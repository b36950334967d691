package play

import (
	"maps"
	"slices"
	"strings"

	"github.com/wasp-warfare/waspcheck/internal/mission"
	"github.com/wasp-warfare/waspcheck/spec"
)

// A Survey is what players have learnt of the mission besides the traces.
type Survey struct {
	Missing     map[spec.RuleID]string // the part that this revision lacks for a rule
	IsLifecycle func(file string) bool
	Parked      map[mission.Parked]bool
	Covered     map[spec.Place]bool // the lines that ran, if Options.Coverage is set

	files map[string]string // as in Stage
}

// Home returns the script whose job it was to prevent a finding, or "".
func (s *Survey) Home(id spec.RuleID, cause string) string {
	if strings.HasSuffix(cause, "/on-client") {
		return s.files[clientSweepScript]
	}
	for script, rules := range homes {
		if slices.Contains(rules, id) {
			return s.files[script]
		}
	}
	return ""
}

// Merge adds what another survey of the same mission holds.
func (s *Survey) Merge(other Survey) {
	if s.Parked == nil {
		s.Parked, s.Covered = map[mission.Parked]bool{}, map[spec.Place]bool{}
	}
	maps.Copy(s.Parked, other.Parked)
	maps.Copy(s.Covered, other.Covered)
	if other.IsLifecycle != nil {
		s.Missing, s.files, s.IsLifecycle = other.Missing, other.files, other.IsLifecycle
	}
}

func (w *world) survey() Survey {
	s := Survey{Parked: map[mission.Parked]bool{}, Covered: map[spec.Place]bool{}}
	for _, p := range w.sim.Parked() {
		s.Parked[p] = true
	}
	for _, at := range w.sim.Covered() {
		s.Covered[placeOf(at)] = true
	}
	return s
}

// Survey boots the mission if need be, and reports on everything played so far.
func (p *Player) Survey() (Survey, error) {
	plain, err := p.world(nil)
	if err != nil {
		return Survey{}, err
	}
	s := Survey{Missing: plain.missing, files: p.stage.files, IsLifecycle: plain.isLifecycle}
	s.Merge(p.retired)
	for _, w := range p.worlds {
		s.Merge(w.survey())
	}
	return s, nil
}
