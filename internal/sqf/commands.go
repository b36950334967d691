package sqf

import (
	"fmt"
	"slices"

	"github.com/wasp-warfare/waspcheck/internal/sqf/syntax"
)

// Flags describe a command to the interpreter.
type Flags uint8

const (
	// Shared marks a command that touches state that other threads can see. An
	// armed thread may be paused before it.
	Shared Flags = 1 << iota
	// Stable marks a command that has no effect, and whose result follows from
	// its operands, the Vars that it reads and the counters that it passes to
	// DependOn. Any other command makes a waitUntil volatile.
	Stable
	// Exhaustive says that the game accepts no operands but those registered,
	// so others are a script error. Without it they are unmodelled.
	Exhaustive

	// shallow marks a command that does not look inside its operands' elements.
	shallow

	pure = Stable | Exhaustive
)

// Commands holds what each command does. Once it is filled it may be shared.
//
// A name may be registered several times, for different operands; the latest
// that fits is used. An operand that is nil and fits none makes the command give
// nil without running. getVariable and setVariable must not keep hold of their
// right operand, though they may of its elements. Control structures, and the
// arithmetic, comparison, logic, select and count of the language's own types,
// cannot be replaced.
type Commands struct {
	nular, unary, binary [][]overload // by command, latest first
}

type overload struct {
	left, right Types
	flags       Flags
	nular       func(t *Thread) Value
	unary       func(t *Thread, arg Value) Value
	binary      func(t *Thread, left, right Value) Value
}

// NewCommands returns the commands of the language itself.
func NewCommands() *Commands {
	n := syntax.CommandCount()
	c := &Commands{make([][]overload, n), make([][]overload, n), make([][]overload, n)}
	c.addControl()
	c.addMaths()
	c.addStrings()
	c.addArrays()
	c.addVariables()
	c.addScripts()
	return c
}

// Nular registers a command without operands. Like Unary and Binary, it panics
// if the game has no such command in that form.
func (c *Commands) Nular(name string, flags Flags, fn func(t *Thread) Value) {
	c.add(name, syntax.FormNular, overload{flags: flags, nular: fn})
}

// Unary registers a command with one operand.
func (c *Commands) Unary(name string, arg Types, flags Flags, fn func(t *Thread, arg Value) Value) {
	c.add(name, syntax.FormUnary, overload{left: TAny | TNil, right: arg, flags: flags, unary: fn})
}

// Binary registers a command with two operands.
func (c *Commands) Binary(name string, left, right Types, flags Flags, fn func(t *Thread, left, right Value) Value) {
	c.add(name, syntax.FormBinary, overload{left: left, right: right, flags: flags, binary: fn})
}

// Implements reports whether a command does anything in the given form.
func (c *Commands) Implements(name string, form syntax.Form) bool {
	command, ok := syntax.Lookup(name)
	return ok && (len(c.table(form)[command]) > 0 || slices.Contains(compiledCommands[form], command.String()))
}

// compiledCommands are those that the compiler always turns into instructions.
var compiledCommands = map[syntax.Form][]string{
	syntax.FormNular:  {"true", "false", "nil", "missionnamespace"},
	syntax.FormUnary:  {"call", "waituntil", "scopename", "breakto", "breakout", "throw"},
	syntax.FormBinary: {"call", "exitwith", "foreach", "count", ":"},
}

func (c *Commands) table(form syntax.Form) [][]overload {
	switch form {
	case syntax.FormNular:
		return c.nular
	case syntax.FormUnary:
		return c.unary
	default:
		return c.binary
	}
}

func (c *Commands) add(name string, form syntax.Form, o overload) {
	command := named(name)
	if !command.Has(form) {
		panic("sqf: Arma 2 OA has no such form of the command " + name)
	}
	table := c.table(form)
	table[command] = slices.Insert(table[command], 0, o)
}

func (t *Thread) runNular(in *instruction) {
	overloads := t.vm.commands.nular[in.command]
	if len(overloads) == 0 {
		t.Unmodelled(in.command.String())
	} else if o := &overloads[0]; t.admit(in, o, Nil, Nil) {
		t.finish(0, o.nular(t))
	}
}

