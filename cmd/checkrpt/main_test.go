package main

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"checkrpt": main})
}

// TestScripts runs testdata/*.txtar, in which every log is synthetic. The command
// "exit N ARGS" runs checkrpt and wants that exit code.
func TestScripts(t *testing.T) {
	sample, err := filepath.Abs(filepath.Join("testdata", "synthetic.rpt"))
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		RequireUniqueNames:  true,
		Setup:               func(env *testscript.Env) error { env.Setenv("SAMPLE", sample); return nil },
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exit": func(ts *testscript.TestScript, _ bool, args []string) {
				got := "exit status 0"
				if err := ts.Exec("checkrpt", args[1:]...); err != nil {
					got = err.Error()
				}
				if got != "exit status "+args[0] {
					ts.Fatalf("%s, want %s", got, args[0])
				}
			},
		},
	})
}

func TestFollowReportsAsItHappens(t *testing.T) {
	path := filepath.Join(t.TempDir(), "server.rpt")
	write := func(west string) {
		log := "\"## Island Name: [Chernarus]\"\n\"GCSTAT|v1|west=" + west + "|t=1\"\n"
		if err := os.WriteFile(path, []byte(log), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write("150")

	ctx, interrupt := context.WithTimeout(t.Context(), 30*time.Second) // only so that a failure ends
	defer interrupt()
	output, w := io.Pipe()
	cmd := rootCommand()
	cmd.SetArgs([]string{"--follow", path})
	cmd.SetOut(w)
	cmd.SetErr(io.Discard)
	cmd.SilenceUsage = true
	go func() { w.CloseWithError(cmd.ExecuteContext(ctx)) }()

	lines := bufio.NewScanner(output)
	await := func(text string) {
		t.Helper()
		for lines.Scan() {
			if strings.Contains(lines.Text(), text) {
				return
			}
		}
		t.Fatalf("the output ended without %q: %v", text, lines.Err())
	}
	await("WEST has 150 groups")
	await("west=150")
	if err := os.Rename(path, path+".old"); err != nil {
		t.Fatal(err)
	}
	write("160")
	await("WEST has 160 groups")
	interrupt()
	await("2 violations")
}

func TestHoldWindowWaitsForEnter(t *testing.T) {
	in, out := strings.NewReader("\n"), new(bytes.Buffer)
	holdWindow(in, out)
	if in.Len() != 0 || !strings.Contains(out.String(), "Press Enter") {
		t.Errorf("%d bytes unread, after printing %q", in.Len(), out)
	}
}
