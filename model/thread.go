package model

import (
	"slices"
	"time"

	"github.com/wasp-warfare/waspcheck/spec"
)

// A thread is one run of a script. It ends with the first step that leaves
// nothing to be done later.
type thread struct {
	spec.Thread
	w      *world
	place  spec.Place
	client *conn // the machine it runs on; nil for the server

	announced   bool // its launch is in the trace, so its end will be
	waiting     bool // it has a step on the agenda
	unscheduled bool // it cannot be paused, as in an event handler or an isNil block
}

// A pause is a scenario's order to suspend a thread.
type pause struct {
	role   spec.Role
	point  spec.Mode
	passes int // how many more times the point has to be reached
	length time.Duration
}

// newThread makes a server thread that works for c, which may be nil.
func (w *world) newThread(role spec.Role, c *conn, script string) *thread {
	w.threads++
	return &thread{Thread: spec.Thread{ID: w.threads, Role: role, Conn: c.identity()}, w: w, place: spec.Place{File: script}}
}

// onClient makes a thread on c's machine, which stops when c leaves, or on the server if c is nil.
func (w *world) onClient(role spec.Role, c *conn, script string) *thread {
	t := w.newThread(role, c, script)
	t.client = c
	return t
}

// start queues the thread's first step.
func (t *thread) start(first func()) {
	delay, _ := t.reach(spec.BeforeStart)
	t.sleep(delay, first)
}

// spawn starts child, and says so in the trace. Its subject may be nil.
func (t *thread) spawn(child *thread, subject *entity, first func()) {
	child.announced = true
	t.emit(spec.Spawned{Thread: child.Thread, Entity: subject.identity()})
	child.start(first)
}

func (t *thread) resume(step func()) {
	if t.client != nil && !t.client.live {
		return
	}
	t.waiting = false
	step()
	if t.announced && !t.waiting {
		t.emit(spec.Ended{})
	}
}

func (t *thread) sleep(d time.Duration, next func()) {
	t.waiting = true
	t.w.book(appointment{due: t.w.now + d, made: t.w.now, thread: t, step: next})
}

// before marks a point at which the scheduler may suspend the thread. The first
// thing that next does is the command which the point names.
func (t *thread) before(point spec.Mode, next func()) {
	if length, paused := t.reach(point); paused {
		t.sleep(length, next)
	} else {
		next()
	}
}

// reach counts the thread's arrival at a point, and says whether a pause takes hold.
func (t *thread) reach(point spec.Mode) (length time.Duration, paused bool) {
	w := t.w
	for i := range w.pauses {
		p := &w.pauses[i]
		matches := p.point == point || p.point == spec.BeforeAny && point != spec.BeforeStart
		if t.unscheduled || p.role != t.Role || !matches {
			continue
		}
		if p.passes--; p.passes == 0 {
			length = p.length
			w.pauses = slices.Delete(w.pauses, i, i+1)
			t.emit(spec.Paused{For: length})
			w.releaseHeldActions()
			return length, true
		}
	}
	return 0, false
}

// at moves the thread to a line of its script.
func (t *thread) at(line int) *thread {
	t.place.Line = line
	return t
}

// call enters another script, and returns the way back.
func (t *thread) call(script string) (leave func()) {
	caller := t.place
	t.place = spec.Place{File: script}
	return func() { t.place = caller }
}

func (t *thread) emit(fact spec.Fact) {
	t.w.events = append(t.w.events, spec.Event{At: t.w.now, By: t.Thread, Place: t.place, Fact: fact})
}

// each is forEach for a body that may be suspended: visit calls next to go on.
func each[T any](items []T, visit func(item T, next func()), done func()) {
	var next func()
	next = func() {
		if len(items) == 0 {
			done()
			return
		}
		item := items[0]
		items = items[1:]
		visit(item, next)
	}
	next()
}