func (t *Thread) runUnary(in *instruction) {
	arg, overloads := t.stack[t.sp-1], t.vm.commands.unary[in.command]
	for i := range overloads {
		if o := &overloads[i]; arg.Is(o.right) {
			if t.admit(in, o, Nil, arg) {
				t.finish(1, o.unary(t, arg))
			}
			return
		}
	}
	t.noOverload(in, overloads, arg)
}

func (t *Thread) runBinary(in *instruction) {
	left, right, overloads := t.stack[t.sp-2], t.stack[t.sp-1], t.vm.commands.binary[in.command]
	for i := range overloads {
		if o := &overloads[i]; left.Is(o.left) && right.Is(o.right) {
			if t.admit(in, o, left, right) {
				t.finish(2, o.binary(t, left, right))
			}
			return
		}
	}
	t.noOverload(in, overloads, left, right)
}

// admit reports whether to run a command now, rather than pause before it.
func (t *Thread) admit(in *instruction, o *overload, left, right Value) bool {
	return !t.Armed && t.vm.reads == nil || t.observe(in, o, left, right)
}

func (t *Thread) observe(in *instruction, o *overload, left, right Value) bool {
	if t.Armed && o.flags&Shared != 0 {
		if kind, name := accessOf(in.command, right); !isLocalName(name) || in.command != cmdIsNil {
			if t.pause(kind, name) {
				return false
			}
		}
	}
	switch vm := t.vm; {
	case vm.reads == nil:
	case o.flags&Stable == 0:
		vm.reads = nil
	case o.flags&shallow != 0:
		vm.noteArray(left)
		vm.noteArray(right)
	default:
		vm.noteArrays(left)
		vm.noteArrays(right)
	}
	return true
}

func accessOf(command syntax.Command, right Value) (AccessKind, string) {
	if elems := right.Elems(); len(elems) > 0 {
		right = elems[0]
	}
	switch command {
	case cmdGetVariable, cmdIsNil:
		return AccessRead, right.Str()
	case cmdSetVariable:
		return AccessWrite, right.Str()
	}
	return AccessCommand, command.String()
}

// finish replaces a command's operands by its result.
func (t *Thread) finish(operands int, result Value) {
	t.stack[t.sp-operands] = result
	t.sp += 1 - operands
	if t.request.kind != requestNothing {
		t.serve()
	}
}

// noOverload deals with operands that no overload takes.
func (t *Thread) noOverload(in *instruction, overloads []overload, operands ...Value) {
	var accepted [2]Types
	exhaustive := false
	for _, o := range overloads {
		accepted[0] |= o.left
		accepted[1] |= o.right
		exhaustive = exhaustive || o.flags&Exhaustive != 0
	}
	want := accepted[2-len(operands):]
	blame := slices.IndexFunc(operands, Value.IsNil)
	if blame < 0 && exhaustive {
		for i, v := range slices.Backward(operands) {
			if !v.Is(want[i]) {
				blame = i
			}
		}
	}
	switch {
	case blame >= 0:
		if t.mistyped(in, operands[blame], want[blame]) {
			t.finish(len(operands), Nil)
		}
	case exhaustive:
		t.fail(msgGeneric)
	default:
		t.unmodelledUse(in.command, operands...)
	}
}

// unmodelledUse aborts the run, naming the command and its operands' types.
func (t *Thread) unmodelledUse(command syntax.Command, operands ...Value) Value {
	name := func(i int) string { return kindNames[operands[i].Kind()].typeName }
	if len(operands) == 1 {
		return t.Unmodelled(fmt.Sprintf("%v %s", command, name(0)))
	}
	return t.Unmodelled(fmt.Sprintf("%s %v %s", name(0), command, name(1)))
}

// leaveToHost registers operands that the game accepts and the language cannot
// deal with. They are unmodelled until the host registers them too.
func (c *Commands) leaveToHost(name string, left, right Types) {
	command := named(name)
	if left == 0 {
		c.Unary(name, right, 0, func(t *Thread, arg Value) Value { return t.unmodelledUse(command, arg) })
		return
	}
	c.Binary(name, left, right, 0, func(t *Thread, l, r Value) Value { return t.unmodelledUse(command, l, r) })
}

func (c *Commands) constant(name string, v Value) {
	c.Nular(name, pure, func(*Thread) Value { return v })
}
