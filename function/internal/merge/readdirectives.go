package merge

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/edit"
	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/walk"
)

// directiveReader takes the directives out of one source. Each method returns
// edit.Unsure for a value that may turn out to be a directive itself.
type directiveReader struct {
	fold   *fold
	editor edit.Editor
	source *item
}

// readDirectives does so for every source after the first.
func (f *fold) readDirectives(sources []item) {
	r := directiveReader{fold: f, editor: edit.Editor{Call: f.call}}
	for i := range sources {
		if sources[i].source > 0 {
			r.readSource(&sources[i])
		}
	}
	f.call.Budget.NextStage()
}

func (r *directiveReader) readSource(source *item) {
	f := r.fold
	f.blame(source)
	// Most sources have none, and their type shows that without a look at any value.
	if !f.call.Build.Contains(source.value.Type(), mayBeDirective) {
		return
	}
	r.source = source
	r.editor.Secret = source.secret
	v, d, _ := r.read(source.value)
	if d == deletion {
		fault.Raise(fault.Mismatch, `source %s has "$patch" = "delete" at its top: expected it only in the value of a key, or in an element`, f.mention(source))
	}
	// Like those of the source itself, these marks belong on the result.
	source.value = f.sources.Marks.Take(v)
	source.directives = d
}

// read returns v without its directives, and those.
func (r *directiveReader) read(v cty.Value) (cty.Value, *directives, edit.Verdict) {
	inner := marks.Without(v)
	switch ty := v.Type(); {
	case !kind.MayBeContainer(ty) || v.IsNull():
		return v, nil, edit.Same
	case inner.IsKnown() && kind.IsObject(ty):
		return r.readObject(v)
	case r.fold.call.Read.HasKnownElements(inner):
		return r.readList(v)
	case !r.fold.call.Build.Contains(ty, mayBeDirective):
		return v, nil, edit.Same
	case mayBeDirective(ty):
		return r.unknown(v, edit.Unsure)
	}
	return r.unknown(v, edit.Changed)
}

// unknown stands in for a value whose directives are not known yet.
func (r *directiveReader) unknown(v cty.Value, verdict edit.Verdict) (cty.Value, *directives, edit.Verdict) {
	return r.fold.call.Read.Unknown(v), &directives{orders: merging | replacing}, verdict
}

// here returns the source, with the position of the value that is being read.
func (r *directiveReader) here() *item {
	here := *r.source
	for _, step := range r.fold.call.At.Path() {
		if step.IsIndex() {
			here.position = here.position.Element(step.Index)
		} else {
			here.position = here.position.Attr(step.Key)
		}
	}
	return &here
}

// mayBeDirective reports whether a value of the type could have a directive as a key.
func mayBeDirective(ty cty.Type) bool {
	if ty.IsMapType() {
		return ty.ElementType() == cty.String || ty.ElementType() == cty.DynamicPseudoType
	}
	if ty.IsObjectType() {
		for key := range ty.AttributeTypes() {
			if key == directiveKey || isUnsupported(key) {
				return true
			}
		}
	}
	return ty == cty.DynamicPseudoType
}

func (r *directiveReader) readObject(v cty.Value) (cty.Value, *directives, edit.Verdict) {
	d := directives{orders: merging}
	if name, has := walk.Attr(marks.Without(v), directiveKey); has {
		if !name.IsKnown() {
			return r.unknown(v, edit.Unsure)
		}
		d.orders = r.orderOf(name)
		if d.orders == deleting {
			return untypedNullVal.WithSameMarks(v, name), deletion, edit.Removed
		}
	}
	clean, verdict := r.editor.Object(v, nil, func(key string, attr cty.Value) (cty.Value, edit.Verdict) {
		if key == directiveKey {
			return attr, edit.Removed
		}
		if isUnsupported(key) {
			fault.Raise(fault.Syntax, `in source %s, expected no directive of Kubernetes but "$patch"`, r.fold.mention(r.here()))
		}
		attr, inner, verdict := r.read(attr)
		d.addAttr(key, inner)
		return attr, verdict
	})
	if verdict == edit.Same {
		return v, nil, edit.Same
	}
	return clean, new(d), edit.Changed
}

func (r *directiveReader) orderOf(name cty.Value) (o order) {
	name = marks.Without(name)
	if name.Type() == cty.String && !name.IsNull() {
		o = orderNames[name.AsString()]
	}
	if o == 0 {
		fault.Raise(fault.Syntax, `in source %s, expected "delete", "replace" or "merge" for "$patch"`, r.fold.mention(r.here()))
	}
	return o
}

func (r *directiveReader) readList(v cty.Value) (cty.Value, *directives, edit.Verdict) {
	d := directives{orders: merging}
	list := v
	if v.Type().IsSetType() { // its elements must keep the indices that they get here
		list = cty.TupleVal(marks.Without(v).AsValueSlice()).WithSameMarks(v)
	}
	clean, verdict := r.editor.List(list, func(i int, element cty.Value) (cty.Value, edit.Verdict) {
		rest, inner, verdict := r.read(element)
		switch {
		case inner == deletion:
			d.deletedElements = append(d.deletedElements, deletedElement{element, i})
			d.deletes = true
			rest = r.fold.call.Read.Unknown(element) // for its marks: its key decides what the list loses
		case inner != nil && isOnlyDirective(element) && verdict != edit.Unsure:
			d.orders = max(d.orders, inner.orders)
		default:
			d.addElement(i-len(d.removed), inner)
			return rest, verdict
		}
		d.removed = append(d.removed, i)
		return rest, edit.Removed
	})
	if d.deletedElements != nil {
		// The list may meet no other, and then the fold would never look at it.
		policy := r.fold.policyAt(r.fold.call.At.Path())
		r.fold.requireKeyed(&policy, r.here())
	}
	switch {
	case verdict == edit.Same:
		return v, nil, edit.Same
	case !clean.IsKnown():
		return r.unknown(v, edit.Changed)
	case v.Type().IsSetType() && !r.fold.call.Read.IsWhollyKnown(v):
		// A set becomes a tuple only if it has a directive, which is not known yet.
		return r.unknown(v, edit.Changed)
	case d.orders == replacing:
		d.deletedElements = nil // there is nothing left to delete them from
	}
	return clean, new(d), edit.Changed
}

// isOnlyDirective reports whether an element speaks for its list, not for itself.
func isOnlyDirective(element cty.Value) bool {
	element = marks.Without(element)
	if !element.IsKnown() || !kind.IsObject(element.Type()) || element.LengthInt() != 1 {
		return false
	}
	_, has := walk.Attr(element, directiveKey)
	return has
}
