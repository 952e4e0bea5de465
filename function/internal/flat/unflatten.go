package flat

import (
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/budget"
	"github.com/ctymerge/go-cty-merge/function/internal/call"
	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/paths"
)

// Unflatten returns the nested object that Flatten would turn into flat.
func Unflatten(c *call.Call, syntax *Syntax, flat cty.Value) cty.Value {
	t := tree{Syntax: syntax, call: c}
	var found marks.Set
	flat = found.Take(flat)
	t.secret = found.Any()
	switch {
	case flat.IsNull():
		return found.Apply(cty.EmptyObjectVal)
	case kind.MayBeNull(flat) || (flat.Type().IsMapType() && !flat.IsKnown()):
		return found.Apply(c.Read.Unknown(flat))
	case !kind.HasKnownKeys(flat):
		fault.Raise(fault.Argument, "expected a map or an object, but found %s", kind.Describe(flat))
	}

	// Both slices start with one entry, so that a link of 0 can mean none.
	t.nodes = make([]node, 1, 1+flat.LengthInt()*3/2)
	t.leaves = make([]cty.Value, 1, 1+flat.LengthInt())
	var path paths.Path
	for key, leaf := range c.Read.Attrs(flat) {
		c.Budget.SpendBytes(len(key))
		var problem string
		path, problem = t.split(path[:0], key)
		if problem != "" {
			class := fault.Syntax
			if problem == budget.TooDeep {
				class = fault.Limit
			}
			fault.Raise(class, "in the key %s: %s", fault.Text{Text: key, Secret: t.secret}, problem)
		}
		if len(key) > longKey {
			for i := range path {
				path[i].Key = strings.Clone(path[i].Key)
			}
		}
		t.insert(path, leaf)
	}
	return found.Apply(t.buildObject(0))
}

// longKey is the length above which the steps of a key are copied. Each is a substring,
// so a short one would otherwise keep the whole key alive.
const longKey = 1 << 10
