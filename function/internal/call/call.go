// Package call runs an engine: it gives it the tools of one call, and turns its
// fault into an error that says where it happened.
package call

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/budget"
	"github.com/ctymerge/go-cty-merge/function/internal/build"
	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/walk"
)

// Call holds the tools of one call.
type Call struct {
	Budget budget.Budget
	At     Location
	Read   walk.Reader
	Build  build.Builder
	// StableTypes makes UnknownIfTypeOpen give up keys rather than guess at a type.
	StableTypes bool
	// Careful is true in the second run of a call that has failed. An engine then takes
	// the time to find the first fault, and to say where it is.
	Careful bool
}

// New returns the tools for a call that may handle so many values.
func New(values int) *Call {
	c := new(Call)
	c.Reset(values)
	return c
}

// Reset makes the tools as good as new.
func (c *Call) Reset(values int) {
	*c = Call{Budget: budget.Of(values)}
	c.Read.Budget = &c.Budget
	c.Build.Budget = &c.Budget
}

// Failure is a fault, and where it happened.
type Failure struct {
	*fault.Fault
	At Location
}

// Run calls the engine, and returns its result or how it failed.
//
// The first run takes keys and sources in whatever order is fastest, and keeps nothing
// that only an error would need. That cannot change a result, but it can change which
// of two faults is met. So a call that fails is run again carefully, and that fault is
// the one returned.
func Run(maxValues int, engine func(*Call) cty.Value) (result cty.Value, _ *Failure) {
	c := New(maxValues)
	runEngine := func() { result = engine(c) }
	if fault.Catch(runEngine) == nil {
		return result, nil
	}

	c.Reset(maxValues)
	c.Careful = true
	c.Read.Sorted = true
	if caught := fault.Catch(runEngine); caught != nil {
		return cty.NilVal, &Failure{caught, c.At}
	}
	return result, nil
}

// Message says where the call failed, and why.
func (f *Failure) Message() string {
	message := f.Fault.Message(f.At.Secret)
	path := f.At.Shown()
	if source := f.At.Reading; source != nil {
		// Under "...", neither the path nor the argument says which text is at fault.
		needsNumber := f.Line > 0 && len(path) == 0 && source.Number > 0
		if source.Name != nil || needsNumber {
			message = "in source " + source.Describe(f.At.Secret) + ": " + message
		}
	}
	if len(path) > 0 {
		message = "at " + path.String() + ": " + message
	}
	// They come first because they may be shown even where the path may not.
	if lines := f.Lines(f.At.Secret); lines != "" {
		message = lines + ": " + message
	}
	return message
}

// Sources returns the sources that are involved.
func (f *Failure) Sources() []fault.Source {
	if named := f.Fault.Sources(); named != nil || f.At.Reading == nil {
		return named
	}
	return []fault.Source{*f.At.Reading}
}
