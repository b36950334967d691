package model

import "time"

// A clock is virtual time and the work that waits for it.
type clock struct {
	now    time.Duration
	made   time.Duration // when the work that is now under way was booked
	agenda []appointment // latest first
}

// An appointment is work that is due at a time. Those of one instant run in the
// order in which they were made.
type appointment struct {
	due, made time.Duration
	thread    *thread // nil for the engine's own work
	step      func()
}

// book puts an appointment behind all that precede it or tie with it. Most are
// due soon, so the search starts from that end.
func (c *clock) book(a appointment) {
	c.agenda = append(c.agenda, a)
	i := len(c.agenda) - 1
	for ; i > 0; i-- {
		other := &c.agenda[i-1]
		if other.due > a.due || other.due == a.due && other.made > a.made {
			break
		}
		c.agenda[i] = *other
	}
	c.agenda[i] = a
}

// after has the engine do something when d has passed.
func (c *clock) after(d time.Duration, step func()) {
	c.book(appointment{due: c.now + d, made: c.now, step: step})
}

// runUntil keeps every appointment up to and including the given time.
func (c *clock) runUntil(limit time.Duration) {
	for len(c.agenda) > 0 && c.agenda[len(c.agenda)-1].due <= limit {
		a := c.agenda[len(c.agenda)-1]
		c.agenda = c.agenda[:len(c.agenda)-1]
		c.now, c.made = a.due, a.made
		if a.thread != nil {
			a.thread.resume(a.step)
		} else {
			a.step()
		}
	}
	c.now, c.made = limit, limit
}

// A poller is a thread that looks for work once a period. To keep runs fast it
// skips the rounds that would find none: whoever makes work calls rouse.
type poller struct {
	*thread
	period time.Duration
	round  func()

	last   time.Duration // when the latest round ended
	busy   bool          // in a round, or booked for the next one
	roused bool          // work came up in the course of a round
}

// rouse makes sure that the next round takes place.
func (p *poller) rouse() {
	if p.thread == nil {
		return
	}
	if p.roused = true; p.busy {
		return
	}
	p.busy = true
	due := p.last + (p.w.now-p.last)/p.period*p.period
	if due < p.w.now || due == p.last || due-p.period <= p.w.made { // a round of this very instant may be yet to come
		due += p.period
	}
	p.w.book(appointment{due: due, made: due - p.period, thread: p.thread, step: func() {
		p.roused = false
		p.round()
	}})
}

// rest ends a round.
func (p *poller) rest() {
	p.last, p.busy = p.w.now, false
	if p.roused {
		p.rouse()
	}
}
