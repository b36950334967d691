package sqf

import (
	"slices"
	"sync"

	"github.com/wasp-warfare/waspcheck/internal/sqf/syntax"
)

// A lineTable numbers the lines that compiled statements start on.
type lineTable struct {
	mu        sync.Mutex
	ids       map[Position]int32
	positions []Position
}

func (l *lineTable) id(at Position) int32 {
	l.mu.Lock()
	defer l.mu.Unlock()
	id, ok := l.ids[at]
	if !ok {
		if l.ids == nil {
			l.ids = map[Position]int32{}
		}
		id = int32(len(l.positions))
		l.ids[at], l.positions = id, append(l.positions, at)
	}
	return id
}

// StatementLines returns, in order, the lines of a file and its includes on
// which a statement starts: those that [VM.Covered] can report.
func (l *Library) StatementLines(path string) ([]Position, error) {
	code, err := l.CompileFile(path)
	if err != nil {
		return nil, err
	}
	var lines []Position
	syntax.Walk(code.Syntax(), func(n *syntax.Node) bool {
		if n.Kind == syntax.Block {
			for _, statement := range n.Args {
				if !isSwitchLabel(statement) {
					lines = append(lines, code.PositionAt(int(statement.Start)))
				}
			}
		}
		return true
	})
	slices.SortFunc(lines, Position.Compare)
	return slices.Compact(lines), nil
}

// Covered returns, in order, the lines on which a statement has started to run.
// It needs [LibraryOptions].Coverage. Rollback does not undo it.
func (vm *VM) Covered() []Position {
	table := &vm.library.lines
	table.mu.Lock()
	positions := table.positions
	table.mu.Unlock()
	var lines []Position
	for id, ran := range vm.covered {
		if ran {
			lines = append(lines, positions[id])
		}
	}
	slices.SortFunc(lines, Position.Compare)
	return lines
}

func (vm *VM) cover(id int) {
	vm.covered = append(vm.covered, make([]bool, max(0, id+1-len(vm.covered)))...)
	vm.covered[id] = true
}
