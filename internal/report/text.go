package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/wasp-warfare/waspcheck/spec"
)

// The text format is for reading at a glance, so it shows only so much. The
// other formats have the rest.
const (
	textFullRuns    = 3 // with more runs than this, only the last is shown in full
	textFullPerRule = 3 // findings of one rule in full
	textPerRule     = 8 // findings of one rule in a list
	textEvidence    = 4
	textScenario    = 14 // lines
	textListItems   = 12
	textLineLimit   = 200 // characters of a quoted line
	textWidth       = 100 // of lists where there is no terminal to ask
	textMaxWidth    = 120
)

// A page collects text for a screen.
type page struct {
	screen
	strings.Builder
	timelines bool // findings come with theirs
}

func newPage(s screen) *page {
	s.width = min(s.width-1, textMaxWidth)
	if s.width < 40 {
		s.width = 0
	}
	return &page{screen: s}
}

// flush writes the page out and empties it. A CI runner obeys a line that
// starts with "::" or holds "##[", so those are defused.
func (p *page) flush(w io.Writer) error {
	defer p.Reset()
	for line := range strings.Lines(strings.ReplaceAll(p.String(), "##[", "## [")) {
		if strings.HasPrefix(strings.TrimSpace(line), "::") {
			line = strings.Replace(line, "::", ": :", 1)
		}
		if _, err := io.WriteString(w, line); err != nil {
			return err
		}
	}
	return nil
}

func (p *page) blank() { p.WriteByte('\n') }

// hang writes a label and then lines, each one under the first.
func (p *page) hang(label string, labelStyle style, lines []string, st style) {
	indent := strings.Repeat(" ", utf8.RuneCountInString(label))
	label = p.paint(labelStyle, label)
	for _, line := range lines {
		p.WriteString(strings.TrimRight(label+p.paint(st, line), " ") + "\n")
		label = indent
	}
}

// prose is hang for text that may be wrapped. Empty text writes nothing.
func (p *page) prose(label string, labelStyle style, text string, st style) {
	if text != "" {
		p.hang(label, labelStyle, wrap(text, p.width-len(label)), st)
	}
}

func writeText(w io.Writer, s screen, r printableReport) error {
	p := newPage(s)
	p.timelines = r.Stats.Scenarios == 1 // whoever plays one scenario wants to see it unfold
	told := map[string]bool{}
	for i, run := range r.raw {
		if last := i == len(r.raw)-1; last || len(r.raw) <= textFullRuns {
			p.run(mapText(run, printable), last)
		} else {
			p.earlierRun(r.Report, run, told)
		}
		p.blank()
		if err := p.flush(w); err != nil {
			return err
		}
	}
	if len(r.ScriptErrors) > 0 {
		p.section(r.strayErrors())
		p.blank()
	}
	for _, note := range r.Notes {
		p.prose("note: ", dim, note, plain)
	}
	o := r.Outcome
	if stats := r.Stats.phrase(); stats != "" {
		o.Detail += " (" + stats + ")"
	}
	colour := [...]style{ExitOK: green, ExitViolation: red, ExitUsage: red, ExitNoVerdict: yellow}[o.Code]
	p.prose(o.Word+": ", colour, o.Detail, plain)
	return p.flush(w)
}

// WriteFinding writes one finding as text, in full and with its timeline.
func WriteFinding(w io.Writer, id spec.RuleID, f Finding) error {
	p := newPage(screenOf(w))
	f = mapText(f, printable)
	p.finding(ruleFinding{id, f})
	p.timeline(f.Timeline)
	return p.flush(w)
}

// WriteError writes a command's error message, which may quote hostile text.
func WriteError(w io.Writer, command, message string) error {
	p := newPage(screenOf(w))
	fmt.Fprintf(p, "%s %s\n", p.paint(red, command+":"), printable(message))
	return p.flush(w)
}

