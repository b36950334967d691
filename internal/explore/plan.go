package explore

import (
	"slices"

	"github.com/wasp-warfare/waspcheck/spec"
)

// A Plan says which scenarios to play. Its budget is a count, never a time.
type Plan struct {
	First []spec.Scenario // played before the generated ones, by every shard
	Seed  uint64
	Runs  int // generated scenarios, over all shards
	// This is shard Shard of Shards, counting from 1. Zero means the only one.
	Shard, Shards int
	// Doubts are other behaviours that the engine may have. A few scenarios assume one each.
	Doubts []spec.Assumption
	Rules  []spec.RuleID // nil means all
	// Progress, if set, is called from any goroutine as work gets done.
	Progress func(stage string, done, total int)
}

// doubtEvery is prime, so that doubts meet every lobby.
const doubtEvery = 17

// share returns the range of generated scenarios that falls to this shard.
func (p Plan) share() (from, to int) {
	shard, shards := max(p.Shard, 1), max(p.Shards, 1)
	return p.Runs * (shard - 1) / shards, p.Runs * shard / shards
}

// Len returns how many scenarios this shard plays.
func (p Plan) Len() int {
	from, to := p.share()
	return len(p.First) + to - from
}

// Scenario returns scenario i of this shard.
func (p Plan) Scenario(i int) spec.Scenario {
	if i < len(p.First) {
		return p.First[i]
	}
	from, _ := p.share()
	index := from + i - len(p.First)
	s := Generate(p.Seed, index)
	if len(p.Doubts) > 0 && index%doubtEvery == doubtEvery-1 {
		s.Assumptions = []spec.Assumption{p.Doubts[index/doubtEvery%len(p.Doubts)]}
	}
	return s
}

func (p Plan) selects(id spec.RuleID) bool { return p.Rules == nil || slices.Contains(p.Rules, id) }

func (p Plan) report(stage string, done, total int) {
	if p.Progress != nil {
		p.Progress(stage, done, total)
	}
}
