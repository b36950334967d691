package properties

import (
	"cmp"
	"slices"
	"time"
)

// settle is the time allowed for work that the mission does at once or after a
// short sleep, such as a cleanup.
const settle = 5 * time.Second

// A clock keeps the checkers' deadlines.
type clock struct {
	now     time.Duration
	stalled time.Duration // the sum of all pauses so far
	timers  []timer       // latest first
}

type timer struct {
	due  time.Duration
	fire func()
}

// after calls fire once d has passed, and on top of it the length of every pause.
func (c *clock) after(d time.Duration, fire func()) {
	due := c.now + d
	i, _ := slices.BinarySearchFunc(c.timers, due, func(t timer, due time.Duration) int { return cmp.Compare(due, t.due) })
	c.timers = slices.Insert(c.timers, i, timer{due, fire})
}

// advance fires the timers that are due before the given time.
func (c *clock) advance(to time.Duration) {
	for len(c.timers) > 0 {
		next := c.timers[len(c.timers)-1]
		if next.due+c.stalled >= to {
			break
		}
		c.timers = c.timers[:len(c.timers)-1]
		c.now = max(c.now, next.due+c.stalled)
		next.fire()
	}
	c.now = to
}
