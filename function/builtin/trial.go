package builtin

import (
	"fmt"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

// trial is the outcome of comparing a shortcut with a host's function on some samples.
type trial struct {
	agreements, differences int

	// The first call on which the two differ.
	args           []cty.Value
	standard, host cty.Value
	hostErr        error
}

// try compares the two on each sample that the shortcut takes.
func try(host function.Function, shortcut Shortcut, samples [][]cty.Value) (t trial) {
	for _, args := range samples {
		standard, ok := shortcut(args)
		if !ok {
			continue
		}
		result, err := host.Call(args)
		if err == nil && result.RawEquals(standard) {
			t.agreements++
			continue
		}
		if t.differences == 0 {
			t.args = args
			t.standard = standard
			t.host, t.hostErr = result, err
		}
		t.differences++
	}
	return t
}

func (t trial) passed() bool { return t.agreements > 0 && t.differences == 0 }

// explain says why the trial of a function did not pass.
func (t trial) explain(name string) error {
	if t.differences == 0 {
		return fmt.Errorf("the function is not the standard %s: its parameters take none of the usual arguments", name)
	}
	args := make([]string, len(t.args))
	for i, arg := range t.args {
		args[i] = arg.GoString()
	}
	call := name + "(" + strings.Join(args, ", ") + ")"
	if t.hostErr != nil {
		return fmt.Errorf("the function is not the standard %s: %s should give %#v, but fails: %w",
			name, call, t.standard, t.hostErr)
	}
	return fmt.Errorf("the function is not the standard %s: %s should give %#v, but gives %#v",
		name, call, t.standard, t.host)
}
