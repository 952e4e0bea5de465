package function

import (
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/ctymerge/go-cty-merge/function/internal/jsonvalue"
	"github.com/ctymerge/go-cty-merge/function/internal/source"
	"github.com/ctymerge/go-cty-merge/function/internal/value"
)

var jsonDecode = declare(spec{
	name:        "jsondecode",
	description: "Returns the value that a JSON text describes.",
	params:      []function.Parameter{param("text", "A string of JSON.")},
	call:        func(args []cty.Value) (cty.Value, error) { return JSONDecode(args[0]) },
})

// JSONDecodeFunc is [JSONDecode] as a cty function: jsondecode(text).
var JSONDecodeFunc = jsonDecode.Func

// JSONDecode returns the value that a JSON text describes, as go-cty's
// jsondecode does. It also takes a leading byte order mark and keys that are
// not in NFC form, and its errors give a line and a column.
//
// A key may repeat only with values of one type, and then the last one wins.
func JSONDecode(text cty.Value) (cty.Value, error) {
	return value.Run(func(w *value.Walk) cty.Value { return jsonvalue.Decode(w, text) })
}

var mergeJSON = declare(spec{
	name:        "mergejson",
	description: "Decodes JSON texts that hold objects, and merges them into one. Where keys repeat, the last text wins.",
	rest:        new(param("texts", "Strings of JSON, or lists of them nested to any depth. Nulls and blank strings are skipped.")),
	call:        func(args []cty.Value) (cty.Value, error) { return MergeJSON(args...) },
})

// MergeJSONFunc is [MergeJSON] as a cty function: mergejson(texts...).
var MergeJSONFunc = mergeJSON.Func

// MergeJSON returns [MergeAll] over [JSONDecode] of each text. Lists of texts
// expand as lists of sources do.
//
// It skips a null, a blank text and the text "null". Any other text must hold
// an object. Values that are overridden are checked for syntax, but not built.
func MergeJSON(texts ...cty.Value) (cty.Value, error) {
	return value.Run(func(w *value.Walk) cty.Value { return jsonvalue.Merge(w, source.Texts(w, texts)) })
}
