package builtin

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/jsonvalue"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
)

func decodeJSON(args []cty.Value) (cty.Value, bool) {
	var found marks.Set
	text, ok := openOnly(args, isString, &found)
	if !ok || text.AsString() == "" { // which is common, and certain to fail
		return cty.NilVal, false
	}
	return attempt(func(c *tools) (cty.Value, bool) {
		c.decoder.Budget = &c.Budget
		v := c.decoder.Decode(text.AsString(), false)
		return found.Apply(v), !c.decoder.Unusual()
	})
}

func decodeUnknown(args []cty.Value) (cty.Value, bool) {
	return cty.DynamicVal, len(args) == 1 && noneMarked(args) && args[0].Type() == cty.String && args[0].Range().StringPrefix() == ""
}

func encodeJSON(args []cty.Value) (cty.Value, bool) {
	if len(args) != 1 || !args[0].IsKnown() {
		return cty.NilVal, false
	}
	return attempt(func(c *tools) (cty.Value, bool) {
		e := jsonvalue.Encoder{Read: &c.Read}
		text := e.Append(c.text[:0], args[0])
		if e.Unknown {
			return e.Marks.Apply(cty.UnknownVal(cty.String).Refine().NotNull().StringPrefixFull(string(text[:1])).NewValue()), true
		}
		return e.Marks.Apply(cty.StringVal(string(text))), !e.Unfit
	})
}
