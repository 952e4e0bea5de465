package merge

import (
	"cmp"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/budget"
	"github.com/ctymerge/go-cty-merge/function/internal/keyed"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/paths"
	"github.com/ctymerge/go-cty-merge/function/internal/walk"
)

// The option additions compares each later source with the first, not with the merge so
// far, and it changes no result. So it is a check of its own, beside the fold.

// baseline is a container of the first source, opened once however many sources ask.
type baseline struct {
	item
	policy Policy
	state  paths.State // of the rules

	// One of these is set, unless the value takes any addition.
	object *baseObject
	list   *baseList
}

type baseObject struct {
	value cty.Value // without its marks
	// spellings gives the key for each folded one, if case is ignored.
	spellings map[string]string
	children  map[string]*baseline // as they are needed
}

type baseList struct {
	walk.List
	pairing  keyed.Pairing // if the strategy is keyed
	children []*baseline   // as they are needed
}

// checkAdditions fails if a later source has a key or an element that the first lacks.
func (f *fold) checkAdditions(sources []item) {
	if len(sources) < 2 {
		return
	}
	f.call.Budget.NextStage()
	base := f.newBaseline(sources[0], f.rootPolicy(), f.settings.matcher.Start())
	for i := 1; i < len(sources); i++ {
		f.blame(&sources[i])
		f.checkSource(base, &sources[i])
	}
	f.call.Budget.NextStage()
}

// checkAdditionsBackward is checkAdditions in steps. Each call of its result checks one more
// of the sources that are not null, from the last to the first.
func (f *fold) checkAdditionsBackward() (next func()) {
	sources := f.sourceItems()
	if len(sources) < 2 {
		return func() {}
	}
	base := f.newBaseline(sources[0], f.rootPolicy(), f.settings.matcher.Start())
	return func() {
		if last := len(sources) - 1; last > 0 {
			f.checkSource(base, &sources[last])
			sources = sources[:last]
		}
	}
}

// newBaseline opens an item. Whatever is null or empty takes any addition, and so for
// now does whatever an unknown value hides.
func (f *fold) newBaseline(it item, policy Policy, state paths.State) *baseline {
	base := &baseline{item: it, policy: policy, state: state}
	v := marks.Without(it.value)
	switch {
	case kind.MayBeNull(v):
	case kind.HasKnownKeys(v):
		if v.LengthInt() > 0 {
			base.object = f.newBaseObject(v)
		}
	case f.pairsElements(&policy, &it):
		base.list = f.newBaseList(&policy, v)
	}
	return base
}

// pairsElements reports whether an item is certain to be a list whose elements the policy pairs.
func (f *fold) pairsElements(policy *Policy, it *item) bool {
	if policy.Lists.pair == nil || !kind.IsList(it.value.Type()) {
		return false
	}
	return f.shapesOf(policy, it) == list && f.call.Read.HasKnownElements(marks.Without(it.value))
}

func (f *fold) newBaseObject(v cty.Value) *baseObject {
	object := &baseObject{value: v}
	if f.settings.IgnoreCase {
		object.spellings = map[string]string{}
		for key := range f.call.Read.Attrs(v) {
			folded := string(appendFolded(nil, key))
			// The merge refuses two such keys, but the choice must not be random before then.
			if other, has := object.spellings[folded]; !has || key < other {
				object.spellings[folded] = key
			}
		}
	}
	return object
}

// newBaseList returns nil if an element cannot be told from the others.
func (f *fold) newBaseList(policy *Policy, v cty.Value) *baseList {
	l := &baseList{List: f.call.Read.Elements(v)}
	l.children = make([]*baseline, l.Len())
	if !policy.Lists.Keyed {
		return l
	}
	l.pairing.Reset(l.Len())
	for i := range l.Len() {
		id, known := f.keys.Identify(policy.Key, l.At(i), &marks.Set{})
		if !known {
			return nil
		}
		_, repeats := l.pairing.Add(id)
		if repeats && !policy.KeyMayRepeat { // which the merge will report
			return nil
		}
	}
	return l
}

// childOf returns the baseline for an item that lies one step inside another.
func (f *fold) childOf(base *baseline, step paths.Step, it item) *baseline {
	policy := f.settings.base
	var state paths.State
	if len(base.state) > 0 {
		state = f.applyRules(&policy, nil, base.state, step)
	}
	return f.newBaseline(it, policy, state)
}

func (f *fold) checkSource(base *baseline, later *item) {
	// Most sources add nothing, and their type shows that without a look at any value. It
	// cannot show the keys that are deleted.
	if later.directives != nil || !f.addsNoKey(base.value.Type(), later.value.Type(), 0) {
		f.checkAgainst(base, later)
	}
}

