package function

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/call"
)

// CallWithin calls a function by name, with another limit on values.
func CallWithin(limit int, name string, args []cty.Value) (cty.Value, error) {
	at := slices.IndexFunc(all, func(s declared) bool { return s.declaration().Name == name })
	return run(limit, func(c *call.Call) cty.Value { return all[at].evaluate(arguments{c, args}) })
}
