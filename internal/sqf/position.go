package sqf

import (
	"cmp"
	"fmt"
)

// A Position is a line of a mission file. File is empty for code compiled from
// a string that a script built.
type Position struct {
	File string
	Line int
}

func (p Position) String() string {
	if p.File == "" {
		return fmt.Sprintf("line %d of a compiled string", p.Line)
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Compare orders positions by file, and then by line.
func (p Position) Compare(q Position) int {
	return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line))
}

// offset returns where in its script frame i has got to.
func (t *Thread) offset(i int) int {
	f := &t.frames[i]
	pc := f.pc - 1
	if i == len(t.frames)-1 && (t.status == Waiting || t.status == Preempted || t.status == Yielded) {
		pc++ // stopped before an instruction rather than in one
	}
	return int(f.program.offsets[max(pc, 0)])
}

func (t *Thread) positionOf(i int) Position {
	return t.frames[i].program.script.position(t.offset(i))
}

// Position returns where the thread is. Inside code compiled from a string it
// is the nearest caller that has a file, if there is one.
//
// For a thread that is Done it is where it ended: the exitWith that it left by,
// the last statement of its outermost block, or where it was cut short.
func (t *Thread) Position() Position {
	s, offset := t.place()
	return s.position(offset)
}

func (t *Thread) place() (s *script, offset int) {
	innermost := len(t.frames) - 1
	if innermost < 0 {
		return t.lastScript, t.lastOffset
	}
	for i := innermost; i >= 0; i-- {
		if s, offset = t.frames[i].program.script, t.offset(i); s.file != nil || s.position(offset).File != "" {
			return s, offset
		}
	}
	return t.frames[innermost].program.script, t.offset(innermost)
}

// maxStack is the most calls that Stack lists.
const maxStack = 64

// Stack returns where the innermost calls in progress are, innermost first.
func (t *Thread) Stack() []Position {
	stack := make([]Position, min(len(t.frames), maxStack))
	for i := range stack {
		stack[i] = t.positionOf(len(t.frames) - 1 - i)
	}
	return stack
}