// addsNoKey reports whether values of a later type are certain to have no key that values
// of the first type lack.
func (f *fold) addsNoKey(first, later cty.Type, depth int) bool {
	switch {
	case later.IsPrimitiveType():
		return true
	case kind.IsList(later):
		return f.settings.base.Lists.pair == nil && f.settings.rules == nil
	case !first.IsObjectType() || !later.IsObjectType():
		return !kind.IsObject(first) || !kind.IsObject(later)
	}
	budget.CheckDepth(depth)
	have, attrs := first.AttributeTypes(), later.AttributeTypes()
	f.call.Budget.Spend(len(attrs))
	for key, ty := range attrs {
		if firstType, has := have[key]; !has || !f.addsNoKey(firstType, ty, depth+1) {
			return false
		}
	}
	return true
}

// checkAgainst checks what a later source has at the place of a baseline.
func (f *fold) checkAgainst(base *baseline, later *item) {
	v := marks.Without(later.value)
	switch {
	case kind.MayBeNull(v):
	case base.object != nil && kind.HasKnownKeys(v):
		f.checkAttrs(base, later, v)
	case base.list != nil && f.pairsElements(&base.policy, later):
		f.checkElements(base, later, v)
	}
}

func (f *fold) checkAttrs(base *baseline, later *item, v cty.Value) {
	// needsNoLook runs just before the loop gets a key, and leaves here how the first
	// source spells it. Most values are leaves, and need not be fetched.
	var spelling string
	needsNoLook := func(key string) bool {
		var ty cty.Type
		spelling, ty = f.findKey(base, later, key)
		return !f.mayHaveKeys(base, ty)
	}
	secret := base.isUnderMark() || later.isUnderMark()
	for key, attr := range f.call.Read.AttrsExcept(v, needsNoLook) {
		step := paths.Key(spelling, secret)
		f.call.At.Enter(step)
		child := base.object.children[spelling]
		if child == nil {
			child = f.addChild(base, step)
		}
		laterAttr := later.attr(key, attr)
		f.checkAgainst(child, &laterAttr)
		f.call.At.Leave()
	}
	for _, key := range later.deletedKeys() {
		f.findKey(base, later, key)
	}
}

// mayHaveKeys reports whether a child of some type could have keys or elements to check.
func (f *fold) mayHaveKeys(parent *baseline, ty cty.Type) bool {
	if kind.IsList(ty) {
		return f.settings.base.Lists.pair != nil || len(parent.state) > 0
	}
	return kind.IsObject(ty)
}

func (f *fold) addChild(base *baseline, step paths.Step) *baseline {
	object := base.object
	attr, _ := walk.Attr(object.value, step.Key)
	child := f.childOf(base, step, base.attr(step.Key, attr))
	if object.children == nil {
		object.children = map[string]*baseline{}
	}
	object.children[step.Key] = child
	return child
}

// findKey returns how a baseline spells a key of a later object, and the type of its
// value. If it has no such key, that fails or gives cty.NilType, as its policy says.
func (f *fold) findKey(base *baseline, later *item, key string) (spelling string, ty cty.Type) {
	spelling = key
	if f.settings.IgnoreCase {
		f.spelled = appendFolded(f.spelled[:0], key)
		spelling = cmp.Or(base.object.spellings[string(f.spelled)], key)
	}
	ty = walk.AttrType(base.object.value, spelling)
	if ty == cty.NilType && base.policy.Additions == AdditionFails {
		f.failAddedKey(base, later, key)
	}
	return spelling, ty
}

func (f *fold) checkElements(base *baseline, later *item, v cty.Value) {
	elements := f.call.Read.Elements(v)
	secret := base.isUnderMark() || later.isUnderMark()
	for i := range elements.Len() + len(later.deletedElements()) {
		element := later.elementOrDeletion(&elements, i)
		at, found := f.findElement(base, &element, i)
		isDeletion := i >= elements.Len()
		if !found || isDeletion {
			continue
		}
		step := paths.Index(at, secret)
		f.call.At.Enter(step)
		if base.list.children[at] == nil {
			base.list.children[at] = f.childOf(base, step, base.element(at, base.list.At(at)))
		}
		f.checkAgainst(base.list.children[at], &element)
		f.call.At.Leave()
	}
}

// findElement returns the index of the element of a baseline that a later element pairs
// with. If there is none with its key, that fails or gives false, as its policy says.
func (f *fold) findElement(base *baseline, element *item, index int) (at int, found bool) {
	if !base.policy.Lists.Keyed {
		return index, index < base.list.Len()
	}
	id, known := f.keys.Identify(base.policy.Key, element.value, &marks.Set{})
	if !known {
		return 0, false
	}
	at, found = base.list.pairing.Find(id)
	if !found && base.policy.Additions == AdditionFails {
		f.failAddedElement(base, element)
	}
	return at, found
}
