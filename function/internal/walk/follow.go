package walk

import (
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/paths"
)

// Follow returns the value at a path without wildcards, and collects the marks of
// the containers on the way. It returns false if there is certainly none, and an
// unknown if the way leads through one.
func (r *Reader) Follow(v cty.Value, path paths.Pattern, ignoreCase bool, found *marks.Set) (_ cty.Value, ok bool) {
	for _, step := range path {
		v = found.Take(v)
		switch ty := v.Type(); {
		case v.IsNull() || !kind.MayBeContainer(ty) || ty.IsSetType():
			return cty.NilVal, false
		case kind.HasKnownKeys(v):
			v, ok = r.attr(v, step.Text, ignoreCase)
			if !ok {
				return cty.NilVal, false
			}
		case !v.IsKnown():
			return r.Unknown(v), true
		default:
			index, isIndex := paths.ParseIndex(step.Text)
			if !isIndex || index >= v.LengthInt() {
				return cty.NilVal, false
			}
			v = v.Index(Index(index))
		}
	}
	return v, true
}

// attr prefers the exact spelling of a key, and then the first in order.
func (r *Reader) attr(object cty.Value, name string, ignoreCase bool) (attr cty.Value, ok bool) {
	attr, ok = Attr(object, name)
	if ok || !ignoreCase {
		return attr, ok
	}
	var spelling string
	for key, candidate := range r.AttrsExcept(object, func(key string) bool { return !strings.EqualFold(key, name) }) {
		if !ok || key < spelling {
			spelling = key
			attr, ok = candidate, true
		}
	}
	return attr, ok
}
