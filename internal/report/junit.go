package report

import (
	"cmp"
	"encoding/xml"
	"io"
	"slices"
	"strings"

	"github.com/wasp-warfare/waspcheck/spec"
)

// In JUnit a run is a suite and a rule is a test case. A case fails exactly
// when one of its findings fails the check. Whatever stands in the way of a
// verdict is an error, and a rule that could not be judged is skipped.

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
	Skipped  int `xml:"skipped,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	Name    string   `xml:"name,attr"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string       `xml:"name,attr"`
	Class   string       `xml:"classname,attr"`
	File    string       `xml:"file,attr,omitempty"`
	Line    int          `xml:"line,attr,omitempty"`
	Failure *junitResult `xml:"failure"`
	Error   *junitResult `xml:"error"`
	Skipped *junitResult `xml:"skipped"`
	Output  string       `xml:"system-out,omitempty"`
}

type junitResult struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

func writeJUnit(w io.Writer, r *Report) error {
	doc := junitSuites{Name: r.tool()}
	for _, run := range r.Runs {
		var cases []junitCase
		for _, rule := range run.Rules {
			cases = append(cases, r.junitCase(run, rule))
		}
		if run.Incomplete != "" {
			cases = append(cases, junitError("run is complete", run.Incomplete))
		}
		if len(run.Uncovered) > 0 {
			cases = append(cases, junitError("changes are covered", texts(run.Uncovered)...))
		}
		doc.add(run.Name, cases...)
	}
	if len(r.Errors) > 0 {
		doc.add("input", junitError("input is readable", r.Errors...))
	} else if len(r.Runs) == 0 {
		doc.add("input", junitError("input holds a mission", slices.Concat(r.obstacles(), r.Notes)...))
	}
	text, err := xml.MarshalIndent(doc, "", "  ")
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, xml.Header+strings.ReplaceAll(string(text), "##[", "##&#91;")+"\n")
	return err
}

func (r *Report) tool() string { return cmp.Or(r.Tool, "waspcheck") }

func (r *Report) junitCase(run Run, rule Rule) junitCase {
	c := junitCase{Name: string(rule.ID)}
	var failing, others page
	for _, f := range rule.Findings {
		if !r.fails(f) {
			others.finding(ruleFinding{rule.ID, f})
			continue
		}
		failing.finding(ruleFinding{rule.ID, f})
		if c.Failure == nil {
			c.File, c.Line, c.Failure = run.repoPath(f.File), f.Line, &junitResult{Message: f.Message}
		}
	}
	c.Output = others.String()
	why := &junitResult{Message: join(": ", string(rule.Verdict), rule.Reason)}
	switch {
	case c.Failure != nil:
		c.Failure.Text = failing.String()
	case rule.Verdict == spec.Inconclusive:
		c.Error = why
	case rule.Verdict != spec.Pass && rule.Verdict != spec.Fail:
		c.Skipped = why
	}
	return c
}

func junitError(name string, reasons ...string) junitCase {
	return junitCase{Name: name, Error: &junitResult{Message: reasons[0], Text: strings.Join(reasons, "\n")}}
}

func (doc *junitSuites) add(name string, cases ...junitCase) {
	suite := junitSuite{Name: name, Cases: cases}
	for i := range cases {
		cases[i].Class = name
		suite.count(cases[i])
		doc.count(cases[i])
	}
	doc.Suites = append(doc.Suites, suite)
}

func (n *junitCounts) count(c junitCase) {
	n.Tests++
	switch {
	case c.Failure != nil:
		n.Failures++
	case c.Error != nil:
		n.Errors++
	case c.Skipped != nil:
		n.Skipped++
	}
}
