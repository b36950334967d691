package gate

import (
	"sync"

	"github.com/wasp-warfare/waspcheck/internal/play"
	"github.com/wasp-warfare/waspcheck/spec"
)

// Remember makes a mission play each scenario only once, however many checks it
// takes part in. It keeps every trace, so it suits a few checks in a row, not a long search.
func (s *Subject) Remember() { s.memory = &memory{plays: map[string]remembered{}} }

type memory struct {
	players []*play.Player // kept for the lines that they have covered
	mu      sync.Mutex
	plays   map[string]remembered // by the scenario's text
}

type remembered struct {
	trace spec.Trace
	err   error
}

func (m *memory) player(i int, stage *play.Stage) rememberingPlayer {
	for len(m.players) <= i {
		m.players = append(m.players, stage.NewPlayer())
	}
	return rememberingPlayer{m.players[i], m}
}

type rememberingPlayer struct {
	*play.Player
	*memory
}

func (p rememberingPlayer) Play(s spec.Scenario) (spec.Trace, error) {
	key := s.String()
	p.mu.Lock()
	r, ok := p.plays[key]
	p.mu.Unlock()
	if !ok {
		r.trace, r.err = p.Player.Play(s)
		p.mu.Lock()
		p.plays[key] = r
		p.mu.Unlock()
	}
	return r.trace, r.err
}
