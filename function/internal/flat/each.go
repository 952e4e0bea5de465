package flat

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/pattern"
	"github.com/ctymerge/go-cty-merge/function/internal/value"
)

// Each returns an entry for each value in source that the steps of a pattern
// match. If keyAttr is not empty, it names the objects in lists and sets.
func Each(w *value.Walk, options *Options, keyAttr string, steps []string, source cty.Value) cty.Value {
	m := matcher{
		result:  result{syntax: options.compile(w), w: w},
		keyAttr: cty.NormalizeString(keyAttr),
	}
	for _, step := range steps {
		if step == pattern.AnyStep {
			m.stars++
		}
	}
	w.Arg = 0
	m.match(source, steps, false)
	return m.build()
}

type matcher struct {
	result
	keyAttr string
	stars   int // in the pattern

	// What the stars have matched so far: as steps, as strings, and joined.
	path  value.Path
	names []cty.Value
	key   []byte
}

// match adds an entry for each value that steps lead to from v.
func (m *matcher) match(v cty.Value, steps []string, secret bool) {
	if len(steps) == 0 {
		m.w.Spend(3 + len(m.names)/4) // an entry, its keys and its value
		m.add(m.key, m.path, cty.ObjectVal(map[string]cty.Value{"keys": cty.TupleVal(m.names), "value": v}))
		return
	}
	secret = secret || v.IsMarked()
	v = m.marks.Take(v)
	ty, star := v.Type(), steps[0] == pattern.AnyStep
	isContainer := value.MayBeObject(ty) || value.IsList(ty)
	switch {
	case v.IsNull() || (!star && !isContainer):
	case !star && ty.IsObjectType() && !ty.HasAttribute(steps[0]): // even if it is unknown
	case value.MayBeNull(v) || (ty.IsMapType() && !v.IsKnown()):
		m.giveUp(v)
	case !isContainer:
		m.w.Failf(`expected an object, a list or a set for "*" to match in, but found %s`, value.Describe(v))
	case value.IsList(ty):
		m.matchElements(v, steps, secret)
	case star:
		for key, attr := range m.w.Attrs(v) {
			m.matchStar(value.Key(key, secret), key, attr, steps, secret)
		}
	default:
		if attr, ok := value.Attr(v, steps[0]); ok {
			m.w.Spend(1)
			m.descend(value.Key(steps[0], secret), attr, steps, secret)
		}
	}
}

func (m *matcher) descend(step value.Step, child cty.Value, steps []string, secret bool) {
	m.w.Enter(step)
	m.match(child, steps[1:], secret)
	m.w.Leave()
}

// matchStar descends into a child that a star has matched by name.
func (m *matcher) matchStar(step value.Step, name string, child cty.Value, steps []string, secret bool) {
	matched, written := len(m.path), len(m.key)
	m.path, m.names = append(m.path, value.Key(name, false)), append(m.names, cty.StringVal(name))
	m.key = m.appendStep(m.key, m.path[matched], matched == 0, matched+1 < m.stars)
	m.descend(step, child, steps, secret)
	m.path, m.names, m.key = m.path[:matched], m.names[:matched], m.key[:written]
}

func (m *matcher) matchElements(v cty.Value, steps []string, secret bool) {
	inSet := v.Type().IsSetType()
	index, isIndex := value.ParseIndex(steps[0])
	if steps[0] != pattern.AnyStep && (inSet || !isIndex) {
		return
	}
	if !v.IsKnown() && !v.Type().IsTupleType() {
		m.giveUp(v)
		return
	}
	list := m.w.Elements(v)
	if isIndex {
		if index < list.Len() {
			m.descend(value.Index(index), list.At(index), steps, secret)
		}
		return
	}

	// Two elements of a set that hold unknowns may turn out to be one.
	var seen map[string]bool
	if inSet && !m.w.IsWhollyKnown(v) {
		seen = map[string]bool{}
	}
	for i := range list.Len() {
		step, element := value.Index(i), list.At(i)
		m.w.Enter(step)
		name, ok := m.nameOf(element, step, inSet)
		m.w.Leave()
		switch {
		case !ok:
			continue
		case seen[name]:
			m.giveUp(element)
			continue
		case seen != nil:
			seen[name] = true
		}
		m.matchStar(step, name, element, steps, secret)
	}
}

// nameOf returns what a star matches in an element, or false if the element is
// null or its name is not known.
func (m *matcher) nameOf(element cty.Value, position value.Step, inSet bool) (string, bool) {
	ty := element.Type()
	byAttr := m.keyAttr != "" && value.MayBeObject(ty)
	if !byAttr && !inSet {
		return position.Text(), true
	}
	name := m.marks.Take(element)
	switch {
	case name.IsNull():
		return "", false
	case !name.IsKnown():
	case byAttr:
		name = m.keyOf(name)
	case ty != cty.String:
		m.w.Failf(`expected a string, or an object and the option "key", to name an element of a set, but found %s`, value.Describe(name))
	}
	if !name.IsKnown() {
		m.giveUp(element)
		return "", false
	}
	return name.AsString(), true
}

// keyOf returns the attribute that names an object, as a string.
func (m *matcher) keyOf(object cty.Value) cty.Value {
	attr, ok := value.Attr(object, m.keyAttr)
	if !ok {
		m.w.Failf("expected the attribute %s, to name the element", m.w.Quote(m.keyAttr, false))
	}
	name, ok := value.ToString(m.marks.Take(attr))
	if !ok {
		m.w.Failf("expected a string, a number or a bool in the attribute %s, to name the element, but found %s",
			m.w.Quote(m.keyAttr, false), value.Describe(attr))
	}
	return name
}
