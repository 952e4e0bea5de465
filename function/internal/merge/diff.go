package merge

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/call"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/paths"
	"github.com/ctymerge/go-cty-merge/function/internal/source"
)

// differ compares two values. It opens them wherever a merge with the same settings would,
// and compares the rest whole. As in a report, whatever is compared decides how long the
// result is, so there is one set of marks for all of it.
type differ struct {
	*fold
	differences []difference
	marks       marks.Set
	unknown     bool
}

// difference is one entry of a diff.
type difference struct {
	path          paths.Path
	change        string
	before, after cty.Value
}

// Diff lists the topmost places where two sources are not the same data.
func Diff(c *call.Call, settings *Settings, sources *source.List) cty.Value {
	d := differ{fold: newFold(c, settings, sources, noopObserver{})}
	var sides [2]item
	for n, s := range sources.All() {
		sides[n] = item{value: s.Value, position: s.Position, source: int32(n), secret: s.Secret}
	}
	if !d.isIgnored() {
		d.marks.Add(sources.Marks)
		root := place{policy: d.rootPolicy(), state: settings.matcher.Start(), opensObjects: true}
		d.compareAt(&root, sides[0], sides[1])
	}
	if !d.unknown {
		return d.marks.Apply(d.build())
	}
	for _, found := range d.differences {
		c.Read.Inspect(found.before, &d.marks)
		c.Read.Inspect(found.after, &d.marks)
	}
	return d.marks.Apply(cty.DynamicVal)
}

// compareAt compares what the two sides have at a place.
func (d *differ) compareAt(p *place, before, after item) {
	p.held = append(p.held[:0], before, after)
	earlier, later := d.shapesOf(&p.policy, &before), d.shapesOf(&p.policy, &after)
	if !earlier.isCertain() || !later.isCertain() || !before.value.IsKnown() || !after.value.IsKnown() {
		d.giveUp(p)
		return
	}
	decided := p.decide(earlier, later, d.settings.EmptyAsNull)
	switch {
	case decided == failLists:
		d.refuseLists(&p.policy, p.held)
	case decided == combine && earlier == object:
		d.compareObjects(p)
	case decided == combine && p.policy.Lists.pair != nil:
		d.compareLists(p)
	default:
		d.compareWhole(p)
	}
}

func (d *differ) compareWhole(p *place) {
	before, after := p.held[0].value, p.held[1].value
	same, known := d.compare(before, after, d.filterHere(), &d.marks)
	switch {
	case !known:
		d.giveUp(p)
	case !same:
		d.record("changed", before, after)
	}
}

// giveUp notes that an unknown value decides what differs at a place.
func (d *differ) giveUp(p *place) {
	d.unknown = true
	for i := range p.held {
		d.call.Read.Inspect(p.held[i].value, &d.marks)
	}
}

func (d *differ) compareObjects(p *place) {
	c := d.open(p, p.depth+1)
	defer d.close(c)
	d.groupAttrs(p, c) // it cannot give up, since both are known
	d.marks.Add(c.marks)
	for n := range c.groups {
		items := c.gather(n)
		d.compareChildren(c, paths.Key(items[0].key, false), items)
	}
}

// compareChildren goes one step into c, where one of the sides has an item, or both do.
func (d *differ) compareChildren(c *container, step paths.Step, items []item) {
	p := d.enter(c, step, items)
	switch {
	case p.ignored:
	case len(items) == 2:
		d.compareAt(p, items[0], items[1])
	case items[0].source == 0:
		d.record("removed", items[0].value, untypedNullVal)
	default:
		d.record("added", untypedNullVal, items[0].value)
	}
	d.call.At.Leave()
}

func (d *differ) compareLists(p *place) {
	c := d.open(p, p.depth)
	defer d.close(c)
	lists, known := d.openLists(p, c)
	if !known {
		d.giveUp(p)
		return
	}
	before, after := &lists[0], &lists[1]
	partners, known := d.partners(p, c, before, after)
	if !known {
		d.giveUp(p)
		return
	}
	d.marks.Add(c.marks)

	// A removed element comes first, before whatever now has its index.
	stays := make([]bool, before.Len())
	for _, partner := range partners {
		if partner != noPartner {
			stays[partner] = true
		}
	}
	for i := range stays {
		if !stays[i] {
			c.gathered = append(c.gathered[:0], before.element(i))
			d.compareChildren(c, paths.Index(i, false), c.gathered)
		}
	}
	for i, partner := range partners {
		c.gathered = c.gathered[:0]
		if partner != noPartner {
			c.gathered = append(c.gathered, before.element(partner))
		}
		c.gathered = append(c.gathered, after.element(i))
		d.compareChildren(c, paths.Index(i, false), c.gathered)
	}
	if d.isReordered(partners) {
		d.record("reordered", p.held[0].value, p.held[1].value)
	}
}

const noPartner = -1

// partners returns, for each element of after, the index of the one in before that it
// pairs with.
func (d *differ) partners(p *place, c *container, before, after *openList) (partners []int, known bool) {
	partners = make([]int, after.Len())
	for i := range partners {
		partners[i] = i
	}
	if p.policy.Lists.Keyed {
		// Each element of before makes a group, so the number of a group is an index in before, or lies past its end.
		c.pairing.Reset(before.Len())
		if !d.groupByKey(p, c, before, func(int, item, int) {}) {
			return nil, false
		}
		if !d.groupByKey(p, c, after, func(i int, _ item, group int) { partners[i] = group }) {
			return nil, false
		}
	}
	for i := range partners {
		if partners[i] >= before.Len() {
			partners[i] = noPartner
		}
	}
	return partners, true
}

// isReordered reports whether the elements that both sides have stand in another order.
func (d *differ) isReordered(partners []int) bool {
	filter := d.filterHere()
	previous := noPartner
	for i, partner := range partners {
		if partner == noPartner {
			continue
		}
		if filter != nil {
			if !filter.Enter(paths.Index(i, false)) {
				continue
			}
			filter.Leave()
		}
		if partner < previous {
			return true
		}
		previous = partner
	}
	return false
}

func (d *differ) record(change string, before, after cty.Value) {
	d.call.Budget.Spend(2) // an entry and its path
	d.differences = append(d.differences, difference{d.copyPath(), change, before, after})
}

// build returns a tuple, since the values in its entries differ in type.
func (d *differ) build() cty.Value {
	slices.SortStableFunc(d.differences, func(a, b difference) int { return comparePaths(a.path, b.path) })
	entries := make([]cty.Value, len(d.differences))
	for i, found := range d.differences {
		entries[i] = cty.ObjectVal(map[string]cty.Value{
			"path":   pathValue(found.path),
			"change": cty.StringVal(found.change),
			"before": found.before,
			"after":  found.after,
		})
	}
	return cty.TupleVal(entries)
}
