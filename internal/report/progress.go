package report

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"
	"unicode/utf8"
)

// redrawEvery is also the wait before the first drawing, so that quick work
// shows no bar.
const redrawEvery = 150 * time.Millisecond

// A Progress is a one-line progress bar. It is safe for concurrent use, and a
// nil *Progress shows nothing.
type Progress struct {
	w     io.Writer
	label string
	width int

	mu    sync.Mutex
	next  time.Time // when it may be drawn again
	drawn int       // characters on the screen
	done  bool
}

// NewProgress returns a bar on w, or nil if w is not a terminal.
func NewProgress(w io.Writer, label string) *Progress {
	width := screenOf(w).width
	if width == 0 {
		return nil
	}
	return &Progress{w: w, label: oneLine(printable(label), 36), width: width, next: time.Now().Add(redrawEvery)}
}

// Set says how much of the work is done. A total of 0 means that it is unknown.
func (p *Progress) Set(done, total int64) {
	if p == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	if p.done || now.Before(p.next) {
		return
	}
	p.next = now.Add(redrawEvery)
	if total <= 0 {
		p.draw(p.label + " " + thousands(int(done)))
		return
	}
	const cells = 24
	share := min(max(float64(done)/float64(total), 0), 1)
	p.draw(fmt.Sprintf("%s [%-*s] %3d%%", p.label, cells, strings.Repeat("=", int(share*cells)), int(share*100)))
}

// Done erases the bar for good.
func (p *Progress) Done() {
	if p == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.done = true; p.drawn > 0 {
		p.draw("")
	}
}

// draw overwrites the line with spaces, which works on any console.
func (p *Progress) draw(line string) {
	line = fmt.Sprintf("%.*s", p.width-1, line)
	fmt.Fprintf(p.w, "%-*s\r", p.drawn, line)
	p.drawn = utf8.RuneCountInString(line)
}
