package engine

import (
	"maps"
	"slices"

	"github.com/wasp-warfare/waspcheck/internal/sqf"
)

// A snapshot copies the engine's own records, which are small, and leaves
// variables, arrays and script frames to the interpreter's undo journal.
type snapshot struct {
	mark      sqf.Mark
	state     state
	objects   []copyOf[Object]
	groups    []copyOf[Group]
	threads   []copyOf[Thread]
	machines  []copyOf[Machine]
	processes []copyOf[process]
	slots     []copyOf[Slot]
}

type copyOf[T any] struct {
	at    *T
	value T
}

func copies[T any](records []*T) []copyOf[T] {
	out := make([]copyOf[T], 0, len(records))
	for _, r := range records {
		if r != nil {
			out = append(out, copyOf[T]{r, *r})
		}
	}
	return out
}

func putBack[T any](saved []copyOf[T]) {
	for i := range saved {
		*saved[i].at = saved[i].value
	}
}

// Snapshot records the present for Restore, replacing any earlier record. It
// must not be called from a callback or an observer.
func (w *World) Snapshot() { w.saved = w.snapshot() }

// Restore returns to the snapshot exactly. Entities, machines and threads made
// since must not be used again.
func (w *World) Restore() {
	if w.saved == nil {
		panic("engine: Restore without Snapshot")
	}
	w.restore(w.saved)
}

func (w *World) snapshot() *snapshot {
	s := &snapshot{mark: w.vm.Mark(), state: w.state}
	s.state.queue = slices.Clone(w.queue)
	s.state.waiters = slices.Clone(w.waiters)
	s.state.classes = maps.Clone(w.classes)
	s.state.arrivals = maps.Clone(w.arrivals)
	for _, e := range w.entities {
		if e.object != nil {
			s.objects = append(s.objects, copyOf[Object]{e.object, *e.object})
		} else if e.group != nil {
			s.groups = append(s.groups, copyOf[Group]{e.group, *e.group})
		}
	}
	s.threads = copies(slices.DeleteFunc(slices.Clone(w.threads), func(t *Thread) bool {
		return t == nil || t.done || t.admission == Park
	}))
	s.machines, s.processes, s.slots = copies(w.machines), copies(w.processes), copies(w.slots)
	return s
}

func (w *World) restore(s *snapshot) {
	w.vm.Rollback(s.mark)
	queue, waiters, classes, arrivals := w.queue, w.waiters, w.classes, w.arrivals
	w.state = s.state
	w.queue = append(queue[:0], s.state.queue...)
	w.waiters = append(waiters[:0], s.state.waiters...)
	w.classes, w.arrivals = refill(classes, s.state.classes), refill(arrivals, s.state.arrivals)
	putBack(s.objects)
	putBack(s.groups)
	putBack(s.threads)
	putBack(s.machines)
	putBack(s.processes)
	putBack(s.slots)
	w.Assume(w.assume)
}

func refill[K comparable, V any](dst, src map[K]V) map[K]V {
	clear(dst)
	maps.Copy(dst, src)
	return dst
}

// put sets a map entry in a way that Restore undoes.
func put[K comparable, V any](w *World, m map[K]V, key K, value V) {
	if old, had := m[key]; had {
		w.vm.OnRollback(func() { m[key] = old })
	} else {
		w.vm.OnRollback(func() { delete(m, key) })
	}
	m[key] = value
}

// without returns list less item, and never writes to list.
func without[T comparable](list []T, item T) []T {
	i := slices.Index(list, item)
	if i < 0 {
		return list
	}
	return slices.Concat(list[:i], list[i+1:])
}
