package yamlvalue

import (
	"cmp"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"go.yaml.in/yaml/v4"

	"github.com/ctymerge/go-cty-merge/function/internal/budget"
	"github.com/ctymerge/go-cty-merge/function/internal/call"
	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/position"
)

const (
	nullTag  = "!!null"
	mergeTag = "!!merge"
)

// converter turns the nodes of one text into values.
type converter struct {
	call    *call.Call
	secret  bool
	options Options
	// positions, unless it is nil, gets the position of each value.
	positions *position.Builder

	anchors map[*yaml.Node]anchor
	count   int // of the values so far, with aliases unfolded
	deepest int // the most levels since the last anchor began
}

// anchor is a value that aliases share. Each is charged for all that it unfolds to,
// since whoever gets the result may well walk it.
type anchor struct {
	value    cty.Value // cty.NilVal while the anchor is still being converted
	count    int       // how many values it unfolds to
	levels   int       // how deeply they nest
	position position.Node
}

// value converts a node. Its depth is the number of containers around it.
func (c *converter) value(node *yaml.Node, depth int) cty.Value {
	if node.Kind == yaml.AliasNode {
		return c.alias(node, depth)
	}
	if node.Anchor == "" {
		v, _ := c.located(node, depth)
		return v
	}
	if c.anchors == nil {
		c.anchors = map[*yaml.Node]anchor{}
	}
	// Measure the anchor while converting it. Until then its entry is empty, which is
	// how an alias inside it is caught.
	countBefore, deepestBefore := c.count, c.deepest
	c.anchors[node] = anchor{}
	c.deepest = depth
	v, at := c.located(node, depth)
	c.anchors[node] = anchor{value: v, count: c.count - countBefore, levels: c.deepest - depth, position: at}
	c.deepest = max(c.deepest, deepestBefore)
	return v
}

func (c *converter) alias(node *yaml.Node, depth int) cty.Value {
	target, seen := c.anchors[node.Alias]
	switch {
	case !seen:
		// The anchor is on a key, which was read only as text.
		return c.value(node.Alias, depth)
	case target.value == cty.NilVal:
		failAt(node, fault.Syntax, "the alias %s is inside its own anchor", c.quote(node.Value))
	}
	c.spend(target.count)
	c.recordDepth(node, depth+target.levels)
	if c.positions != nil {
		c.positions.Repeat(target.position)
	}
	return target.value
}

// located is content, and also returns the position of the value if that is wanted.
func (c *converter) located(node *yaml.Node, depth int) (cty.Value, position.Node) {
	if c.positions == nil {
		return c.content(node, depth), position.Node{}
	}
	mark := c.positions.Open(node.Line)
	v := c.content(node, depth)
	return v, c.positions.Close(mark, node.Kind == yaml.MappingNode)
}

func (c *converter) spend(values int) {
	c.count += values
	c.call.Budget.Spend(values)
}

// recordDepth notes that the value nests so many levels deep at a node, and fails if
// that is too deep.
func (c *converter) recordDepth(node *yaml.Node, levels int) {
	c.deepest = max(c.deepest, levels)
	if levels > budget.MaxDepth {
		failAt(node, fault.Limit, budget.TooDeep)
	}
}

func (c *converter) quote(text string) fault.Text { return fault.Text{Text: text, Secret: c.secret} }

// content converts a node that is not an alias, without regard to its anchor.
func (c *converter) content(node *yaml.Node, depth int) cty.Value {
	if node.Kind == yaml.ScalarNode {
		// The budget has already paid for the text, but each alias of it must pay again.
		c.count += len(node.Value) / budget.BytesPerValue
		c.spend(1)
		return c.scalar(node)
	}
	c.spend(1)
	c.recordDepth(node, depth+1)
	if node.Kind == yaml.MappingNode && (node.Tag == "!!map" || node.Tag == "!") {
		return c.mapping(node, depth)
	}
	isSequence := node.Kind == yaml.SequenceNode && (node.Tag == "!!seq" || node.Tag == "!")
	if !isSequence {
		c.failTag(node)
	}
	elements := make([]cty.Value, len(node.Content))
	for i, element := range node.Content {
		elements[i] = c.value(element, depth+1)
	}
	return cty.TupleVal(elements)
}

