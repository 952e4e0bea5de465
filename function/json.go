package function

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/jsonvalue"
	"github.com/ctymerge/go-cty-merge/function/internal/source"
)

var jsonDecode = declare(spec[noOptions]{
	name:        "jsondecode",
	description: "Returns the value that a JSON text describes.",
	params:      []parameter{{RoleText, "text", "A string of JSON."}},
	run: func(a arguments, _ *noOptions) cty.Value {
		return a.decodeText(0, "JSON", (&jsonvalue.Decoder{Budget: &a.Budget}).Decode, jsonvalue.TypeFromPrefix)
	},
})

// JSONDecodeFunc is [JSONDecode] as a cty function: jsondecode(text).
var JSONDecodeFunc = jsonDecode.ordinary

// JSONDecode returns the value that a JSON text describes, as go-cty's
// jsondecode does. It also takes a leading byte order mark and keys that are
// not in NFC form, and its errors give a line and a column.
//
// A key may repeat only with values of one type, and then the last one wins.
func JSONDecode(text cty.Value) (cty.Value, error) { return jsonDecode.call(nil, text) }

var mergeJSON = declare(spec[noOptions]{
	name:        "mergejson",
	description: "Decodes JSON texts that hold objects, and merges them into one. Where keys repeat, the last text wins.",
	rest:        &parameter{RoleSources, "texts", "Strings of JSON, or lists of them nested to any depth. Nulls and blank strings are skipped."},
	run: func(a arguments, _ *noOptions) cty.Value {
		return jsonvalue.Merge(a.Call, a.sources(source.Texts, 0))
	},
	sourceKinds: always(source.Texts),
})

// MergeJSONFunc is [MergeJSON] as a cty function: mergejson(texts...).
var MergeJSONFunc = mergeJSON.ordinary

// MergeJSON returns [MergeAll] over [JSONDecode] of each text. Lists of texts
// expand as lists of sources do.
//
// It skips a null, a blank text and the text "null". Any other text must hold
// an object. Values that are overridden are checked for syntax, but not built.
func MergeJSON(texts ...cty.Value) (cty.Value, error) { return mergeJSON.call(nil, texts...) }
