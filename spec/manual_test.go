package spec

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/wasp-warfare/waspcheck/internal/linediff"
)

var update = flag.Bool("update", false, "rewrite docs/rules.md")

const (
	rulesPage     = "../docs/rules.md"
	scenariosPage = "../docs/scenarios.md"
)

const rulesPreface = `<!-- Generated from spec/catalogue.go by: go test ./spec -update -->

# The rules

Rules are about what happens on the server, so any script that gets it right
passes. The timeouts and switches that they mention are the mission's own.
Its id is the same in every report, and is what ` + "`--rule` and `--skip`" + ` take.

A mission may throttle its warnings, hold a corpse that is in a seat or near a
player, retry a deletion, and keep a commander's seat for a lease. None of these
breaks a rule.
`

func rulesManual() string {
	var b strings.Builder
	b.WriteString(rulesPreface)
	area := ""
	for _, r := range Rules() {
		if r.Area != area {
			area = r.Area
			fmt.Fprintf(&b, "\n## %s\n", area)
		}
		fmt.Fprintf(&b, "\n### %s\n\n%s\n\n- **Why it matters:** %s\n- **The usual fix:** %s\n", r.ID, r.Statement, r.Why, r.Fix)
	}
	return b.String()
}

func readPage(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestRulesPageIsCurrent(t *testing.T) {
	want := rulesManual()
	if *update {
		if err := os.WriteFile(rulesPage, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got := readPage(t, rulesPage); got != want {
		t.Errorf("%s\nTo rewrite it: go test ./spec -update", linediff.Unified(rulesPage, "the catalogue", linediff.Lines(got), linediff.Lines(want)))
	}
}

// Each verb has one table row, which starts with its usage. Long lists of choices get a table of their own.
func TestScenariosPageFollowsTheGrammar(t *testing.T) {
	page := readPage(t, scenariosPage)
	rows := map[Verb]string{}
	_, verbs, _ := strings.Cut(page, "\n## Verbs\n")
	verbs, _, _ = strings.Cut(verbs, "\n## ")
	for _, row := range regexp.MustCompile("(?m)^\\| `(([a-z]+) [^`]*)` \\|").FindAllStringSubmatch(verbs, -1) {
		rows[Verb(row[2])] = strings.ReplaceAll(row[1], `\|`, "|")
	}
	for verb, arguments := range grammar {
		want := string(verb)
		for _, arg := range arguments {
			if verb == Pause && arg.choices != nil {
				for _, word := range arg.choices {
					if !strings.Contains(page, "\n| `"+word+"` |") {
						t.Errorf("%s has no row for %q", scenariosPage, word)
					}
				}
				arg.choices = []string{map[field]string{nameField: "ROLE", modeField: "POINT"}[arg.field]}
			}
			want += " " + arg.usage()
		}
		if rows[verb] != want {
			t.Errorf("%s gives the usage %q, want %q", scenariosPage, rows[verb], want)
		}
		delete(rows, verb)
	}
	for verb := range rows {
		t.Errorf("%s describes %q, which is no verb", scenariosPage, verb)
	}
}

func TestScenariosPageExamplesParse(t *testing.T) {
	examples := regexp.MustCompile("(?s)```text\n(.*?)```").FindAllStringSubmatch(readPage(t, scenariosPage), -1)
	if len(examples) == 0 {
		t.Fatal("found no example")
	}
	for _, example := range examples {
		if _, err := ParseScenario([]byte(example[1])); err != nil {
			t.Errorf("%v in:\n%s", err, example[1])
		}
	}
}
