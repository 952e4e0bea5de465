package function_test

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
	ctystdlib "github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/ctymerge/go-cty-merge/function"
)

// fold is the meaning of a deep merge, written to be read: a left fold over
// whole values that are known and unmarked. It shares nothing with the engine.
type fold struct{ function.MergeOptions }

var errFold = errors.New("the merge fails")

// site is a place in the values that are being merged.
type site struct {
	path   []string
	levels int  // of objects above it
	patch  bool // the later value is not source 0
}

func (s site) into(step string, levels int) site {
	return site{append(slices.Clone(s.path), step), s.levels + levels, s.patch}
}

func (f fold) run(sources []cty.Value) (result cty.Value, err error) {
	defer func() {
		if r := recover(); r == errFold { //nolint:errorlint // it is our own panic
			err = errFold
		} else if r != nil {
			panic(r)
		}
	}()
	result, seen := cty.EmptyObjectVal, false
	first := null
	if len(sources) > 0 && !f.Directives && !slices.ContainsFunc(sources, func(v cty.Value) bool { return !v.Type().Equals(sources[0].Type()) }) {
		result = objectLike(sources[0].Type(), sources[0].Type(), nil)
	}
	for i, source := range sources {
		if source.Type() == cty.String && !source.IsNull() {
			source, _ = ctystdlib.JSONDecode(source) // the generated YAML is JSON too
		}
		at := site{patch: i > 0}
		if !first.IsNull() && f.adds(at, first, source) {
			panic(errFold)
		}
		if first.IsNull() && !source.IsNull() {
			first = f.data(at, source)
		}
		switch {
		case source.IsNull():
		case f.directive(at, source) == "delete":
			panic(errFold)
		case seen && f.directive(at, source) != "replace":
			f.data(at, source) // for its errors
			result = f.objects(at, result, source)
		default:
			result, seen = f.alone(at, source), true
		}
	}
	return result, nil
}

func (f fold) sameKey(a, b string) bool { return a == b || (f.IgnoreCase && strings.EqualFold(a, b)) }

func (f fold) matches(pattern, path []string) bool {
	switch {
	case len(pattern) == 0:
		return len(path) == 0
	case pattern[0] == "**":
		return f.matches(pattern[1:], path) || (len(path) > 0 && f.matches(pattern, path[1:]))
	}
	return len(path) > 0 && (pattern[0] == "*" || f.sameKey(pattern[0], path[0])) && f.matches(pattern[1:], path[1:])
}

// policy is the options that hold at a site.
type policy struct {
	function.Rule
	keyRequired bool
	// Whether a rule without "**" names the site, and goes on below it.
	goesOn, goesOnByName bool
}

func (f fold) at(s site) policy {
	o := policy{Rule: function.Rule{Conflicts: f.Conflicts, Lists: f.Lists, Key: f.Key, Nulls: f.Nulls, Mismatches: f.Mismatches, Additions: f.Additions, Order: f.Order}}
	for _, r := range f.Rules {
		exact, n := !slices.Contains(r.Path, "**"), len(s.path)
		if exact && 0 < n && n < len(r.Path) && r.Path[n-1] != "*" && f.matches(r.Path[:n], s.path) {
			o.goesOn, o.goesOnByName = true, o.goesOnByName || (r.Path[n] != "*" && r.Path[n] != "0")
		}
		if f.matches(append(slices.Clone(r.Path), "**"), s.path) {
			o.Conflicts, o.Nulls, o.Mismatches = cmp.Or(r.Conflicts, o.Conflicts), cmp.Or(r.Nulls, o.Nulls), cmp.Or(r.Mismatches, o.Mismatches)
			o.Additions = cmp.Or(r.Additions, o.Additions)
		}
		if f.matches(r.Path, s.path) {
			o.keyRequired = (r.Key != nil && exact) || (o.keyRequired && (r.Lists == "" || r.Lists == function.ListsByKey))
			o.Order = cmp.Or(r.Order, o.Order)
			o.Lists, o.Objects = cmp.Or(r.Lists, o.Lists), cmp.Or(r.Objects, o.Objects)
			if r.Key != nil {
				o.Key = r.Key
			}
		}
	}
	return o
}

func (f fold) isNull(v cty.Value) bool { return v.IsNull() || (f.EmptyAsNull && v.RawEquals(str(""))) }

func (f fold) opens(s site, v cty.Value) bool {
	return len(s.path) == 0 ||
		(!v.IsNull() && isObject(v.Type()) && f.at(s).Objects != function.ObjectsReplace && (f.Depth == 0 || s.levels < f.Depth))
}

func (f fold) deletes(s site, v cty.Value) bool {
	return f.directive(s, v) == "delete" || (s.patch && f.at(s).Nulls == function.NullsDelete && f.isNull(v))
}

