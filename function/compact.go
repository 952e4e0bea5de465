package function

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/edit"
	"github.com/ctymerge/go-cty-merge/function/internal/option"
)

// CompactOptions say what [DeepCompact] removes. The zero value removes nulls.
type CompactOptions struct {
	// Empty also removes attributes that are "", [] or {}, or have become so.
	Empty bool
}

var deepCompact = declare(spec[CompactOptions]{
	name:        "deepcompact",
	description: "Removes null attributes at every level.",
	params:      []parameter{{RoleValue, "value", "Any value."}},
	rest:        optionsParam(`At most one object. With empty = true, attributes that are "", [] or {} go too.`),
	readOptions: func(r option.Reader, v cty.Value, o *CompactOptions) {
		r.Object(v, option.BoolField("empty", &o.Empty))
	},
	run: func(a arguments, o *CompactOptions) cty.Value { return edit.Compact(a.Call, a.use(0), o.Empty) },
})

// DeepCompactFunc is [DeepCompact] as a cty function: deepcompact(value, options?).
var DeepCompactFunc = deepCompact.ordinary

// DeepCompact removes null attributes at every level, also from maps and from the
// objects inside lists. It never removes an element of a list. What needs no change
// is returned as it is.
func DeepCompact(value cty.Value, options CompactOptions) (cty.Value, error) {
	return deepCompact.call(&options, value)
}
