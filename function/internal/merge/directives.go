package merge

import (
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/fault"
)

// directiveKey is the key by which Kubernetes steers a strategic merge patch.
const directiveKey = "$patch"

// order is what a directive tells a value to do. Where a directive may be hidden in
// an unknown value, there is a set of orders.
type order uint8

const (
	merging order = 1 << iota
	replacing
	deleting
)

var orderNames = map[string]order{"merge": merging, "replace": replacing, "delete": deleting}

// directives are those that were taken out of one value, at any depth. They are
// read before the fold starts, so that it never meets one as data.
type directives struct {
	orders   order
	attrs    map[string]*directives
	elements map[int]*directives // by their index once the directives are gone

	deletedKeys     []string
	deletedElements []deletedElement
	deletes         bool  // a key or an element, at any depth, except in a value that replaces
	removed         []int // the indices, as written, of the elements that were directives
}

// deletedElement is an element that says to delete the one with its key.
type deletedElement struct {
	value cty.Value
	index int // as written
}

// deletion is what an item has if it is only an order to delete.
var deletion = &directives{orders: deleting}

var untypedNullVal = cty.NullVal(cty.DynamicPseudoType)

// isUnsupported reports whether a key is one of Kubernetes' other directives.
func isUnsupported(key string) bool {
	if !strings.HasPrefix(key, "$") { // which nearly every key fails at once
		return false
	}
	return key == "$retainKeys" || strings.HasPrefix(key, "$setElementOrder/") || strings.HasPrefix(key, "$deleteFromPrimitiveList/")
}

// addAttr notes the directives of an attribute, which may be nil.
func (d *directives) addAttr(key string, attr *directives) {
	switch attr {
	case nil:
	case deletion:
		d.deletedKeys = append(d.deletedKeys, key)
		d.deletes = true
	default:
		if d.attrs == nil {
			d.attrs = map[string]*directives{}
		}
		d.attrs[key] = attr
		d.noteDeletions(attr)
	}
}

// addElement notes the directives of an element that stays, which may be nil.
func (d *directives) addElement(i int, element *directives) {
	if element == nil {
		return
	}
	if d.elements == nil {
		d.elements = map[int]*directives{}
	}
	d.elements[i] = element
	d.noteDeletions(element)
}

func (d *directives) noteDeletions(child *directives) {
	if child.deletes && child.orders == merging {
		d.deletes = true
	}
}

func (d *directives) ofAttr(key string) *directives {
	if d == nil {
		return nil
	}
	return d.attrs[key]
}

func (d *directives) ofElement(i int) *directives {
	if d == nil {
		return nil
	}
	return d.elements[i]
}

// writtenIndex returns the index that element i has in its source.
func (d *directives) writtenIndex(i int) int {
	if d != nil {
		for _, removed := range d.removed {
			if removed <= i {
				i++
			}
		}
	}
	return i
}

func (it *item) orders() order {
	if it.directives == nil {
		return merging
	}
	return it.directives.orders
}

func (it *item) deletedKeys() []string {
	if it.directives == nil {
		return nil
	}
	return it.directives.deletedKeys
}

func (it *item) deletedElements() []deletedElement {
	if it.directives == nil {
		return nil
	}
	return it.directives.deletedElements
}

// requireKeyed fails unless the policy can find the elements that a list deletes.
func (f *fold) requireKeyed(policy *Policy, list *item) {
	if !policy.Lists.Keyed {
		f.blame(list)
		fault.Raise(fault.Mismatch, `in source %s, an element has "$patch" = "delete": expected lists = "by_key" here, to find the element to delete`, f.mention(list))
	}
}
