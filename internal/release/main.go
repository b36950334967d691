// Release builds the archives of a release, and their checksums:
//
//	go run ./internal/release [-out DIR] VERSION
//
// Run it in the repository's root. The same source, version and Go toolchain
// give the same bytes.
package main

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
)

const versionVariable = "github.com/wasp-warfare/waspcheck/internal/cli.version"

type platform struct{ os, arch string }

var platforms = []platform{
	{"windows", "amd64"}, {"linux", "amd64"}, {"linux", "arm64"}, {"darwin", "amd64"}, {"darwin", "arm64"},
}

// manual is what an archive holds besides the commands.
var manual = []string{"README.md", "LICENSE", "docs", "examples"}

func main() {
	out := flag.String("out", "dist", "the folder to write to")
	flag.Parse()
	if flag.NArg() != 1 {
		fmt.Fprintln(os.Stderr, "usage: go run ./internal/release [-out DIR] VERSION")
		os.Exit(2)
	}
	if err := release(flag.Arg(0), *out, platforms); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func release(version, out string, platforms []platform) error {
	if !regexp.MustCompile(`^v?\d[\w.+-]*$`).MatchString(version) {
		return fmt.Errorf("%q is not a version such as v1.2.3", version)
	}
	pages, err := collect(os.DirFS("."), manual...)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	var sums []byte
	for _, p := range platforms {
		commands, err := build(version, p)
		if err != nil {
			return fmt.Errorf("build for %s/%s: %w", p.os, p.arch, err)
		}
		folder := fmt.Sprintf("waspcheck_%s_%s_%s", version, p.os, p.arch)
		name, pack := folder+".tar.gz", packTar
		if p.os == "windows" {
			name, pack = folder+".zip", packZip
		}
		archive, err := pack(folder, append(commands, pages...))
		if err != nil {
			return fmt.Errorf("pack %s: %w", name, err)
		}
		if err := os.WriteFile(filepath.Join(out, name), archive, 0o666); err != nil {
			return err
		}
		fmt.Println(filepath.Join(out, name))
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), sums, 0o666)
}

// build compiles the commands for one platform.
func build(version string, p platform) ([]member, error) {
	dir, err := os.MkdirTemp("", "waspcheck-release")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	cmd := exec.Command("go", "build", "-trimpath", "-buildvcs=false",
		"-ldflags", "-s -w -X "+versionVariable+"="+version, "-o", dir, "./cmd/...")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+p.os, "GOARCH="+p.arch)
	cmd.Stderr = os.Stderr
	if err := cmd.Run(); err != nil {
		return nil, err
	}
	commands, err := collect(os.DirFS(dir), ".")
	for i := range commands {
		commands[i].mode = 0o755
	}
	return commands, err
}

// collect reads the files at and under those of the roots that exist.
func collect(fsys fs.FS, roots ...string) ([]member, error) {
	var members []member
	for _, root := range roots {
		err := fs.WalkDir(fsys, root, func(path string, d fs.DirEntry, err error) error {
			if err != nil || d.IsDir() {
				return err
			}
			data, err := fs.ReadFile(fsys, path)
			members = append(members, member{path, 0o644, data})
			return err
		})
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return members, nil
}
