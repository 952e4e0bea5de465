package builtin

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/call"
	"github.com/ctymerge/go-cty-merge/function/internal/jsonvalue"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
)

func decodeJSON(args []cty.Value) (cty.Value, bool) {
	if len(args) != 1 {
		return cty.NilVal, false
	}
	var found marks.Set
	text, ok := open(args[0], isString, &found)
	if !ok || text.AsString() == "" { // which is common, and certain to fail
		return cty.NilVal, false
	}
	return attempt(func(c *call.Call) (cty.Value, bool) {
		d := jsonvalue.Decoder{Budget: &c.Budget}
		v := d.Decode(text.AsString(), false)
		return found.Apply(v), !d.Unusual()
	})
}

func encodeJSON(args []cty.Value) (cty.Value, bool) {
	if len(args) != 1 || !args[0].IsKnown() {
		return cty.NilVal, false
	}
	return attempt(func(c *call.Call) (cty.Value, bool) {
		e := jsonvalue.Encoder{Read: &c.Read}
		text := e.Append(make([]byte, 0, 256), args[0])
		if e.Unknown {
			return e.Marks.Apply(cty.UnknownVal(cty.String).Refine().NotNull().StringPrefixFull(string(text[:1])).NewValue()), true
		}
		return e.Marks.Apply(cty.StringVal(string(text))), !e.Unfit
	})
}
