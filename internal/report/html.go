package report

import (
	"embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/wasp-warfare/waspcheck/spec"
)

// The page has no script and loads nothing. html/template escapes every string
// in it, those in the drawings too: Go computes only their geometry.

//go:embed html
var htmlFiles embed.FS

var htmlTemplate = sync.OnceValue(func() *template.Template {
	funcs := template.FuncMap{"plural": plural, "thousands": thousands, "place": place, "trim": strings.TrimSpace}
	return template.Must(template.New("page.html").Funcs(funcs).ParseFS(htmlFiles, "html/*"))
})

type htmlPage struct {
	*Report
	Tool    string
	Outcome outcome
	Stats   string
	Runs    []htmlRun
}

type htmlRun struct {
	Run
	Anchor                string
	Tally                 string
	Current, Known, Fixed []htmlFinding
	Shares                []htmlShare
	Areas                 []htmlArea
	Notes                 []string
	Unreached             []string
	Charts                []chartDrawing
	Players               *playersDrawing
}

type htmlFinding struct {
	ruleFinding
	Anchor   string
	Open     bool
	Meaning  spec.Rule
	Timeline *timelineDrawing
}

// An htmlShare is the number of rules with one verdict.
type htmlShare struct {
	Verdict spec.Verdict
	Count   int
}

type htmlArea struct {
	Name  string
	Rules []htmlRule
}

type htmlRule struct {
	Rule
	Statement string
	Anchor    string // of its first finding
}

func writeHTML(w io.Writer, r *Report) error {
	page := htmlPage{Report: r, Tool: r.tool(), Outcome: r.outcome(), Stats: r.Stats.phrase()}
	for i, run := range r.Runs {
		page.Runs = append(page.Runs, newHTMLRun(run, fmt.Sprintf("run%d", i+1)))
	}
	return htmlTemplate().Execute(w, page)
}

func newHTMLRun(run Run, anchor string) htmlRun {
	h := htmlRun{
		Run:       run,
		Anchor:    anchor,
		Tally:     (&Report{Runs: []Run{run}}).tally(),
		Notes:     append(run.omissions(), run.Notes...),
		Unreached: run.unreachedByFile(),
		Players:   drawPlayers(run),
	}
	firstOfRule := map[spec.RuleID]string{}
	n := 0
	cards := func(findings []ruleFinding) (list []htmlFinding) {
		const openAtFirst = 8
		for _, f := range findings {
			n++
			card := htmlFinding{ruleFinding: f, Anchor: fmt.Sprintf("%s-finding%d", anchor, n), Timeline: drawTimeline(f.Timeline)}
			card.Open = f.current() && n <= openAtFirst
			card.Meaning, _ = spec.LookupRule(f.Rule)
			if firstOfRule[f.Rule] == "" {
				firstOfRule[f.Rule] = card.Anchor
			}
			list = append(list, card)
		}
		return list
	}
	current, known, fixed := run.byStatus()
	h.Current, h.Known, h.Fixed = cards(current), cards(known), cards(fixed)

	for _, v := range verdicts {
		if count := len(run.withVerdict(v)); count > 0 {
			h.Shares = append(h.Shares, htmlShare{v, count})
		}
	}
	for _, rule := range run.Rules {
		meaning, _ := spec.LookupRule(rule.ID)
		i := slices.IndexFunc(h.Areas, func(a htmlArea) bool { return a.Name == meaning.Area })
		if i < 0 {
			i, h.Areas = len(h.Areas), append(h.Areas, htmlArea{Name: meaning.Area})
		}
		h.Areas[i].Rules = append(h.Areas[i].Rules, htmlRule{rule, meaning.Statement, firstOfRule[rule.ID]})
	}
	for _, chart := range run.Charts {
		if d, ok := drawChart(run, chart); ok {
			h.Charts = append(h.Charts, d)
		}
	}
	return h
}
