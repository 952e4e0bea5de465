package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
)

// home is a home directory in which the provider is installed as the README says.
var home string

func TestMain(m *testing.M) {
	var err error
	if home, err = os.MkdirTemp("", "ctymerge"); err != nil {
		log.Fatal(err)
	}
	for _, name := range hostNames {
		if _, err := exec.LookPath(name); err != nil {
			fmt.Printf("SKIP: init, plan and apply under %s, which is not on the PATH. The provider is still tested in process.\n", name)
		}
	}
	status := m.Run()
	_ = os.RemoveAll(home)
	os.Exit(status)
}

var hostNames = []string{"tofu", "terraform"}

// environment has nothing of the user's settings. With none, a host takes from the
// local folder alone whatever provider it finds there.
func environment(more ...string) []string {
	return append(more, "HOME="+home, "USERPROFILE="+home, "APPDATA="+home, "PATH="+os.Getenv("PATH"), "CHECKPOINT_DISABLE=1")
}

// installer builds the command, as go run does.
var installer = sync.OnceValues(func() (string, error) {
	program := filepath.Join(home, "installer.exe")
	_, err := goCommand(".", nil, "build", "-o", program, ".")
	return program, err
})

// runInstaller runs that in a directory, for a user whose home is empty but whose Go
// caches are ours.
func runInstaller(dir string, args ...string) (string, error) {
	program, err := installer()
	if err != nil {
		return "", err
	}
	names := []string{"GOCACHE", "GOMODCACHE", "GOPATH", "GOENV"}
	values, err := goCommand(".", nil, append([]string{"env"}, names...)...)
	if err != nil {
		return "", err
	}
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), environment("XDG_DATA_HOME=")...)
	for i, value := range strings.Split(values, "\n")[:len(names)] {
		cmd.Env = append(cmd.Env, names[i]+"="+value)
	}
	output, err := cmd.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", cmd, err, output)
	}
	return string(output), nil
}

var installed = sync.OnceValue(func() error {
	_, err := runInstaller(root, "install")
	return err
})

// host is Terraform or OpenTofu, in a working directory.
type host struct {
	testing.TB
	name, dir string
	env       []string
}

func newHost(tb testing.TB, name, dir string) *host {
	if _, err := exec.LookPath(name); err != nil {
		tb.Skip(err)
	}
	require.NoError(tb, installed())
	return &host{TB: tb, name: name, dir: dir}
}

func forEachHost(t *testing.T, test func(h *host)) {
	for _, name := range hostNames {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(newHost(t, name, t.TempDir()))
		})
	}
}

const header = "terraform {\n  required_providers {\n    ctymerge = { source = \"" + address + "\" }\n  }\n}\n"

// configure writes the configuration, and runs init.
func (h *host) configure(config string) {
	require.NoError(h, os.WriteFile(filepath.Join(h.dir, "main.tf"), []byte(header+config), 0o600))
	h.must("init")
}

func (h *host) run(command string, args ...string) (string, error) {
	cmd := exec.Command(h.name, append([]string{command, "-no-color"}, args...)...)
	cmd.Dir, cmd.Env = h.dir, environment(h.env...)
	output, err := cmd.CombinedOutput()
	return string(output), err
}

func (h *host) must(command string, args ...string) string {
	h.Helper()
	output, err := h.run(command, args...)
	require.NoError(h, err, output)
	return output
}

// apply plans, applies that plan, and returns the outputs.
func (h *host) apply() map[string]cty.Value {
	h.must("plan", "-out=plan")
	h.must("apply", "plan")
	var outputs map[string]struct {
		Type  cty.Type
		Value json.RawMessage
	}
	require.NoError(h, json.Unmarshal([]byte(h.must("output", "-json")), &outputs))
	values := map[string]cty.Value{}
	for name, output := range outputs {
		v, err := ctyjson.Unmarshal(output.Value, output.Type)
		require.NoError(h, err, name)
		values[name] = v
	}
	return values
}
