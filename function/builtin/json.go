package builtin

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/jsonvalue"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
)

func decodeJSON(args []cty.Value) (cty.Value, bool) {
	var found marks.Set
	text, ok := openSoleArg(args, isString, &found)
	// An empty text is common and certain to fail, so it goes straight to the host.
	if !ok || text.AsString() == "" {
		return cty.NilVal, false
	}
	return withTools(func(t *tools) (cty.Value, bool) {
		t.decoder.Budget = &t.Budget
		v := t.decoder.Decode(text.AsString(), false)
		return found.Apply(v), !t.decoder.Unusual()
	})
}

// decodeUnknown is jsondecode of an unknown string. It declines one with a known
// prefix, from which go-cty may tell the type of the result.
func decodeUnknown(args []cty.Value) (cty.Value, bool) {
	isPlainString := len(args) == 1 && noneMarked(args) && args[0].Type() == cty.String
	return cty.DynamicVal, isPlainString && args[0].Range().StringPrefix() == ""
}

func encodeJSON(args []cty.Value) (cty.Value, bool) {
	if len(args) != 1 || !args[0].IsKnown() {
		return cty.NilVal, false
	}
	return withTools(func(t *tools) (cty.Value, bool) {
		e := jsonvalue.Encoder{Read: &t.Read}
		text := e.Append(t.text[:0], args[0])
		if e.Unknown {
			// go-cty refines an unknown result with the bracket or brace that opens it.
			opening := string(text[:1])
			result := cty.UnknownVal(cty.String).Refine().NotNull().StringPrefixFull(opening).NewValue()
			return e.Marks.Apply(result), true
		}
		return e.Marks.Apply(cty.StringVal(string(text))), !e.Unfit
	})
}
