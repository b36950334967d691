package report

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

func writeJSON(w io.Writer, r *Report) error {
	r = r.MapText(func(s string) string { return s })
	r.Schema = Schema
	var text strings.Builder
	enc := json.NewEncoder(&text)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	if err := enc.Encode(r); err != nil {
		return err
	}
	// JSON lets some characters stand bare that a terminal would obey, and a CI
	// runner obeys "##[" anywhere in a line. Either can only be in a string.
	out := bufio.NewWriter(w)
	for _, c := range strings.ReplaceAll(text.String(), "##[", `##\u005b`) {
		if c >= 0x7f && unprintable(c) {
			fmt.Fprintf(out, `\u%04x`, c)
		} else {
			_, _ = out.WriteRune(c) // Flush reports it
		}
	}
	return out.Flush()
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