func (f fold) same(a, b cty.Value) bool {
	switch {
	case f.isNull(a) || f.isNull(b):
		return f.isNull(a) && f.isNull(b)
	case isObject(a.Type()) && isObject(b.Type()):
		return maps.EqualFunc(a.AsValueMap(), b.AsValueMap(), f.same)
	case isList(a.Type()) && isList(b.Type()):
		return slices.EqualFunc(a.AsValueSlice(), b.AsValueSlice(), f.same)
	}
	return a.RawEquals(b)
}

// values merges an earlier and a later value.
func (f fold) values(s site, a, b cty.Value) cty.Value {
	o := f.at(s)
	skips := o.Nulls == function.NullsSkip
	switch {
	case f.replaces(s, b):
		return f.alone(s, b)
	case f.isNull(a) && f.isNull(b) && (skips || f.EmptyAsNull):
		if a.Type() == cty.DynamicPseudoType && b.IsNull() {
			return b
		}
		return a
	case skips && f.isNull(b):
		return a
	case skips && f.isNull(a):
		return f.alone(s, b)
	case f.opens(s, a) && f.opens(s, b):
		return f.objects(s, a, b)
	case a.IsNull() || b.IsNull():
	case isList(a.Type()) && isList(b.Type()):
		elements, combined := f.lists(s, a, b)
		if o.Lists == function.ListsByKey && !combined && a.LengthInt()+f.data(s, b).LengthInt() == 0 {
			break
		}
		paired := combined && (o.Lists == function.ListsByKey || o.Lists == function.ListsByIndex)
		if o.goesOnByName || (o.goesOn && !paired) || (!combined && f.deletesWithin(s, b)) {
			panic(errFold)
		}
		if o.Lists == function.ListsByKey && !combined && f.dropsObjects(o, a, f.data(s, b)) {
			panic(errFold)
		}
		if combined {
			return listLike(a.Type(), b.Type(), elements)
		}
	case isObject(a.Type()) && isObject(b.Type()) && (o.goesOn || f.deletesWithin(s, b)):
		panic(errFold)
	case o.Mismatches == function.MismatchesError && (isObject(a.Type()) != isObject(b.Type()) || isList(a.Type()) != isList(b.Type())):
		panic(errFold)
	}
	if o.Conflicts == function.ConflictsFirst {
		return a
	}
	if o.Conflicts == function.ConflictsError && !f.sameUnlessIgnored(s, a, f.data(s, b)) {
		panic(errFold)
	}
	return f.alone(s, b)
}

// dropsObjects reports whether objects would be lost if one of two lists won.
func (f fold) dropsObjects(o policy, a, b cty.Value) bool {
	winner, loser := b, a
	if o.Conflicts == function.ConflictsFirst {
		winner, loser = a, b
	}
	return holdsObjects(loser) && (holdsObjects(winner) || winner.LengthInt() == 0) && !f.same(a, b)
}

func holdsObjects(v cty.Value) bool {
	return !v.IsNull() && isList(v.Type()) && slices.ContainsFunc(v.AsValueSlice(), func(element cty.Value) bool {
		return (!element.IsNull() && isObject(element.Type())) || holdsObjects(element)
	})
}

// alone returns what a later value becomes where it replaces or adds.
func (f fold) alone(s site, v cty.Value) cty.Value { return f.withoutDeleted(s, f.data(s, v)) }

func (f fold) withoutDeleted(s site, v cty.Value) cty.Value {
	if !f.opens(s, v) {
		return v
	}
	attrs := map[string]cty.Value{}
	for key, attr := range v.AsValueMap() {
		if !f.deletes(s.into(key, 1), attr) {
			attrs[key] = f.withoutDeleted(s.into(key, 1), attr)
		}
	}
	if ty := v.Type(); ty.IsMapType() && allFit(ty, slices.Collect(maps.Values(attrs))) {
		return assemble(ty, attrs, nil)
	}
	return cty.ObjectVal(attrs)
}

func allFit(collection cty.Type, elements []cty.Value) bool {
	return !slices.ContainsFunc(elements, func(v cty.Value) bool { return !v.Type().Equals(collection.ElementType()) })
}

func (f fold) objects(s site, a, b cty.Value) cty.Value {
	attrs := map[string]cty.Value{}
	maps.Copy(attrs, a.AsValueMap())
	for key, later := range b.AsValueMap() {
		if key == "$patch" && f.directive(s, b) != "" {
			continue
		}
		for existing := range attrs {
			if f.sameKey(existing, key) {
				key = existing
			}
		}
		switch earlier, exists := attrs[key]; {
		case f.deletes(s.into(key, 1), later):
			delete(attrs, key)
		case exists:
			attrs[key] = f.values(s.into(key, 1), earlier, later)
		default:
			attrs[key] = f.alone(s.into(key, 1), later)
		}
	}
	return objectLike(a.Type(), b.Type(), attrs)
}

func objectLike(a, b cty.Type, attrs map[string]cty.Value) cty.Value {
	if a.Equals(b) && a.IsMapType() && a.ElementType().IsPrimitiveType() {
		return assemble(a, attrs, nil)
	}
	return cty.ObjectVal(attrs)
}

