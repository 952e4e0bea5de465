package merge

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/source"
	"github.com/ctymerge/go-cty-merge/function/internal/value"
)

// overlay is a shortcut for the default options, under which there is nothing
// to decide: objects merge, and otherwise the later value wins. It takes the
// sources whole, from last to first. So it reads memory in the order it was
// written and never fetches a value that lost, which halves the time.
type overlay struct {
	w        *value.Walk
	maxDepth int
	gaveUp   bool // an unknown value could merge, which takes the full engine
}

// layer is what the sources so far have at one path.
type layer struct {
	key     string
	latest  cty.Value
	merged  *layers // once an earlier object has turned up below latest
	settled bool    // nothing earlier can matter
}

// layers are the attributes of some objects that merge.
type layers struct {
	numbering
	attrs []layer
	marks value.Marks
	ty    cty.Type // of the objects, while they are all plain maps of one type
}

// mergeByOverlay returns false if it cannot do the merge.
func mergeByOverlay(w *value.Walk, maxDepth int, args []cty.Value, firstArg int) (cty.Value, bool) {
	o := overlay{w: w, maxDepth: maxDepth}
	root, empty := layer{latest: cty.EmptyObjectVal}, true
	marks := source.ObjectsBackward(w, args, firstArg, func(s source.Source) {
		switch o.gaveUp = o.gaveUp || !s.Value.IsKnown(); {
		case o.gaveUp || s.Value.IsNull():
		case empty:
			root.latest, empty = s.Value, false
		default:
			o.slideUnder(&root, s.Value, 0)
		}
	})
	if o.gaveUp {
		return cty.NilVal, false
	}
	return marks.Apply(o.build(&root)), true
}

// slideUnder adds an earlier value to a layer that lies below depth objects.
func (o *overlay) slideUnder(l *layer, earlier cty.Value, depth int) {
	if !value.MayBeObject(earlier.Type()) || earlier.IsNull() || l.latest.IsNull() {
		l.settled = true
		return
	}
	if l.merged == nil {
		l.merged = &layers{ty: l.latest.Type()}
		o.open(l.merged, l.latest, depth+1)
	}
	o.open(l.merged, earlier, depth+1)
}

// open adds the attributes of an object below those of the later ones.
func (o *overlay) open(into *layers, object cty.Value, depth int) {
	object = into.marks.Take(object)
	ty := object.Type()
	if o.gaveUp = o.gaveUp || !object.IsKnown() || depth > value.MaxDepth || isUntypedMap(ty); o.gaveUp {
		return
	}
	if !isPlainMap(ty) || !ty.Equals(into.ty) {
		into.ty = cty.NilType
	}
	if into.attrs == nil {
		into.expected = object.LengthInt()
		into.attrs = make([]layer, 0, into.expected+1)
	}
	var n int // the number of the current key
	isSettled := func(key string) bool {
		n, _ = number(&into.numbering, key)
		return n < len(into.attrs) && into.attrs[n].settled
	}
	for key, attr := range o.w.AttrsExcept(object, isSettled) {
		if n < len(into.attrs) {
			o.slideUnder(&into.attrs[n], attr, depth)
			continue
		}
		if n == cap(into.attrs) {
			into.attrs = slices.Grow(into.attrs, n)
		}
		into.attrs = append(into.attrs, layer{key: key, latest: attr, settled: depth == o.maxDepth || !value.MayBeObject(attr.Type())})
	}
}

func (o *overlay) build(l *layer) cty.Value {
	if l.merged == nil {
		return l.latest
	}
	attrs := make(map[string]cty.Value, len(l.merged.attrs))
	for i := range l.merged.attrs {
		attrs[l.merged.attrs[i].key] = o.build(&l.merged.attrs[i])
	}
	return l.merged.marks.Apply(o.w.Object(l.merged.ty, attrs))
}
