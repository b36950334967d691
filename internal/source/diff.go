package source

import (
	"bytes"
	"cmp"
	"crypto/sha1"
	"encoding/hex"
	"fmt"
	"slices"
)

// A ChangeKind says what a patch did to a file.
type ChangeKind string

// The kinds of change.
const (
	Added    ChangeKind = "added"
	Removed  ChangeKind = "removed"
	Modified ChangeKind = "modified"
)

// A Change is one file that differs between two trees.
type Change struct {
	Path string // as the newer tree spells it, if it has the file
	Kind ChangeKind
}

// Diff lists the files that differ, sorted by path. The case of a name and the
// style of line ends make no difference, so a checkout on Windows equals its
// commit. Files that git knows to be equal are not read.
func Diff(before, after *Tree) ([]Change, error) {
	var changes []Change
	for _, p := range after.Paths() {
		old := before.files[key(p)]
		if old == nil {
			changes = append(changes, Change{p, Added})
			continue
		}
		same, err := equal(old, after.files[key(p)])
		if err != nil {
			return nil, fmt.Errorf("compare %s: %w", p, err)
		}
		if !same {
			changes = append(changes, Change{p, Modified})
		}
	}
	for k, f := range before.files {
		if after.files[k] == nil {
			changes = append(changes, Change{f.path, Removed})
		}
	}
	slices.SortFunc(changes, func(a, b Change) int { return cmp.Compare(a.Path, b.Path) })
	return changes, nil
}

func equal(a, b *file) (bool, error) {
	if a == b || a.blob != "" && a.blob == b.blob {
		return true, nil
	}
	if a.blob != "" {
		a, b = b, a // read first the one that is not in git, if there is one
	}
	first, err := a.read()
	if err != nil {
		return false, err
	}
	if b.blob != "" && (blobID(first) == b.blob || blobID(toLF(first)) == b.blob) {
		return true, nil
	}
	second, err := b.read()
	return err == nil && bytes.Equal(toLF(first), toLF(second)), err
}

func toLF(data []byte) []byte { return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")) }

// blobID returns the id that a SHA-1 repository gives this content.
func blobID(data []byte) string {
	h := sha1.New()
	fmt.Fprintf(h, "blob %d\x00", len(data))
	h.Write(data)
	return hex.EncodeToString(h.Sum(nil))
}