func listLike(a, b cty.Type, elements []cty.Value) cty.Value {
	if a.Equals(b) && a.IsCollectionType() && allFit(a, elements) {
		return assemble(a, nil, elements)
	}
	return tuple(elements...)
}

// lists returns false if the two are plain values.
func (f fold) lists(s site, a, b cty.Value) (result []cty.Value, ok bool) {
	o := f.at(s)
	earlier, later := a.AsValueSlice(), f.data(s, b).AsValueSlice()
	written, deleted := f.sort(s, b)
	switch o.Lists {
	case function.ListsAppend:
		return slices.Concat(earlier, later), true
	case function.ListsPrepend:
		return slices.Concat(later, earlier), true
	case function.ListsUnion:
		for _, v := range slices.Concat(earlier, later) {
			if !slices.ContainsFunc(result, func(kept cty.Value) bool { return f.same(kept, v) }) {
				result = append(result, v)
			}
		}
		return f.inOrder(o, result, result, earlier, later), true
	case function.ListsByIndex:
		if a.Type().IsSetType() || b.Type().IsSetType() {
			panic(errFold)
		}
		return f.elements(s, earlier, written, func(i int) int { return i }), true
	case function.ListsByKey:
		earlierKeys, laterKeys, deletedKeys := f.keysOf(o.Key, earlier), f.keysOf(o.Key, later), f.keysOf(o.Key, deleted)
		keyed, all := len(earlierKeys)+len(laterKeys)+len(deletedKeys), len(earlier)+len(later)+len(deleted)
		if keyed < all && (keyed > 0 || o.keyRequired || deleted != nil) {
			panic(errFold)
		}
		if keyed == 0 {
			return nil, false
		}
		for _, keys := range [][]cty.Value{earlierKeys, laterKeys} {
			for i, key := range keys {
				if f.find(keys, key) != i {
					panic(errFold)
				}
			}
		}
		for _, key := range deletedKeys {
			if i := f.find(earlierKeys, key); i >= 0 {
				earlier, earlierKeys = slices.Delete(earlier, i, i+1), slices.Delete(earlierKeys, i, i+1)
			}
		}
		result = f.elements(s, earlier, written, func(i int) int { return f.find(earlierKeys, laterKeys[i]) })
		keys := slices.Clone(earlierKeys)
		for _, key := range laterKeys {
			if f.find(keys, key) < 0 {
				keys = append(keys, key)
			}
		}
		return f.inOrder(o, result, keys, earlierKeys, laterKeys), true
	}
	return nil, false
}

// inOrder puts merged elements, which have the given keys, in the order that a policy asks
// for. If the later list leads, an element that it lacks comes first only if it stood
// before the later list's next.
func (f fold) inOrder(o policy, merged, keys, earlierKeys, laterKeys []cty.Value) (result []cty.Value) {
	if o.Order != function.OrderLater {
		return merged
	}
	var others, leading []int
	for i, key := range keys {
		if f.find(laterKeys, key) < 0 {
			others = append(others, i)
		} else {
			leading = append(leading, i)
		}
	}
	slices.SortFunc(leading, func(a, b int) int { return f.find(laterKeys, keys[a]) - f.find(laterKeys, keys[b]) })
	for len(others)+len(leading) > 0 {
		next := &leading
		if len(leading) == 0 || (len(others) > 0 && f.find(earlierKeys, keys[others[0]]) < f.find(earlierKeys, keys[leading[0]])) {
			next = &others
		}
		result = append(result, merged[(*next)[0]])
		*next = (*next)[1:]
	}
	return result
}

func (f fold) find(keys []cty.Value, key cty.Value) int {
	return slices.IndexFunc(keys, func(other cty.Value) bool { return f.same(key, other) })
}

// elements merges each later element into its partner, or else appends it.
func (f fold) elements(s site, earlier, later []cty.Value, partner func(int) int) []cty.Value {
	result := slices.Clone(earlier)
	for i, v := range later {
		if j := partner(i); j >= 0 && j < len(earlier) {
			result[j] = f.values(s.into(strconv.Itoa(j), 0), result[j], v)
		} else {
			result = append(result, f.alone(s.into(strconv.Itoa(len(result)), 0), v))
		}
	}
	return result
}

// attr returns null if there is no such attribute.
func (f fold) attr(v cty.Value, name string) cty.Value {
	if !v.IsNull() && isObject(v.Type()) {
		for key, attr := range v.AsValueMap() {
			if f.sameKey(key, name) {
				return attr
			}
		}
	}
	return null
}

// keysOf returns the key of every element, or of none.
func (f fold) keysOf(names []string, elements []cty.Value) (keys []cty.Value) {
	for _, element := range elements {
		var key []cty.Value
		for _, name := range names {
			part := element
			for step := range strings.SplitSeq(name, ".") {
				part = f.attr(part, step)
			}
			if !f.isNull(part) {
				key = append(key, part)
			}
		}
		if len(key) == len(names) {
			keys = append(keys, tuple(key...))
		}
	}
	if len(keys) > 0 && len(keys) < len(elements) {
		panic(errFold)
	}
	return keys
}
