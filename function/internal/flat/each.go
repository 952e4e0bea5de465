package flat

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/call"
	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/paths"
	"github.com/ctymerge/go-cty-merge/function/internal/walk"
)

// Naming says how Each names the elements that its stars match.
type Naming struct {
	// Any names each object in a list or a set, if it is not nil.
	Any *paths.KeyPath
	// ByStar, if it is not nil, has an entry for each star, which may be nil. It
	// names whatever that star matches.
	ByStar []*paths.KeyPath
}

// Each returns an entry for each value in source that a pattern matches. If
// withParents is true, an entry also has the values that the earlier stars matched.
func Each(
	c *call.Call, syntax *Syntax, pattern paths.Pattern, naming Naming, withParents bool, source cty.Value,
) cty.Value {
	m := matcher{
		result:      result{Syntax: syntax, call: c},
		naming:      naming,
		withParents: withParents,
		stars:       pattern.Count(paths.AnyStep),
	}
	entries := m.build(func() { m.match(source, pattern, false) })
	if withParents {
		// Entries share their parents, so a search of the entries for marks would go
		// through each parent many times. The source holds each of them once.
		return m.finishWith(entries, source)
	}
	return m.finishWith(entries, entries)
}

// matcher follows the pattern of one call of Each through its source.
type matcher struct {
	result
	naming      Naming
	withParents bool
	stars       int // in the pattern

	// These are stacks that hold what the stars have matched so far.
	path    paths.Path  // the names, as steps
	names   []cty.Value // the names, as strings
	key     []byte      // the names, joined into a flat key
	matched []cty.Value // the values that have those names
}

// match adds an entry for each value that a pattern leads to from v.
func (m *matcher) match(v cty.Value, pattern paths.Pattern, secret bool) {
	if len(pattern) == 0 {
		m.addEntry(v)
		return
	}
	secret = secret || v.IsMarked()
	v = m.marks.Take(v)
	ty := v.Type()
	name := pattern[0].Text
	star := pattern[0].Wildcard == paths.AnyStep
	switch {
	case v.IsNull() || (!star && !kind.MayBeContainer(ty)):
	// There is nothing here to match, which is not an error.
	case !star && ty.IsObjectType() && !ty.HasAttribute(name):
		// The type shows that the attribute is missing, even if the object is unknown.
	case kind.MayBeNull(v) || (ty.IsMapType() && !v.IsKnown()):
		m.giveUp(v)
	case !kind.MayBeContainer(ty):
		fault.Raise(fault.Mismatch, `expected an object, a list or a set for "*" to match in, but found %s`,
			kind.Describe(v))
	case kind.IsList(ty):
		m.matchElements(v, pattern, secret)
	case star:
		for key, attr := range m.call.Read.Attrs(v) {
			m.matchStar(paths.Key(key, secret), attr, pattern, false, nil)
		}
	default:
		if attr, ok := walk.Attr(v, name); ok {
			m.call.Budget.Spend(1)
			m.call.At.Enter(paths.Key(name, secret))
			m.match(attr, pattern[1:], secret)
			m.call.At.Leave()
		}
	}
}

func (m *matcher) addEntry(v cty.Value) {
	m.call.Budget.Spend(2) // an entry and its keys
	m.call.Budget.SpendSteps(2 * len(m.names))
	entry := map[string]cty.Value{"keys": cty.TupleVal(m.names), "value": v}
	if m.withParents {
		entry["parents"] = cty.TupleVal(m.matched[:len(m.matched)-1])
	}
	m.add(m.key, m.path, cty.ObjectVal(entry))
}

// matchStar goes on into a child that a star has matched, unless it has no name.
// seen holds the names so far if two children with one name may turn out to be one.
func (m *matcher) matchStar(
	step paths.Step, child cty.Value, pattern paths.Pattern, inSet bool, seen map[string]bool,
) {
	m.call.At.Enter(step)
	name, named := m.nameOf(child, step, inSet)
	switch {
	case !named:
		// A null has no entries, and nameOf has already given up on an unknown name.
	case seen[name]:
		m.giveUp(child)
	default:
		if seen != nil {
			seen[name] = true
		}
		level, keyLength := len(m.path), len(m.key)
		isFirst, isLast := level == 0, level+1 >= m.stars
		m.path = append(m.path, paths.Key(name, false))
		m.names = append(m.names, cty.StringVal(name))
		m.matched = append(m.matched, child)
		m.key = m.appendStep(m.key, m.path[level], isFirst, !isLast)

		m.match(child, pattern[1:], step.Secret)

		m.path = m.path[:level]
		m.names = m.names[:level]
		m.matched = m.matched[:level]
		m.key = m.key[:keyLength]
	}
	m.call.At.Leave()
}

