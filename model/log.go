package model

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/wasp-warfare/waspcheck/spec"
)

// A level is the severity of a log line, as the mission spells it.
type level string

const (
	initialization level = "INITIALIZATION"
	information    level = "INFORMATION"
	warning        level = "WARNING"
	failure        level = "ERROR"
)

// openLog starts the server's log with the lines that boot writes.
func (w *world) openLog() {
	w.rpt = new(bytes.Buffer)
	w.diagLog("## Island Name: [Chernarus]")
	w.diagLog("## Mission Name: [Synthetic log of the waspcheck model, profile %s]", w.profile)
	w.diagLog("## LOG CONTENT : [ACTIVATED]")
	state := "DISABLED"
	if w.AntiStack {
		state = "ENABLED"
	}
	w.outside.log(initialization, "Init_Server.sqf: Garbage Collector is defined.")
	w.outside.log(initialization, "Init_Server.sqf: Empty Vehicle Collector is defined.")
	w.outside.log(information, "Init_Server.sqf: AntiStack is [%s] for this session.", state)
}

func (w *world) diagLog(format string, args ...any) {
	fmt.Fprintf(w.rpt, "\"%s\"\n", fmt.Sprintf(format, args...))
}

// log writes a line of the verbose log. Only the server's lines reach the RPT,
// and only warnings and errors reach the trace.
func (t *thread) log(l level, format string, args ...any) {
	if text, ok := t.report(l, format, args); ok {
		now := t.w.missionTime()
		t.w.diagLog("[WFBE (%s)] [frameno:%d | ticktime:%s | fps:%d] %s", l, int64(now/frame), number(now), int64(time.Second/frame), text)
	}
}

// logAICOM writes a line of the AI commander's log, which has no clock.
func (t *thread) logAICOM(l level, format string, args ...any) {
	if text, ok := t.report(l, format, args); ok {
		t.w.diagLog("[AICOM %s] %s", l, text)
	}
}

// report formats a line if anybody will read it, and says whether the RPT takes it.
func (t *thread) report(l level, format string, args []any) (text string, toRPT bool) {
	toTrace := l == warning || l == failure
	if toRPT = t.w.rpt != nil && t.client == nil; toTrace || toRPT {
		text = fmt.Sprintf(format, args...)
	}
	if toTrace {
		t.emit(spec.Logged{Warning: true, Text: text})
	}
	return text, toRPT
}

// fail raises a script error. The model has no expression to quote.
func (t *thread) fail(message string) {
	t.emit(spec.ScriptFailed{Message: message, Lifecycle: true})
	if t.w.rpt != nil {
		fmt.Fprintf(t.w.rpt, "Error in expression <...>\n  Error position: <...>\n  Error %s\nFile mpmissions\\__cur_mp.Chernarus\\%s, line %d\n",
			message, strings.ReplaceAll(t.place.File, "/", `\`), t.place.Line)
	}
}

// logGroupCounts writes the line with which each group sweep ends.
func (w *world) logGroupCounts(empty, reaped int) {
	if w.rpt == nil {
		return
	}
	untagged := map[spec.Side]int{}
	for _, g := range w.groups {
		if !g.tagged {
			untagged[g.side]++
		}
	}
	w.diagLog("GCSTAT|v1|reaped=%d|emptyFound=%d|west=%d|east=%d|guer=%d|untW=%d|untE=%d|untG=%d|t=%d",
		reaped, empty, w.sides[0].groups, w.sides[1].groups, w.sides[2].groups,
		untagged[spec.West], untagged[spec.East], untagged[spec.Resistance], int64(w.missionTime().Round(time.Minute)/time.Minute))
}

// number prints a time in seconds, to the engine's six digits.
type number time.Duration

func (n number) String() string { return strconv.FormatFloat(time.Duration(n).Seconds(), 'g', 6, 64) }

func sideText(side spec.Side) string {
	switch side {
	case spec.West:
		return "WEST"
	case spec.East:
		return "EAST"
	case spec.Resistance:
		return "GUER"
	case spec.Civilian:
		return "CIV"
	default:
		return "NONE"
	}
}

// String returns a call sign of the engine's kind.
func (g *group) String() string {
	if g == nil || g.deleted {
		return "<NULL-group>"
	}
	letter := map[spec.Side]string{spec.West: "B", spec.East: "O", spec.Resistance: "R"}[g.side]
	n := int(g.id) - 1
	return fmt.Sprintf("%s %d-%d-%c", letter, n/48+1, n/12%4+1, 'A'+rune(n%12))
}

// label returns an entity as the engine prints it, with its name for a model file.
func (w *world) label(e *entity) string {
	switch {
	case w.rpt == nil:
		return ""
	case w.isNull(e):
		return "<NULL-object>"
	default:
		return fmt.Sprintf("%08x# %d: %s.p3d", 0x10000000+int(e.id)*0x400, e.id, e.name)
	}
}

func killerLabel(killer spec.Mode) string {
	switch killer {
	case spec.ByEnemy:
		return "R 9-1-A:1"
	case spec.ByCivilian:
		return "C 1-1-A:1"
	default:
		return "<NULL-object>"
	}
}
