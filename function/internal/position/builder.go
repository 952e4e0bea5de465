package position

import (
	"slices"
	"strings"
)

// Builder makes the nodes of a text as it is read. The zero value is ready to use.
type Builder struct {
	// stack holds each value that is open, followed by its children so far.
	stack []Node
}

// Open starts a value, whose children follow. It returns the mark to give to Close.
func (b *Builder) Open(line int) (mark int) {
	b.stack = append(b.stack, Node{line: int32(line)})
	return len(b.stack) - 1
}

// Close ends a value, and returns its position.
func (b *Builder) Close(mark int, isObject bool) Node {
	node := &b.stack[mark]
	if children := b.stack[mark+1:]; len(children) > 0 {
		node.children = slices.Clone(children)
	}
	if isObject && len(node.children) > manyAttrs {
		slices.SortFunc(node.children, func(a, b Node) int { return strings.Compare(a.key, b.key) })
	}
	b.stack = b.stack[:mark+1]
	return *node
}

// Repeat adds a value that has been closed before, as an alias or a merge key does.
func (b *Builder) Repeat(node Node) { b.stack = append(b.stack, node) }

// Name gives the last value its key, and the line of that key or 0.
func (b *Builder) Name(key string, line int) {
	last := &b.stack[len(b.stack)-1]
	last.key = key
	last.keyLine = int32(line)
}

// Pop removes the last value, and returns it. It returns nil if there is none.
func (b *Builder) Pop() *Node {
	if len(b.stack) == 0 {
		return nil
	}
	last := b.stack[len(b.stack)-1]
	b.stack = b.stack[:len(b.stack)-1]
	return &last
}
