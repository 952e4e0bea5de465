package flat

import (
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/budget"
	"github.com/ctymerge/go-cty-merge/function/internal/call"
	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/paths"
	"github.com/ctymerge/go-cty-merge/function/internal/walk"
)

// Unflatten returns the nested object that Flatten would turn into flat.
func Unflatten(c *call.Call, syntax *Syntax, flat cty.Value) cty.Value {
	t := tree{Syntax: syntax, call: c}
	var found marks.Set
	flat = found.Take(flat)
	t.secret = found.Any()
	switch {
	case flat.IsNull():
		return found.Apply(cty.EmptyObjectVal)
	case kind.MayBeNull(flat) || (flat.Type().IsMapType() && !flat.IsKnown()):
		return found.Apply(c.Read.Unknown(flat))
	case !kind.HasKnownKeys(flat):
		fault.Raise(fault.Argument, "expected a map or an object, but found %s", kind.Describe(flat))
	}

	t.nodes = make([]node, 1, 1+flat.LengthInt()*3/2)
	t.leaves = make([]cty.Value, 1, 1+flat.LengthInt())
	var path paths.Path
	for key, leaf := range c.Read.Attrs(flat) {
		c.Budget.SpendBytes(len(key))
		var problem string
		if path, problem = t.split(path[:0], key); problem != "" {
			class := fault.Syntax
			if problem == budget.TooDeep {
				class = fault.Limit
			}
			fault.Raise(class, "in the key %s: %s", fault.Text{Text: key, Secret: t.secret}, problem)
		}
		if len(key) > longKey { // or each short step would keep all of it alive
			for i := range path {
				path[i].Key = strings.Clone(path[i].Key)
			}
		}
		t.insert(path, leaf)
	}
	return found.Apply(t.buildObject(0))
}

const longKey = 1 << 10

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
	key     string
	index   int
	leaf    int32
	count   int32 // of children
	child   int32 // the latest
	sibling int32 // the one before
}

type edge struct {
	key    string
	index  int
	parent int32
}

func (t *tree) step(n int32) paths.Step {
	return paths.Step{Key: t.nodes[n].key, Index: t.nodes[n].index, Secret: t.secret}
}

func (t *tree) insert(path paths.Path, leaf cty.Value) {
	const bothKinds = "one key ends here and another goes on: expected a leaf or a parent, not both"
	var at int32
	for i, step := range path {
		switch parent := &t.nodes[at]; {
		case parent.leaf != 0:
			t.failAt(path[:i], bothKinds)
		case parent.child != 0 && t.step(parent.child).IsIndex() != step.IsIndex():
			t.failAt(path[:i], "one key goes on with an index and another with a name: expected a list or an object, not both")
		}
		at = t.descend(at, step)
	}
	switch end := &t.nodes[at]; {
	case end.child != 0:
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
	from := t.nodes[parent]
	if from.count > walk.SmallMap {
		if child, ok := t.wide[edge{step.Key, step.Index, parent}]; ok {
			return child
		}
	} else {
		for child := from.child; child != 0; child = t.nodes[child].sibling {
			if t.nodes[child].key == step.Key && t.nodes[child].index == step.Index {
				return child
			}
		}
	}

	if from.count == 0 {
		t.call.Budget.Spend(2) // parent is a container, to be visited and built
	}
	added := int32(len(t.nodes))
	t.nodes = append(t.nodes, node{key: step.Key, index: step.Index, sibling: from.child})
	t.nodes[parent].child, t.nodes[parent].count = added, from.count+1
	switch {
	case from.count == walk.SmallMap: // it has just become wide
		for child := added; child != 0; child = t.nodes[child].sibling {
			t.addEdge(parent, child)
		}
	case from.count > walk.SmallMap:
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

func (t *tree) failAt(path paths.Path, problem string) {
	for _, step := range path {
		step.Secret = t.secret
		t.call.At.Enter(step)
	}
	fault.Raise(fault.Mismatch, "%s", problem)
}

func (t *tree) build(n int32) cty.Value {
	if leaf := t.nodes[n].leaf; leaf != 0 {
		return t.leaves[leaf]
	}
	t.call.At.Enter(t.step(n))
	var built cty.Value
	switch {
	case t.isList(n):
		built = t.buildList(n)
	case t.step(t.nodes[n].child).IsIndex():
		fault.Raise(fault.Mismatch, "the indices have a gap: expected every index from 0 to the highest")
	default:
		built = t.buildObject(n)
	}
	t.call.At.Leave()
	return built
}

// isList reports whether the children of n are numbered from 0 without a gap.
func (t *tree) isList(n int32) bool {
	for child := t.nodes[n].child; child != 0; child = t.nodes[child].sibling {
		if index, ok := t.position(child); !ok || index >= int(t.nodes[n].count) {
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
	elements := make([]cty.Value, t.nodes[n].count)
	for child := t.nodes[n].child; child != 0; child = t.nodes[child].sibling {
		index, _ := t.position(child)
		elements[index] = t.build(child)
	}
	return cty.TupleVal(elements)
}

func (t *tree) buildObject(n int32) cty.Value {
	attrs := make(map[string]cty.Value, t.nodes[n].count)
	for child := t.nodes[n].child; child != 0; child = t.nodes[child].sibling {
		attrs[t.nodes[child].key] = t.build(child)
	}
	return cty.ObjectVal(attrs)
}