// failTag reports a tag that is unknown, or does not fit its node.
func (c *converter) failTag(node *yaml.Node) {
	switch {
	case isStandardTag(node.Tag):
		failAt(node, fault.Syntax, "the tag %s does not fit its value", c.quote(node.Tag))
	case node.Kind == yaml.ScalarNode:
		failAt(node, fault.Syntax, `the tag %s is unknown: set tags = "keep" to read it as part of a string`, c.quote(node.Tag))
	}
	failAt(node, fault.Syntax, `the tag %s is unknown, and tags = "keep" can keep one only on a scalar: expected none on a mapping or a sequence`, c.quote(node.Tag))
}

func (c *converter) mapping(node *yaml.Node, depth int) cty.Value {
	attrs := make(map[string]cty.Value, len(node.Content)/2)
	var inherited []inheritance
	for i := 0; i < len(node.Content); i += 2 {
		keyNode, valueNode := node.Content[i], node.Content[i+1]
		key := c.key(keyNode)
		if keyNode.Tag == mergeTag {
			// The inherited keys join this mapping, so they lie no deeper than its own.
			from := inheritance{key: keyNode, value: c.value(valueNode, depth)}
			if c.positions != nil {
				from.position = c.positions.Pop()
			}
			inherited = append(inherited, from)
			continue
		}
		if _, repeats := attrs[key]; repeats {
			failAt(keyNode, fault.Syntax, "the key %s repeats: expected each key once in a mapping", c.quote(key))
		}
		attrs[key] = c.value(valueNode, depth+1)
		if c.positions != nil {
			c.positions.Name(key, keyNode.Line)
		}
	}
	// What is there already stays, so the mapping's own keys beat all, and a later "<<"
	// beats an earlier one.
	for _, from := range slices.Backward(inherited) {
		c.inherit(attrs, from)
	}
	return c.call.Build.Object(cty.NilType, attrs)
}

// inheritance is one "<<" key of a mapping, and its value.
type inheritance struct {
	key      *yaml.Node
	value    cty.Value
	position *position.Node
}

// key returns the text of a key, whatever it would be as a value.
func (c *converter) key(node *yaml.Node) string {
	scalar := cmp.Or(node.Alias, node)
	if scalar.Kind != yaml.ScalarNode {
		failAt(node, fault.Syntax, "expected a scalar as a key, but found a mapping or a sequence")
	}
	checkByteOrderMark(scalar)
	c.call.Budget.SpendBytes(len(scalar.Value))
	if scalar.Style&yaml.TaggedStyle != 0 {
		tagged := c.scalar(scalar) // which checks the tag
		if !isStandardTag(scalar.Tag) {
			return tagged.AsString()
		}
	}
	return cty.NormalizeString(scalar.Value)
}

// inherit adds the keys under "<<" that attrs lacks. Of two mappings, the earlier wins.
func (c *converter) inherit(attrs map[string]cty.Value, from inheritance) {
	if !from.value.Type().IsTupleType() {
		c.inheritMapping(attrs, from)
		return
	}
	for i, mapping := range from.value.AsValueSlice() {
		c.inheritMapping(attrs, inheritance{from.key, mapping, from.position.Element(i)})
	}
}

func (c *converter) inheritMapping(attrs map[string]cty.Value, from inheritance) {
	if !from.value.Type().IsObjectType() {
		failAt(from.key, fault.Syntax, `expected a mapping, or a sequence of them, after "<<"`)
	}
	for key := range from.value.Type().AttributeTypes() {
		if _, has := attrs[key]; has {
			continue
		}
		attrs[key] = from.value.GetAttr(key)
		if c.positions != nil {
			c.positions.Repeat(*from.position.Attr(key))
		}
	}
}
