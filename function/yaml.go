package function

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/option"
	"github.com/ctymerge/go-cty-merge/function/internal/yamlvalue"
)

// YAMLOptions say how [YAMLDocuments] reads scalars. [MergeOptions] has the same fields.
type YAMLOptions struct {
	// Tags says what an unknown tag, such as !env, does.
	Tags Tags
	// YesNo reads the plain values yes, no, on, off, y and n as bools, in the spellings
	// that Helm and Kubernetes do. Keys keep their text.
	YesNo bool
}

// Tags says what an unknown tag on a YAML scalar does. On a mapping or a sequence it is
// always an error.
type Tags string

// The values of [Tags].
const (
	TagsError Tags = "error" // It is an error. This is the default.
	TagsKeep  Tags = "keep"  // The scalar becomes a string such as "!env PW".
)

var tagsOption = option.NewChoice[Tags, bool]("tags").Add(TagsError, false).Add(TagsKeep, true)

func (o YAMLOptions) check() yamlvalue.Options {
	return yamlvalue.Options{KeepTags: tagsOption.Setting(o.Tags), YesNo: o.YesNo}
}

var yamlDocuments = declare(spec[YAMLOptions]{
	name:        "yamldocuments",
	description: "Returns the documents of a YAML text as a tuple, without the empty ones.",
	params:      []parameter{{RoleText, "text", "A string of YAML."}},
	rest:        optionsParam("At most one object, with any of tags and yes_no."),
	readOptions: func(r option.Reader, v cty.Value, o *YAMLOptions) {
		r.Object(v, tagsOption.Field(&o.Tags), option.BoolField("yes_no", &o.YesNo))
	},
	run: func(a arguments, o *YAMLOptions) cty.Value {
		a.blame(1)
		options := o.check()
		decode := func(text string, secret bool) cty.Value { return yamlvalue.Documents(a.Call, text, secret, options) }
		return a.decodeText(0, "YAML", decode, func(string) cty.Type { return cty.DynamicPseudoType })
	},
})

// YAMLDocumentsFunc is [YAMLDocuments] as a cty function: yamldocuments(text, options?).
var YAMLDocumentsFunc = yamlDocuments.ordinary

// YAMLDocuments returns the documents of a YAML text as a tuple, which can serve as
// a list of sources. Empty documents are left out. It takes at most one [YAMLOptions].
//
// Only true and false are bools. Numbers are those of YAML 1.2's core schema, and
// exact. One with a leading zero keeps its text, unless it is a file mode such as 0400.
// So do quoted and block scalars, dates and all keys. A mapping's own keys beat
// those under "<<". A repeated key or an unknown tag is an error.
func YAMLDocuments(text cty.Value, options ...YAMLOptions) (cty.Value, error) {
	return yamlDocuments.callWithOptional(options, text)
}
