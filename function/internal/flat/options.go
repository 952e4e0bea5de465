// Package flat turns nested values into objects that are keyed by path, and
// back.
package flat

import (
	"cmp"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/value"
)

// Options are those of Flatten and Unflatten, as the caller wrote them. The
// function Each uses only Separator and NoEscape.
type Options struct {
	Separator string
	Lists     string
	Depth     int
	NoEscape  bool
}

// The values of Options.Lists.
const (
	keepLists    = "keep"
	indexLists   = "index"
	bracketLists = "brackets"
)

// ListsNames holds them all, the default first.
var ListsNames = []string{keepLists, indexLists, bracketLists}

func (o *Options) compile(w *value.Walk) *syntax {
	maxSteps := w.DepthOption(o.Depth)
	lists := cmp.Or(o.Lists, keepLists)
	w.Choose("lists", lists, ListsNames)
	return newSyntax(cty.NormalizeString(cmp.Or(o.Separator, ".")), lists, maxSteps, !o.NoEscape)
}
