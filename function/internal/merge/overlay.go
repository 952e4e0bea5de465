package merge

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/budget"
	"github.com/ctymerge/go-cty-merge/function/internal/call"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/numbering"
	"github.com/ctymerge/go-cty-merge/function/internal/position"
	"github.com/ctymerge/go-cty-merge/function/internal/source"
)

// overlay is a shortcut for the default options, under which there is nothing
// to decide: objects merge, and otherwise the later value wins. It takes the
// sources whole, from last to first. So it reads memory in the order it was
// written and never fetches a value that lost, which halves the time.
type overlay struct {
	call     *call.Call
	observer observer
	maxDepth int
	count    int32 // of the sources so far
	gaveUp   bool  // an unknown value could merge, which takes the full engine
}

// layer is what the sources so far have at one path.
type layer struct {
	key      string
	latest   cty.Value
	position *position.Node // of latest
	merged   *layers        // set once an earlier object has turned up below latest
	later    int32          // how many sources come after that of latest
	final    bool           // nothing earlier can matter
}

// layers are the attributes of some objects that merge.
type layers struct {
	keys  numbering.Table
	attrs []layer
	marks marks.Set
	ty    cty.Type // of the objects, while they are all plain maps of one type
}

// mergeByOverlay returns false if it cannot do the merge.
func mergeByOverlay(c *call.Call, settings *Settings, sources *source.List, watcher observer) (cty.Value, bool) {
	o := overlay{call: c, observer: watcher, maxDepth: settings.MaxDepth}
	// Each source is checked while it is still in the processor's cache.
	checkAdditions := func() {}
	if settings.refusesAdditions {
		checkAdditions = newFold(c, settings, sources, watcher).checkAdditionsBackward()
	}
	var root layer
	isEmpty := true
	sources.Backward(func(v cty.Value, at *position.Node) {
		switch {
		case o.gaveUp || v.IsNull():
		case !v.IsKnown():
			o.gaveUp = true
		case isEmpty:
			root = layer{latest: v, position: at, later: o.count}
			isEmpty = false
		default:
			o.addEarlier(&root, v, at, 0)
		}
		if !v.IsNull() {
			checkAdditions()
		}
		o.count++
	})
	if o.gaveUp || isEmpty {
		return cty.NilVal, false
	}
	merged, _ := o.build(&root)
	return sources.Marks.Apply(merged), true
}

// addEarlier adds an earlier value to a layer that lies below depth objects.
func (o *overlay) addEarlier(l *layer, earlier cty.Value, at *position.Node, depth int) {
	// A value that does not merge has replaced all those before it.
	if !kind.MayBeObject(earlier.Type()) || earlier.IsNull() || l.latest.IsNull() {
		l.final = true
		return
	}
	if l.merged == nil {
		l.merged = &layers{ty: l.latest.Type()}
		o.open(l.merged, l.latest, l.position, l.later, depth+1)
	}
	o.open(l.merged, earlier, at, o.count, depth+1)
}

// open adds the attributes of an object below those of the later ones.
func (o *overlay) open(into *layers, object cty.Value, at *position.Node, later int32, depth int) {
	object = into.marks.Take(object)
	ty := object.Type()
	if o.gaveUp || !object.IsKnown() || depth > budget.MaxDepth || isUntypedMap(ty) {
		o.gaveUp = true
		return
	}
	if !IsPlainMap(ty) || !ty.Equals(into.ty) {
		into.ty = cty.NilType
	}
	if into.attrs == nil {
		into.keys.Expected = object.LengthInt()
		into.attrs = make([]layer, 0, into.keys.Expected+1)
	}

	// isFinal runs just before the loop gets a key, and leaves its number in n, which
	// saves looking it up twice.
	var n int
	isFinal := func(key string) bool {
		n, _ = numbering.Number(&into.keys, key)
		return n < len(into.attrs) && into.attrs[n].final
	}
	for key, attr := range o.call.Read.AttrsExcept(object, isFinal) {
		if n < len(into.attrs) {
			o.addEarlier(&into.attrs[n], attr, at.Attr(key), depth)
			continue
		}
		if n == cap(into.attrs) { // append alone grows more timidly
			into.attrs = slices.Grow(into.attrs, n)
		}
		into.attrs = append(into.attrs, layer{
			key:      key,
			latest:   attr,
			position: at.Attr(key),
			later:    later,
			final:    depth == o.maxDepth || !kind.MayBeObject(attr.Type()),
		})
	}
}

// build returns the value of a layer, and whether that is more than its latest. Often
// the earlier objects add nothing, and then none need be made.
func (o *overlay) build(l *layer) (_ cty.Value, grown bool) {
	latest := item{value: l.latest, position: l.position, source: o.count - 1 - l.later}
	if l.merged == nil {
		o.observer.passed(l.key, latest, marks.Set{})
		return l.latest, false
	}
	o.observer.begin()
	attrs := l.merged.attrs
	// A map is made anew even with the same keys, since it may become an object.
	grown = l.merged.marks.Any() || len(attrs) > l.latest.LengthInt() || l.latest.Type().IsMapType()
	for i := range attrs {
		var childGrown bool
		attrs[i].latest, childGrown = o.build(&attrs[i])
		grown = grown || childGrown
	}
	merged := l.latest
	if grown {
		values := make(map[string]cty.Value, len(attrs))
		for i := range attrs {
			values[attrs[i].key] = attrs[i].latest
		}
		merged = l.merged.marks.Apply(o.call.Build.Object(l.merged.ty, values))
	}
	o.observer.built(l.key, merged, latest.origin())
	return merged, grown
}
