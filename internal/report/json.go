package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"unicode/utf8"
)

// writeJSON encodes one run at a time, because a log may hold thousands.
func writeJSON(w io.Writer, r *Report) error {
	same := func(s string) string { return s }
	head := *r
	head.Schema, head.Runs = Schema, nil
	text, err := encodeJSON(mapText(head, same), "")
	if err != nil {
		return err
	}
	const runs = `"runs": [` // no string can hold this, for its quotes would be escaped
	before, after, _ := bytes.Cut(text, []byte(runs))
	fmt.Fprintf(w, "%s%s", before, runs)
	for i, run := range r.Runs {
		if text, err = encodeJSON(mapText(run, same), "    "); err != nil {
			return err
		}
		end := ","
		if i == len(r.Runs)-1 {
			end = "\n  "
		}
		fmt.Fprintf(w, "\n    %s%s", text, end)
	}
	_, err = fmt.Fprintf(w, "%s\n", after)
	return err
}

func encodeJSON[T Report | Run](v T, margin string) ([]byte, error) {
	text, err := json.MarshalIndent(v, margin, "  ")
	if err != nil {
		return nil, err
	}
	// JSON lets some characters stand bare that a terminal would obey, and a CI
	// runner obeys "##[" anywhere in a line. Either can only be in a string.
	if bytes.Contains(text, []byte("##[")) {
		text = bytes.ReplaceAll(text, []byte("##["), []byte(`##\u005b`))
	}
	if isPlainASCII(text) {
		return text, nil
	}
	var safe []byte
	for _, c := range string(text) {
		if c != '\n' && unprintable(c) {
			safe = fmt.Appendf(safe, `\u%04x`, c)
		} else {
			safe = utf8.AppendRune(safe, c)
		}
	}
	return safe, nil
}

// ReadJSON reads a report that was written as JSON.
func ReadJSON(r io.Reader) (*Report, error) {
	var report Report
	if err := json.NewDecoder(r).Decode(&report); err != nil {
		return nil, fmt.Errorf("read report: %w", err)
	}
	if report.Schema != Schema {
		return nil, fmt.Errorf("read report: its schema is %d, and this version reads %d", report.Schema, Schema)
	}
	return &report, nil
}
