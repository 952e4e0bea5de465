// Package position says on which line of a text each of its values is written.
package position

import (
	"cmp"
	"slices"
	"strings"
)

// Node is the position of one value, and has those of the values in it. A nil Node is a
// position that is not known. No Node changes once it is built, so they can be shared.
type Node struct {
	key      string // in the parent, if that is an object
	children []Node // an object's are sorted by key, if there are many
	line     int32
	keyLine  int32 // 0 if it has no key, or the format keeps no line for one
}

// manyAttrs is the most attributes that are searched one by one.
const manyAttrs = 16

// Line returns the line, from 1, or 0 if it is not known.
func (n *Node) Line() int {
	if n == nil {
		return 0
	}
	return int(n.line)
}

// EntryLine returns the line that an error about the value should give: that of its key,
// which for a YAML mapping or an alias is not its own.
func (n *Node) EntryLine() int {
	if n == nil {
		return 0
	}
	return int(cmp.Or(n.keyLine, n.line))
}

// Attr returns the position of the value under a key.
func (n *Node) Attr(key string) *Node {
	if n == nil {
		return nil
	}
	return n.search(key)
}

func (n *Node) search(key string) *Node {
	if len(n.children) > manyAttrs {
		at, found := slices.BinarySearchFunc(n.children, key, func(child Node, key string) int { return strings.Compare(child.key, key) })
		if !found {
			return nil
		}
		return &n.children[at]
	}
	for i := range n.children {
		if n.children[i].key == key {
			return &n.children[i]
		}
	}
	return nil
}

// Element returns the position of an element.
func (n *Node) Element(i int) *Node {
	if n == nil || i >= len(n.children) {
		return nil
	}
	return &n.children[i]
}
