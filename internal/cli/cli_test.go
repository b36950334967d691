package cli_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/wasp-warfare/waspcheck/internal/cli"
	"github.com/wasp-warfare/waspcheck/internal/report"
	"github.com/wasp-warfare/waspcheck/spec"
)

// newCommand returns a checker that finds one event, in the first rule selected.
func newCommand() *cobra.Command {
	var flags cli.ReportFlags
	root := &cobra.Command{Use: "check", Args: cobra.ArbitraryArgs, RunE: func(cmd *cobra.Command, args []string) error {
		ids, err := flags.Rules()
		if err != nil {
			return err
		}
		if len(args) == 1 {
			return errors.New("cannot read " + args[0])
		}
		rule := report.Rule{ID: ids[0], Verdict: spec.Pass, Findings: []report.Finding{{Level: spec.LevelEvent}}}
		return flags.Finish(cmd, &report.Report{Runs: []report.Run{{Rules: []report.Rule{rule}}}, Errors: args})
	}}
	flags.Register(root)
	root.AddCommand(cli.RulesCommand())
	return root
}

func TestRun(t *testing.T) {
	for _, tt := range []struct {
		args           string
		code           int
		stdout, stderr string // a part of each; empty means nothing at all
	}{
		{"", 0, "PASS: no violation, 1 event", ""},
		{"--strict", 1, "FAIL: ", ""},
		{"--format JSON --rule no-teamswap,afk-kick-timing --skip no-teamswap", 0, `"id": "afk-kick-timing"`, ""},
		{"--format yaml", 2, "", "the formats are text, json, junit, github, html"},
		{"--nope", 2, "", "check: unknown flag: --nope\nRun \"check --help\""},
		{"--rule group-cop", 2, "", "did you mean group-cap?"},
		{"\x1b[2J", 2, "", `check: cannot read \x1b[2J`},
		{"a b", 2, "ERROR: 2 inputs could not be read", "check: a\ncheck: b\n"},
		{"--version", 0, "check " + cli.Version() + "\n", ""},
		{"rules", 0, "\n  no-script-error ", ""},
		{"rules group-cap", 0, "\n  why   ", ""},
		{"rules nothing-like-it", 2, "", "unknown rule"},
		{"__complete --skip g", 0, "group-cap\t", "NoFileComp"},
	} {
		var stdout, stderr strings.Builder
		cmd := newCommand()
		cmd.SetArgs(strings.Fields(tt.args))
		cmd.SetOut(&stdout)
		cmd.SetErr(&stderr)
		has := func(got, want string) bool { return strings.Contains(got, want) && (want != "" || got == "") }
		if code := cli.Run(cmd); code != tt.code || !has(stdout.String(), tt.stdout) || !has(stderr.String(), tt.stderr) {
			t.Errorf("check %q: exit %d, want %d\nstdout: %s\nstderr: %s", tt.args, code, tt.code, &stdout, &stderr)
		}
	}
}
