package merge

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/position"
)

// item is what one source holds at one place.
type item struct {
	value      cty.Value      // with its marks, and without directives
	key        string         // as this source spells it
	directives *directives    // nil if there were none in the value
	position   *position.Node // nil unless the source is a text whose lines are wanted
	source     int32

	secret      bool // it lies under a mark
	isPatch     bool // its nulls may be deletions
	mayBeAbsent bool // because of an unknown value, it may not be there at all
}

const noSource = -1

// emptyItem adds no keys.
var emptyItem = item{value: cty.EmptyObjectVal, source: noSource}

// origin says where a value is written.
type origin struct {
	source   int32
	position *position.Node
}

func (it *item) origin() origin { return origin{it.source, it.position} }

// isUnderMark reports whether the keys of the value are secret.
func (it *item) isUnderMark() bool { return it.secret || it.value.IsMarked() }

// child returns the item for a value inside this one, with what it inherits.
func (it *item) child(v cty.Value) item {
	return item{
		value:       v,
		source:      it.source,
		secret:      it.isUnderMark(),
		isPatch:     it.isPatch,
		mayBeAbsent: it.mayBeAbsent,
	}
}

// attr returns the item for one attribute, which is v.
func (it *item) attr(key string, v cty.Value) item {
	attr := it.child(v)
	attr.key = key
	attr.directives = it.directives.ofAttr(key)
	attr.position = it.position.Attr(key)
	return attr
}

// element returns the item for one element, which is v.
func (it *item) element(i int, v cty.Value) item {
	element := it.child(v)
	element.directives = it.directives.ofElement(i)
	if it.position != nil {
		element.position = it.position.Element(it.directives.writtenIndex(i))
	}
	return element
}

// deletedElement returns the item for one of the elements that a list says to delete.
func (it *item) deletedElement(d deletedElement) item {
	element := it.child(d.value)
	element.position = it.position.Element(d.index)
	return element
}

// deletionOf returns the item for an order to delete a key, or with "" an element.
func (it *item) deletionOf(key string) item {
	order := it.child(untypedNullVal)
	order.key = key
	order.directives = deletion
	order.position = it.position.Attr(key)
	return order
}
