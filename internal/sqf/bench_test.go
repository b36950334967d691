package sqf_test

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/wasp-warfare/waspcheck/internal/sqf"
)

// runWorkload takes a file from source text to its last logged line.
func runWorkload(tb testing.TB, files map[string]string, name string) string {
	h := newHost(files)
	run(tb, h.vm.Spawn(h.env, h.compileFile(tb, name)), sqf.Done)
	if len(h.errors) > 0 || len(h.log) == 0 {
		tb.Fatalf("%s must log a result and no error; it logged %v", name, h.log)
	}
	return h.log[len(h.log)-1].text
}

func TestWorkloadsGiveTheirResults(t *testing.T) {
	files := scripts(t, filepath.Join("testdata", "bench"))
	for name, text := range files {
		if got := runWorkload(t, files, name); !strings.Contains(text, "//= "+got+"\n") {
			t.Errorf("%s logged %s", name, got)
		}
	}
}

// BenchmarkWorkloads times each .sqf file in testdata/bench, or in the folder
// that SQF_BENCH names, from preprocessing to its end. It logs the result.
func BenchmarkWorkloads(b *testing.B) {
	files := scripts(b, cmp.Or(os.Getenv("SQF_BENCH"), filepath.Join("testdata", "bench")))
	for _, name := range slices.Sorted(maps.Keys(files)) {
		b.Run(strings.TrimSuffix(name, ".sqf"), func(b *testing.B) {
			b.ReportAllocs()
			result := ""
			for b.Loop() {
				result = runWorkload(b, files, name)
			}
			b.Log(result)
		})
	}
}

// BenchmarkRollback changes 200 of 50,000 variables, 200 arrays and a thread,
// and restores them.
func BenchmarkRollback(b *testing.B) {
	h := newHost(nil)
	for i := range 50_000 {
		h.env.Mission.Set(fmt.Sprint("variable", i), sqf.NewArray(sqf.Int(i)))
	}
	thread := h.spawn(b, `for "_i" from 0 to 199 do {
		_name = format ["variable%1", _i];
		(missionNamespace getVariable _name) set [0, -1];
		missionNamespace setVariable [_name, 0];
	}`)
	mark := h.vm.Mark()
	for b.Loop() {
		run(b, thread, sqf.Done)
		h.vm.Rollback(mark)
	}
}

// BenchmarkCompileCached is what a joining client does for each of its files.
func BenchmarkCompileCached(b *testing.B) {
	h := newHost(map[string]string{"Client/Large.sqf": strings.Repeat("a = a + 1;\n", 10_000)})
	code := h.compile(b, `compile preprocessFileLineNumbers "Client\Large.sqf"`)
	for b.Loop() {
		if _, err := h.vm.Call(h.env, code); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkStale is the cost of not running a waitUntil.
func BenchmarkStale(b *testing.B) {
	thread := newHost(nil).spawn(b, `ready = false; waitUntil {ready && !isNil "towns"}`)
	run(b, thread, sqf.Waiting)
	for b.Loop() {
		if thread.Stale() {
			b.Fatal("stale")
		}
	}
}
