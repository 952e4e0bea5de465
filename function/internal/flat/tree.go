package flat

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/call"
	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/paths"
	"github.com/ctymerge/go-cty-merge/function/internal/walk"
)

// tree holds the paths of the flat keys. Node 0 is the root.
type tree struct {
	*Syntax
	call   *call.Call
	secret bool
	nodes  []node
	leaves []cty.Value    // from 1 on
	wide   map[edge]int32 // the children of nodes that have too many to search
}

// node is one step of one or more paths. Links are 0 where there is none.
type node struct {
	key         string
	index       int
	leaf        int32 // the position in tree.leaves, if a path ends here
	childCount  int32
	lastChild   int32 // the child that was added last
	prevSibling int32 // the child of the same parent that was added before this one
}

// edge identifies a child by its parent and its step.
type edge struct {
	key    string
	index  int
	parent int32
}

func (t *tree) step(n int32) paths.Step {
	return paths.Step{Key: t.nodes[n].key, Index: t.nodes[n].index, Secret: t.secret}
}

// insert adds a leaf, and fails if its path contradicts an earlier one.
func (t *tree) insert(path paths.Path, leaf cty.Value) {
	const bothKinds = "one key ends here and another goes on: expected a leaf or a parent, not both"
	var at int32
	for i, step := range path {
		parent := &t.nodes[at]
		switch {
		case parent.leaf != 0:
			t.failAt(path[:i], bothKinds)
		case parent.lastChild != 0 && t.step(parent.lastChild).IsIndex() != step.IsIndex():
			t.failAt(path[:i],
				"one key goes on with an index and another with a name: expected a list or an object, not both")
		}
		at = t.descend(at, step)
	}
	end := &t.nodes[at]
	switch {
	case end.lastChild != 0:
		t.failAt(path, bothKinds)
	case end.leaf != 0:
		t.failAt(path, "two keys spell this path: expected one")
	default:
		end.leaf = int32(len(t.leaves))
		t.leaves = append(t.leaves, leaf)
	}
}

// descend returns the child of parent at step, which it adds if need be.
func (t *tree) descend(parent int32, step paths.Step) int32 {
	from := t.nodes[parent] // a copy, which goes on describing the parent as it was
	if from.childCount > walk.SmallMap {
		if child, ok := t.wide[edge{step.Key, step.Index, parent}]; ok {
			return child
		}
	} else {
		for child := from.lastChild; child != 0; child = t.nodes[child].prevSibling {
			if t.nodes[child].key == step.Key && t.nodes[child].index == step.Index {
				return child
			}
		}
	}

	if from.childCount == 0 {
		t.call.Budget.Spend(2) // parent is a container, to be visited and built
	}
	added := int32(len(t.nodes))
	t.nodes = append(t.nodes, node{key: step.Key, index: step.Index, prevSibling: from.lastChild})
	t.nodes[parent].lastChild = added
	t.nodes[parent].childCount = from.childCount + 1
	switch {
	case from.childCount == walk.SmallMap:
		// The parent has just become wide, so its earlier children need edges too.
		for child := added; child != 0; child = t.nodes[child].prevSibling {
			t.addEdge(parent, child)
		}
	case from.childCount > walk.SmallMap:
		t.addEdge(parent, added)
	}
	return added
}

func (t *tree) addEdge(parent, child int32) {
	if t.wide == nil {
		t.wide = map[edge]int32{}
	}
	t.wide[edge{t.nodes[child].key, t.nodes[child].index, parent}] = child
}

// failAt raises a mismatch at a path. It never leaves the steps that it enters, since
// the error takes its location from them.
func (t *tree) failAt(path paths.Path, problem string) {
	for _, step := range path {
		step.Secret = t.secret
		t.call.At.Enter(step)
	}
	fault.Raise(fault.Mismatch, "%s", problem)
}

// build returns the value at a node other than the root.
func (t *tree) build(n int32) cty.Value {
	if leaf := t.nodes[n].leaf; leaf != 0 {
		return t.leaves[leaf]
	}
	t.call.At.Enter(t.step(n))
	var built cty.Value
	switch {
	case t.isList(n):
		built = t.buildList(n)
	case t.step(t.nodes[n].lastChild).IsIndex():
		fault.Raise(fault.Mismatch, "the indices have a gap: expected every index from 0 to the highest")
	default:
		built = t.buildObject(n)
	}
	t.call.At.Leave()
	return built
}

// isList reports whether the children of n are numbered from 0 without a gap.
func (t *tree) isList(n int32) bool {
	for child := t.nodes[n].lastChild; child != 0; child = t.nodes[child].prevSibling {
		// No two children have the same index, so if all are in range, none is missing.
		index, ok := t.position(child)
		if !ok || index >= int(t.nodes[n].childCount) {
			return false
		}
	}
	return true
}

// position returns the index that a node stands for, if any.
func (t *tree) position(n int32) (int, bool) {
	if t.lists == Index {
		return paths.ParseIndex(t.nodes[n].key)
	}
	return t.nodes[n].index, t.step(n).IsIndex()
}

func (t *tree) buildList(n int32) cty.Value {
	elements := make([]cty.Value, t.nodes[n].childCount)
	for child := t.nodes[n].lastChild; child != 0; child = t.nodes[child].prevSibling {
		index, _ := t.position(child)
		elements[index] = t.build(child)
	}
	return cty.TupleVal(elements)
}

func (t *tree) buildObject(n int32) cty.Value {
	attrs := make(map[string]cty.Value, t.nodes[n].childCount)
	for child := t.nodes[n].lastChild; child != 0; child = t.nodes[child].prevSibling {
		attrs[t.nodes[child].key] = t.build(child)
	}
	return cty.ObjectVal(attrs)
}
