package merge

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/budget"
	"github.com/ctymerge/go-cty-merge/function/internal/call"
	"github.com/ctymerge/go-cty-merge/function/internal/fingerprint"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/source"
)

// origins builds a value in the shape of the result as the merge puts that
// together, with a source in place of each leaf.
type origins struct {
	noopObserver
	call    *call.Call
	sources *source.List
	counted bool // the number of sources is known, and so is each one's

	// The stack holds the children of the values that are being built, and starts says
	// where those of each value begin.
	stack  []traced
	starts []int
	labels map[int32]cty.Value
}

// traced is one value of the result.
type traced struct {
	key     string
	value   cty.Value
	origins cty.Value
}

// Origins returns the shape of the merge that Deep would make, with each leaf
// replaced by the source that supplied it.
func Origins(c *call.Call, settings *Settings, sources *source.List) cty.Value {
	c.StableTypes = false // a map and an object have the same origins
	o := &origins{call: c, sources: sources, labels: map[int32]cty.Value{}, counted: sources.IsCounted()}
	merged := marks.Without(deep(c, settings, sources, o))
	top := o.stack[0].origins
	if merged.IsKnown() && merged.LengthInt() == 0 { // anywhere else that would be a leaf
		top = cty.EmptyObjectVal.WithSameMarks(top)
	}
	return sources.Marks.Apply(top)
}

// label returns what stands in place of a leaf.
func (o *origins) label(of origin) cty.Value {
	if !o.counted || of.source == noSource {
		return cty.DynamicVal
	}
	if label, hasLine := o.sources.LabelAt(int(of.source), of.position); hasLine {
		return label
	}
	label, ok := o.labels[of.source]
	if !ok {
		label = o.sources.Label(int(of.source))
		o.labels[of.source] = label
	}
	return label
}

func (o *origins) passed(key string, it item, decidedBy marks.Set) {
	labelled := o.labelLeaves(&it, len(o.starts))
	o.stack = append(o.stack, traced{key, it.value, decidedBy.Apply(labelled)})
}

// labelLeaves returns the origins of an item that passes through whole.
func (o *origins) labelLeaves(it *item, depth int) cty.Value {
	v := it.value
	switch {
	case !kind.MayBeContainer(v.Type()) || v.IsNull():
		return o.label(it.origin())
	case !v.IsKnown():
		// It is a leaf only for now, and its marks may be those of a part.
		return o.call.Read.Unknown(v)
	case v.IsMarked() && it.directives != nil: // a marked directive may be why it is marked
		return o.label(it.origin()).WithSameMarks(v)
	case v.IsMarked() || v.LengthInt() == 0:
		return o.label(it.origin())
	}

	budget.CheckDepth(depth)
	if kind.IsObject(v.Type()) {
		attrs := make(map[string]cty.Value, v.LengthInt())
		for key, attr := range o.call.Read.Attrs(v) {
			child := it.attr(key, attr)
			attrs[key] = o.labelLeaves(&child, depth+1)
		}
		return o.call.Build.Object(cty.NilType, attrs)
	}
	list, known := o.call.Read.List(v)
	if !known {
		return o.call.Read.Unknown(v)
	}
	elements := make([]cty.Value, list.Len())
	for i := range elements {
		child := it.element(i, list.At(i))
		elements[i] = o.labelLeaves(&child, depth+1)
	}
	return cty.TupleVal(elements)
}

func (o *origins) begin() { o.starts = append(o.starts, len(o.stack)) }

func (o *origins) built(key string, v cty.Value, from origin) {
	start := o.starts[len(o.starts)-1]
	o.starts = o.starts[:len(o.starts)-1]

	var own marks.Set
	assembled := o.assemble(own.Take(v), o.stack[start:], from)
	// Below the top, a marked value that may yet pass through whole would be a leaf.
	if from.source == noSource && own.Any() && len(o.starts) > 0 {
		assembled = o.call.Read.Unknown(assembled)
	}
	o.stack = append(o.stack[:start], traced{key, v, own.Apply(assembled)})
}

// assemble returns the origins of the unmarked v, given those of its children.
func (o *origins) assemble(v cty.Value, children []traced, from origin) cty.Value {
	switch {
	case !v.IsKnown():
		return o.call.Read.Unknown(v)
	case len(children) == 0:
		return o.label(from)
	case v.Type().IsSetType():
		return o.assembleSet(v, children)
	case kind.IsObject(v.Type()):
		attrs := make(map[string]cty.Value, len(children))
		for _, child := range children {
			attrs[child.key] = child.origins
		}
		return cty.ObjectVal(attrs)
	}
	elements := make([]cty.Value, len(children))
	for i, child := range children {
		elements[i] = child.origins
	}
	return cty.TupleVal(elements)
}

// assembleSet is assemble for a set, which has an order of its own, and each value only once.
func (o *origins) assembleSet(v cty.Value, children []traced) cty.Value {
	set, known := o.call.Read.List(v)
	if !known {
		return cty.DynamicVal
	}
	values := make([]cty.Value, len(children))
	for i, child := range children {
		values[i] = child.value
	}
	elements := make([]cty.Value, set.Len())
	for i, at := range fingerprint.Positions(&o.call.Read, &set, values) {
		elements[i] = children[at].origins
	}
	return cty.TupleVal(elements)
}
