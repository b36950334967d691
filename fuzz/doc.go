// Package fuzz holds the native fuzz targets. It exports nothing.
//
// Each target has an oracle, and a failure prints the scenario in its text form,
// which checkmission replay accepts. A plain go test runs the seed corpus: the
// inputs that each target adds, and past findings in testdata/fuzz. To search:
//
//	go test ./fuzz -run '^$' -fuzz FuzzHardenedModel -fuzztime 3m
package fuzz
