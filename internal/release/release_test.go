package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
)

func TestArchives(t *testing.T) {
	pages, err := collect(fstest.MapFS{"docs/ci.md": {Data: []byte("page")}, "main.go": {}}, manual...)
	if err != nil || len(pages) != 1 {
		t.Fatalf("collected %v, %v; want the one page", pages, err)
	}
	members := append([]member{{"checkrpt", 0o755, []byte("program")}}, pages...)

	packed, err := packZip("w", members)
	if err != nil {
		t.Fatal(err)
	}
	unzipped, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		t.Fatal(err)
	}
	if packed, err = packTar("w", members); err != nil {
		t.Fatal(err)
	}
	stream, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	untarred := tar.NewReader(stream)
	for _, m := range members {
		if data, err := fs.ReadFile(unzipped, "w/"+m.name); !bytes.Equal(data, m.data) {
			t.Errorf("zip: %s = %q, %v", m.name, data, err)
		}
		header, err := untarred.Next()
		if err != nil {
			t.Fatal(err)
		}
		if data, _ := io.ReadAll(untarred); header.Name != "w/"+m.name || header.FileInfo().Mode() != m.mode || !bytes.Equal(data, m.data) {
			t.Errorf("tar: %s, mode %o, %q; want %v", header.Name, header.Mode, data, m)
		}
	}
}

func TestVersionMustBePlain(t *testing.T) {
	for _, version := range []string{"", "../v1", "v1 -X a=b"} {
		if err := release(version, t.TempDir(), nil); err == nil || !strings.Contains(err.Error(), "not a version") {
			t.Errorf("release(%q): error = %v", version, err)
		}
	}
}
