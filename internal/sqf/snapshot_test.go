package sqf_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/wasp-warfare/waspcheck/internal/sqf"
)

// dump prints every variable of a table.
func dump(vm *sqf.VM, vars *sqf.Vars) string {
	var b strings.Builder
	for name, v := range vars.All() {
		fmt.Fprintf(&b, "%s=%s/%s ", name, vm.Str(v), vm.Str(vars.Get(strings.ToUpper(name))))
	}
	return b.String()
}

func TestRollbackRestoresArraysAndKeepsThemShared(t *testing.T) {
	h := newHost(nil)
	h.eval(t, `a = [1, [2]]; b = a; n = 1`)
	mark := h.vm.Mark()
	for range 3 {
		h.eval(t, `(a select 1) set [3, 0]; a resize 1; a set [0, 9]; n = n + 1; n = n + 1; fresh = 1`)
		h.expect(t, `[b, n]`, `[[9],3]`)
		h.vm.Rollback(mark)
		h.expect(t, `[a, b, n, isNil "fresh"]`, `[[1,[2]],[1,[2]],1,true]`)
	}
	if _, present := h.env.Mission.Lookup("fresh"); present {
		t.Error("a name made after the mark is still held")
	}
}

func TestRollbackRestoresThreads(t *testing.T) {
	h := newHost(nil)
	thread := h.spawn(t, `_seen = []; {_seen set [count _seen, _x]; call {sleep 1}} forEach [1, 2, 3]; _seen`)
	run(t, thread, sqf.Suspended)
	mark, steps := h.vm.Mark(), h.vm.Steps()

	for range 3 {
		h.vm.Rollback(mark)
		equal(t, h.vm.Steps(), steps)
		equal(t, h.vm.Str(thread.Local("_SEEN")), "[1]")
		run(t, thread, sqf.Suspended)
		run(t, thread, sqf.Suspended)
		run(t, thread, sqf.Done)
		if got := h.vm.Str(thread.Result()); got != "[1,2,3]" {
			t.Fatalf("result %s", got)
		}
	}
}

func TestRollbackUndoesHostStateAndAborts(t *testing.T) {
	h := newHost(nil)
	mark, order := h.vm.Mark(), ""
	h.vm.OnRollback(func() { order += "a" })
	h.vm.OnRollback(func() { order += "b" })
	run(t, h.spawn(t, `allGroups`), sqf.Aborted)
	h.vm.Rollback(mark)
	h.vm.Rollback(mark)
	if order != "ba" || h.vm.Err() != nil {
		t.Errorf("undo order %q, error %v", order, h.vm.Err())
	}
}

// Random writes, marks and rollbacks, checked against dumps taken at the marks.
func TestNestedMarks(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 20 {
		names := 2 + 4*round
		h := newHost(nil)
		vm, vars := h.vm, h.env.Mission
		var marks []sqf.Mark
		var dumps []string
		for step := range 600 {
			name := fmt.Sprint("name", random.IntN(names))
			switch op, v := random.IntN(40), vars.Get(name); {
			case op == 0:
				marks, dumps = append(marks, vm.Mark()), append(dumps, dump(vm, vars))
			case op == 1 && len(marks) > 0:
				i := random.IntN(len(marks))
				marks, dumps = marks[:i+1], dumps[:i+1]
				vm.Rollback(marks[i])
				if got := dump(vm, vars); got != dumps[i] {
					t.Fatalf("after rollback:\n%s\nwant:\n%s", got, dumps[i])
				}
			case op < 15 && v.Is(sqf.TArray):
				vm.SetElem(v, random.IntN(5), sqf.Int(step))
			case op < 20 && v.Is(sqf.TArray):
				vm.Resize(v, random.IntN(5))
			case op < 32 && v.Is(sqf.TArray):
				h.eval(t, fmt.Sprintf("name%d = %s + [%d]", random.IntN(names), name, step))
			case op < 35:
				h.eval(t, name+" = [1, 2, 3, 4, 5, 6, 7, 8]")
			default:
				vars.Set(name, sqf.NewArray(sqf.Int(step)))
			}
		}
	}
}
