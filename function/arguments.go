package function

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/call"
	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/source"
)

// arguments hands out the arguments of one call, so that a fault points at the
// right one and no engine needs to know their indices.
type arguments struct {
	*call.Call
	values []cty.Value
	kept   *source.KeptTexts // nil unless the host keeps texts
}

// blame makes faults point at an argument, which may be absent, from now on.
func (a arguments) blame(index int) {
	a.At.Argument = index
	a.At.Root = cty.NilVal
	if index < len(a.values) {
		a.At.Root = a.values[index]
	}
}

// use returns an argument, and blames it.
func (a arguments) use(index int) cty.Value {
	a.blame(index)
	return a.values[index]
}

// sources returns the arguments from first on. Each is blamed as it is read.
func (a arguments) sources(kinds source.Kinds, first int) *source.List {
	return source.NewList(a.Call, kinds, a.values[first:], first)
}

func (a arguments) checkCount(required int, rest *parameter) {
	given := len(a.values)
	switch {
	case given < required || (given > required && rest == nil):
		a.blame(min(given, required))
		fault.Raise(fault.Argument, "wrong number of arguments (%d required; %d given)", required, given)
	case given > required+1 && rest.role == RoleOptions:
		a.blame(required + 1)
		fault.Raise(fault.Argument, "expected at most one object of options")
	}
}

// decodeText returns what decode makes of an argument that must be a text in some
// format. unknown gives the type of any text that starts with a prefix.
func (a arguments) decodeText(index int, format string, decode func(text string, secret bool) cty.Value, unknown func(prefix string) cty.Type) cty.Value {
	var found marks.Set
	text, ok := kind.ToString(found.Take(a.use(index)))
	switch {
	case !ok:
		fault.Raise(fault.Argument, "expected a string of %s, but found %s", format, kind.Describe(a.values[index]))
	case !text.IsKnown():
		a.Read.Inspect(a.values[index], &found)
		return found.Apply(cty.UnknownVal(unknown(text.Range().StringPrefix())))
	}
	return found.Apply(decode(text.AsString(), found.Any()))
}
