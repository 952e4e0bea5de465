package main

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

const (
	ownModule   = "github.com/ctymerge/go-cty-merge"
	packagePath = ownModule + "/stdlib/cmd/terraform-provider-ctymerge"

	// release is the start of the version. Its last number is a hash.
	release = "0.2."
)

// buildSettings fix whatever else in a user's environment would change the program. A lock
// file holds its checksum, so everyone on a team must build the same bytes.
var buildSettings = []string{
	"CGO_ENABLED=0", "GOWORK=off", "GOFLAGS=-mod=readonly", "GOFIPS140=off",
	"GOAMD64=v1", "GOARM64=v8.0", "GOARM=7", "GO386=sse2",
}

// sourceTree is the provider's code in a clone.
type sourceTree struct {
	dir     string
	version string
}

// findSource looks in the clone that holds the working directory.
func findSource() (*sourceTree, error) {
	dir, err := goCommand(".", nil, "list", "-f", "{{.Dir}}", packagePath)
	if err != nil {
		return nil, fmt.Errorf("run this in a clone of %s, with Go on the PATH: %w", ownModule, err)
	}
	src := &sourceTree{dir: strings.TrimSpace(dir)}
	digest, err := src.digest()
	if err != nil {
		return nil, err
	}
	// Twelve digits are easy to tell apart, and too many for two builds to share by chance.
	const smallest, count = 100_000_000_000, 900_000_000_000
	src.version = release + strconv.FormatUint(smallest+binary.BigEndian.Uint64(digest)%count, 10)
	return src, nil
}

// digest hashes all that decides the program, apart from its platform: the Go release, the
// versions of its dependencies, and its own code.
func (src *sourceTree) digest() ([]byte, error) {
	toolchain, err := goCommand(src.dir, buildSettings, "env", "GOVERSION", "GOEXPERIMENT")
	if err != nil {
		return nil, err
	}
	// Other modules have a checksum, so go.sum speaks for them.
	const ownFiles = `{{if and .Module (not .Module.Sum)}}{{range .GoFiles}}{{$.Dir}}/{{.}}` + "\n" + `{{end}}{{end}}`
	listed, err := goCommand(src.dir, buildSettings, "list", "-deps", "-f", ownFiles, ".")
	if err != nil {
		return nil, err
	}
	files := []string{filepath.Join(src.dir, "go.mod"), filepath.Join(src.dir, "go.sum")}
	for line := range strings.Lines(listed) {
		if file := strings.TrimSpace(line); file != "" {
			files = append(files, file)
		}
	}

	all := []byte(toolchain)
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		all = fmt.Appendf(all, "%s %x\n", filepath.Base(file), sha256.Sum256(content))
	}
	sum := sha256.Sum256(all)
	return sum[:], nil
}

// build compiles the provider for a platform.
func (src *sourceTree) build(target platform, output string) error {
	env := slices.Concat(buildSettings, []string{"GOOS=" + target.os, "GOARCH=" + target.arch})
	_, err := goCommand(src.dir, env, "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -X main.version="+src.version, "-o", output, ".")
	return err
}

// goCommand returns the output of one. Its error includes what the command complained of.
func goCommand(dir string, env []string, args ...string) (string, error) {
	var complaints strings.Builder
	cmd := exec.Command("go", args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), env...)
	cmd.Stderr = &complaints
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, strings.TrimSpace(complaints.String()))
	}
	return string(output), nil
}
