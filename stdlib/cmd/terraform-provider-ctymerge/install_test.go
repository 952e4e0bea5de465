package main

import (
	"crypto/sha256"
	"flag"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// copyOfSource returns another clone, with only what the provider is built from.
func copyOfSource(t *testing.T) (clone, provider string) {
	clone = filepath.Join(t.TempDir(), "another clone")
	for _, folder := range []string{"function", "stdlib"} {
		require.NoError(t, os.CopyFS(filepath.Join(clone, folder), os.DirFS(filepath.Join(root, folder))))
	}
	goMod, err := os.ReadFile(filepath.Join(root, "go.mod"))
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(clone, "go.mod"), goMod, 0o600))
	return clone, filepath.Join(clone, "stdlib", "cmd", "terraform-provider-ctymerge")
}

// installFrom returns the path of the first program that install reports.
func installFrom(t *testing.T, dir string, args ...string) string {
	output, err := runInstaller(dir, append([]string{"install"}, args...)...)
	require.NoError(t, err)
	first, _, _ := strings.Cut(output, "\n")
	return strings.TrimPrefix(first, "Installed ")
}

func checksum(t *testing.T, path string) [sha256.Size]byte {
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return sha256.Sum256(content)
}

func TestOneVersionIsOneProgram(t *testing.T) {
	mirror := t.TempDir()
	clone, provider := copyOfSource(t)
	ours := installFrom(t, ".", mirror)
	theirs := installFrom(t, provider, t.TempDir())
	assert.Equal(t, filepath.Base(ours), filepath.Base(theirs))
	assert.Equal(t, checksum(t, ours), checksum(t, theirs))

	stamped, err := exec.Command(ours, "-version").Output()
	require.NoError(t, err)
	expected, err := runInstaller(provider, "-version")
	require.NoError(t, err)
	assert.Equal(t, expected, string(stamped))
	assert.Contains(t, ours, "_v"+strings.TrimSpace(expected))

	before := checksum(t, ours)
	require.NoError(t, os.WriteFile(filepath.Join(clone, "function", "changed.go"), []byte("package function\n"), 0o600))
	changed := installFrom(t, provider, mirror)
	assert.NotEqual(t, filepath.Base(ours), filepath.Base(changed))
	assert.Equal(t, before, checksum(t, ours))
}

func TestALockFileForLinuxAndMacOS(t *testing.T) {
	platforms := []string{"-platform=darwin_arm64", "-platform=linux_amd64", "-platform=" + platform{runtime.GOOS, runtime.GOARCH}.String()}
	forEachHost(t, func(h *host) {
		t := h.TB.(*testing.T)
		mirror := t.TempDir()
		installFrom(t, ".", append(platforms, mirror)...)
		require.NoError(t, os.WriteFile(filepath.Join(h.dir, "main.tf"), []byte(header), 0o600))
		lock := exec.Command(h.name, append([]string{"providers", "lock", "-fs-mirror=" + mirror}, platforms...)...)
		lock.Dir, lock.Env = h.dir, environment()
		output, err := lock.CombinedOutput()
		require.NoError(t, err, string(output))
		locked, err := os.ReadFile(filepath.Join(h.dir, ".terraform.lock.hcl"))
		require.NoError(t, err)
		assert.GreaterOrEqual(t, strings.Count(string(locked), `"h1:`), 2)

		// This finds the provider in the home directory, which is a build of its own.
		h.must("init", "-lockfile=readonly")
	})
}

func TestInstallingLeavesSettingsAlone(t *testing.T) {
	require.NoError(t, installed())
	// The hosts that other tests run may make this directory, but put no plugins there.
	assert.NoDirExists(t, filepath.Join(home, ".terraform.d", "plugins"))

	t.Setenv("HOME", t.TempDir())
	mirror, err := defaultMirror()
	require.NoError(t, err)
	assert.NotContains(t, mirror, "terraform.d")
}

func TestInstallTakesNoFlagForADirectory(t *testing.T) {
	t.Chdir(t.TempDir())
	assert.ErrorIs(t, run([]string{"install", "--help"}, io.Discard), flag.ErrHelp)
	assert.ErrorIs(t, run([]string{"install", "mirror", "-h"}, io.Discard), flag.ErrHelp)
	for args, want := range map[string]string{
		"install --force":         "not defined: -force",
		"install -platform linux": "expected OS_ARCH",
		"install a b":             "at most one directory",
		"install mirror":          "run this in a clone",
		"uninstall":               "expected install",
	} {
		assert.ErrorContains(t, run(strings.Fields(args), io.Discard), want)
	}
	made, err := os.ReadDir(".")
	require.NoError(t, err)
	assert.Empty(t, made)
}
