package function

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/yamlvalue"
)

var yamlDocuments = declare(spec[noOptions]{
	name:        "yamldocuments",
	description: "Returns the documents of a YAML text as a tuple, without the empty ones.",
	params:      []parameter{{RoleText, "text", "A string of YAML."}},
	run: func(a arguments, _ *noOptions) cty.Value {
		decode := func(text string, secret bool) cty.Value { return yamlvalue.Documents(a.Call, text, secret) }
		return a.decodeText(0, "YAML", decode, func(string) cty.Type { return cty.DynamicPseudoType })
	},
})

// YAMLDocumentsFunc is [YAMLDocuments] as a cty function: yamldocuments(text).
var YAMLDocumentsFunc = yamlDocuments.ordinary

// YAMLDocuments returns the documents of a YAML text as a tuple, which can serve as
// a list of sources. Empty documents are left out.
//
// Only true and false are bools. Numbers are those of YAML 1.2's core schema, and
// exact. One with a leading zero keeps its text, unless it is a file mode such as 0400.
// So do quoted and block scalars, dates and all keys. A mapping's own keys beat
// those under "<<". A repeated key or an unknown tag is an error.
func YAMLDocuments(text cty.Value) (cty.Value, error) { return yamlDocuments.call(nil, text) }