func (p *page) heading(run Run) {
	p.prose("== ", bold, run.Name, bold)
	p.prose("   against ", dim, run.Base, dim)
	p.prose("   ", plain, run.factsPhrase(), dim)
	p.prose("   incomplete: ", yellow, run.Incomplete, plain)
}

// earlierRun sums up one of many runs. It names what fails, and any other
// finding whose message has not been told yet. For speed it takes the run raw,
// and makes printable only what it shows.
func (p *page) earlierRun(r *Report, run Run, told map[string]bool) {
	p.heading(mapText(Run{Name: run.Name, Base: run.Base, Facts: run.Facts, Incomplete: run.Incomplete}, printable))
	p.prose("   ", plain, run.tally()+"; rules: "+run.verdictCounts(), plain)
	var news []ruleFinding
	for _, rule := range run.Rules {
		for _, f := range rule.Findings {
			if r.fails(f) || !told[f.Message] {
				told[f.Message] = true
				news = append(news, ruleFinding{rule.ID, mapText(f, printable)})
			}
		}
	}
	p.oneToALine(news)
}

func (p *page) section(s section) {
	p.prose("", plain, s.Title, bold)
	for _, item := range first(s.Items, textListItems) {
		p.prose("  - ", plain, item, plain)
	}
}

// run writes a run in full. Runs of one log mostly share their verdicts, so only
// the last needs them spelt out.
func (p *page) run(run Run, last bool) {
	p.heading(run)
	current, known, fixed := run.byStatus()
	// What is new comes after what is known, for a terminal shows the end.
	p.known(known)
	p.briefly("Fixed since the base", fixed)
	var brief []ruleFinding
	shown := map[spec.RuleID]int{}
	for _, f := range current {
		if shown[f.Rule]++; shown[f.Rule] > textFullPerRule {
			brief = append(brief, f)
			continue
		}
		p.blank()
		p.finding(f)
	}
	p.briefly("More of the same rules", brief)

	for _, s := range run.sections() {
		p.blank()
		p.section(s)
	}
	p.verdicts(run, last)
	if n := len(run.Parked); n > 0 {
		p.prose("  ", plain, Plural(n, "parked script")+" not checked; the HTML and JSON reports list them.", dim)
	}
}

// first returns the first n lines and, if there are more, one that counts them.
func first(lines []string, n int) []string {
	if len(lines) <= n+1 {
		return lines
	}
	return append(lines[:n:n], fmt.Sprintf("... and %d more", len(lines)-n))
}

var levelStyles = map[spec.Level]style{spec.LevelViolation: red, spec.LevelEvent: yellow, spec.LevelHint: cyan}

func (p *page) finding(f ruleFinding) {
	p.prose(strings.ToUpper(f.Label())+" ", levelStyles[f.Level], string(f.Rule), bold)
	if !p.timelines {
		p.findingBody(f)
		return
	}
	f.Replay = "" // the timeline has its steps
	p.findingBody(f)
	p.timeline(f.Timeline)
}

func (p *page) findingBody(f ruleFinding) {
	p.prose("  ", plain, f.Message, plain)
	p.prose("  where   ", dim, join(", ", f.Place(), f.Circumstances()), plain)
	if f.Source != "" {
		p.hang("  source  ", dim, []string{oneLine(f.Source, textLineLimit)}, cyan)
	}
	if len(f.Evidence) > 0 {
		var lines []string
		for _, l := range f.Evidence {
			lines = append(lines, fmt.Sprintf("%d: %s", l.Line, oneLine(l.Text, textLineLimit)))
		}
		p.hang("  log     ", dim, first(lines, textEvidence), cyan)
	}
	p.prose("  needs   ", dim, strings.Join(f.Needs, "; "), plain)
	p.prose("  fix     ", dim, f.UsualFix(), plain)
	if f.Replay != "" {
		steps := slices.DeleteFunc(wrap(f.Replay, 0), func(line string) bool { return strings.HasPrefix(line, "#") })
		p.hang("  steps   ", dim, first(steps, textScenario), plain)
	}
	if f.ReplayCommand != "" {
		p.hang("  replay  ", dim, wrap(f.ReplayCommand, 0), plain)
	}
}

