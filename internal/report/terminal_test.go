package report

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/wasp-warfare/waspcheck/spec"
)

func TestTerminalTextIsColouredAndWrapped(t *testing.T) {
	f := Finding{Level: spec.LevelViolation, Message: strings.Repeat("many words ", 30)}
	r := &Report{Runs: []Run{{Name: "m", Rules: []Rule{{ID: spec.GroupCap, Verdict: spec.Fail, Findings: []Finding{f}}}}}}
	var coloured, uncoloured strings.Builder
	for b, s := range map[*strings.Builder]screen{&coloured: {width: 60, colour: true}, &uncoloured: {width: 60}} {
		if err := writeText(b, s, r.printable()); err != nil {
			t.Fatal(err)
		}
	}
	stripped := regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(coloured.String(), "")
	if stripped == coloured.String() || stripped != uncoloured.String() {
		t.Errorf("colour is not the one difference between\n%s\nand\n%s", &coloured, &uncoloured)
	}
	for line := range strings.Lines(stripped) {
		if len(line) > 60 {
			t.Errorf("too wide: %q", line)
		}
	}
}

func TestProgress(t *testing.T) {
	var b strings.Builder
	piped := NewProgress(&b, "reading")
	piped.Set(1, 2)
	piped.Done()

	p := &Progress{w: &b, label: "reading", width: 80}
	p.Set(1, 2)
	p.next = time.Now().Add(time.Hour)
	p.Set(2, 2) // too soon
	p.Done()
	p.next = time.Time{}
	p.Set(2, 2) // too late
	const bar = "reading [============            ]  50%"
	if want := bar + "\r" + strings.Repeat(" ", len(bar)) + "\r"; b.String() != want {
		t.Errorf("drew %q, want %q", &b, want)
	}
}