// matchElements is match for an unmarked list, tuple or set.
func (m *matcher) matchElements(v cty.Value, pattern paths.Pattern, secret bool) {
	inSet := v.Type().IsSetType()
	star := pattern[0].Wildcard == paths.AnyStep
	index, isIndex := paths.ParseIndex(pattern[0].Text)
	switch {
	case !star && (inSet || !isIndex):
		m.checkNoStarIsMissing(v, pattern[0].Text, isIndex)
		return
	case !v.IsKnown() && !v.Type().IsTupleType():
		m.giveUp(v)
		return
	}
	list := m.call.Read.Elements(v)
	if isIndex {
		if index < list.Len() {
			m.call.At.Enter(paths.Index(index, secret))
			m.match(list.At(index), pattern[1:], secret)
			m.call.At.Leave()
		}
		return
	}

	// Two elements of a set that hold unknowns may turn out to be one.
	var seen map[string]bool
	if inSet && !m.call.Read.IsWhollyKnown(v) {
		seen = map[string]bool{}
	}
	for i := range list.Len() {
		m.matchStar(paths.Index(i, secret), list.At(i), pattern, inSet, seen)
	}
}

// checkNoStarIsMissing fails where a step can match nothing in a list or a set,
// although what it asks for is there.
func (m *matcher) checkNoStarIsMissing(v cty.Value, step string, isIndex bool) {
	if !v.IsKnown() {
		return
	}
	list := m.call.Read.Elements(v)
	for i := range list.Len() {
		if isIndex {
			fault.Raise(fault.Mismatch, "expected a list for the index %s, but found a set", fault.Quote(step))
		}
		element := marks.Without(list.At(i))
		hasKeys := !kind.MayBeNull(element) && kind.HasKnownKeys(element)
		if hasKeys && walk.HasAttr(element, step) {
			fault.Raise(fault.Mismatch, `expected "*" before %s in the pattern: it is a key of the elements of %s`,
				fault.Quote(step), kind.Describe(v))
		}
	}
}

// nameOf returns what a star matches in a child, or false if the child is null or
// its name is not known.
func (m *matcher) nameOf(child cty.Value, position paths.Step, inSet bool) (string, bool) {
	var key *paths.KeyPath
	if m.naming.ByStar != nil {
		key = m.naming.ByStar[len(m.path)]
	} else if position.IsIndex() && kind.MayBeObject(child.Type()) {
		key = m.naming.Any
	}
	if key == nil && !inSet {
		return position.Text(), true
	}
	name := m.marks.Take(child)
	switch {
	case name.IsNull():
		return "", false
	case !name.IsKnown():
		// This is handled below, together with a key attribute that is unknown.
	case key != nil:
		name = m.keyOf(name, key)
	case name.Type() != cty.String:
		fault.Raise(fault.Mismatch,
			`expected a string, or an object and the option "key", to name an element of a set, but found %s`,
			kind.Describe(name))
	}
	if !name.IsKnown() {
		m.giveUp(child)
		return "", false
	}
	return name.AsString(), true
}

// keyOf returns the value that names an element, as a string.
func (m *matcher) keyOf(element cty.Value, key *paths.KeyPath) cty.Value {
	attr, ok := m.call.Read.Follow(element, key.Pattern, false, &m.marks)
	if !ok {
		fault.Raise(fault.Mismatch, "expected the attribute %s, to name the element", fault.Quote(key.Text))
	}
	name, ok := kind.ToString(m.marks.Take(attr))
	if !ok {
		fault.Raise(fault.Mismatch,
			"expected a string, a number or a bool in the attribute %s, to name the element, but found %s",
			fault.Quote(key.Text), kind.Describe(attr))
	}
	return name
}
