package syntax

import "strings"

// A Command identifies an operator or named command of the game. The zero
// Command is none.
type Command uint16

// A Form is a way of using a command. One name may have several.
type Form uint8

// The forms, by where the operands stand.
const (
	FormNular  Form = 1 << iota // time
	FormUnary                   // count list
	FormBinary                  // list select 0
)

// How tightly binary commands bind, loosest first. Unary commands bind tighter
// than all of them.
const (
	levelOr = iota + 1
	levelAnd
	levelCompare
	levelCommand
	levelElse
	levelSum
	levelProduct
	levelPower
)

// longestName bounds the length of a command's name.
const longestName = 48

type commandInfo struct {
	name  string
	forms Form
	level uint8 // 0 unless binary
}

var commands, commandsByName = listCommands()

func listCommands() ([]commandInfo, map[string]Command) {
	infos := []commandInfo{{}}
	byName := map[string]Command{}
	add := func(names string, form Form) {
		for name := range strings.FieldsSeq(strings.ToLower(names)) {
			c, ok := byName[name]
			if !ok {
				c = Command(len(infos))
				byName[name] = c
				infos = append(infos, commandInfo{name: name})
			}
			infos[c].forms |= form
			if form == FormBinary {
				infos[c].level = levelOf(name)
			}
		}
	}
	add(nularNames, FormNular)
	add(unaryNames, FormUnary)
	add(binaryNames, FormBinary)
	return infos, byName
}

func levelOf(name string) uint8 {
	switch name {
	case "||", "or":
		return levelOr
	case "&&", "and":
		return levelAnd
	case "==", "!=", "<", ">", "<=", ">=", ">>":
		return levelCompare
	case "else":
		return levelElse
	case "+", "-", "min", "max":
		return levelSum
	case "*", "/", "%", "mod", "atan2":
		return levelProduct
	case "^":
		return levelPower
	}
	return levelCommand
}

// Lookup finds a command by name, ignoring case.
func Lookup(name string) (Command, bool) {
	if name == "" || len(name) > longestName || name[0] == '_' {
		return 0, false
	}
	var lower [longestName]byte
	for i := range len(name) {
		c := name[i]
		if 'A' <= c && c <= 'Z' {
			c += 'a' - 'A'
		}
		lower[i] = c
	}
	c, ok := commandsByName[string(lower[:len(name)])]
	return c, ok
}

// CommandCount is one more than the largest Command.
func CommandCount() int { return len(commands) }

// String returns the command's name in lower case.
func (c Command) String() string { return commands[c].name }

// Has reports whether the command can be used in the given form.
func (c Command) Has(f Form) bool { return commands[c].forms&f != 0 }