func (p *page) timeline(entries []Entry) {
	laneWidth := 0
	for _, e := range entries {
		laneWidth = max(laneWidth, min(utf8.RuneCountInString(e.Lane), 32))
	}
	for i, e := range entries {
		if i == 0 {
			p.prose("  ", plain, "timeline", dim)
		}
		mark, st := " ", plain
		if e.Highlight {
			mark, st = ">", bold
		}
		if at := shortPlace(e.File, e.Line); at != "" {
			e.Text += " (" + at + ")"
		}
		label := fmt.Sprintf("  %s %10s  %-*s  ", mark, seconds(e.Time), laneWidth, oneLine(e.Lane, 32))
		p.hang(label, st, wrap(e.Text, 0), st)
	}
}

func (p *page) briefly(title string, findings []ruleFinding) {
	if len(findings) == 0 {
		return
	}
	p.blank()
	p.prose("", plain, fmt.Sprintf("%s (%d)", title, len(findings)), bold)
	p.oneToALine(findings)
}

// known lists the base's findings or, if they would bury the patch's own, counts them by rule.
func (p *page) known(findings []ruleFinding) {
	const title = "Known: the base has these too"
	if len(findings) <= textListItems {
		p.briefly(title, findings)
		return
	}
	var counts []string
	for len(findings) > 0 {
		rule, n := findings[0].Rule, len(findings)
		findings = slices.DeleteFunc(slices.Clone(findings), func(f ruleFinding) bool { return f.Rule == rule })
		counts = append(counts, fmt.Sprintf("%s(%d)", rule, n-len(findings)))
	}
	p.blank()
	p.prose("", plain, title+". The HTML and JSON reports describe them.", bold)
	p.hang("  ", plain, wrap(strings.Join(counts, ", "), cmp.Or(p.width, textWidth)-2), dim)
}

func (p *page) oneToALine(findings []ruleFinding) {
	shown, hidden := map[spec.RuleID]int{}, 0
	for _, f := range findings {
		if shown[f.Rule]++; shown[f.Rule] > textPerRule {
			hidden++
			continue
		}
		label := "  " + string(f.Rule) + "  "
		if f.Level != spec.LevelViolation {
			label = fmt.Sprintf("  %s (%s)  ", f.Rule, f.Level)
		}
		limit := textLineLimit
		if p.width > 0 {
			limit = max(p.width-len(label), 20)
		}
		p.hang(label, cyan, []string{oneLine(join(": ", shortPlace(f.File, f.Line), f.Message), limit)}, plain)
	}
	if hidden > 0 {
		p.prose("  ", plain, fmt.Sprintf("... and %d more", hidden), dim)
	}
}

var verdictStyles = map[spec.Verdict]style{spec.Fail: red, spec.Inconclusive: yellow, spec.Pass: green}

func (p *page) verdicts(run Run, all bool) {
	p.blank()
	p.prose("Rules: ", bold, run.verdictCounts(), plain)
	const labelWidth = 18
	width := p.width
	if width == 0 {
		width = textWidth
	}
	for _, g := range run.verdictGroups() {
		if !all && g.verdict != spec.Inconclusive {
			continue
		}
		ids := strings.Join(g.ids, ", ")
		if len(g.ids) > textListItems && (g.verdict == spec.Pass || g.verdict == spec.NotObservable) {
			ids = Plural(len(g.ids), "rule")
		}
		label := fmt.Sprintf("%-*s", labelWidth, "  "+g.verdict)
		p.hang(label, verdictStyles[g.verdict], wrap(ids, width-labelWidth), plain)
		p.prose(fmt.Sprintf("%*s", labelWidth+2, "- "), dim, g.reason, dim)
	}
}
