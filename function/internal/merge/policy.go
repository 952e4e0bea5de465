package merge

import (
	"cmp"

	"github.com/ctymerge/go-cty-merge/function/internal/keyed"
)

// Each of these types holds the values of one option. Its zero value means that the
// option is not set.

// OnConflict says which of two values wins where they do not merge.
type OnConflict uint8

// The values of OnConflict.
const (
	LaterWins OnConflict = iota + 1
	EarlierWins
	ConflictFails
)

// OnNull says what a null does.
type OnNull uint8

// The values of OnNull.
const (
	NullIsAValue OnNull = iota + 1
	NullIsSkipped
	NullDeletes
)

// OnMismatch says what happens where values of different kinds meet.
type OnMismatch uint8

// The values of OnMismatch.
const (
	MismatchIsAConflict OnMismatch = iota + 1
	MismatchFails
)

// OnObjects says whether two objects are opened.
type OnObjects uint8

// The values of OnObjects.
const (
	ObjectsMerge OnObjects = iota + 1
	ObjectsStayWhole
)

// OnAddition says whether a later source may bring what the first one lacks.
type OnAddition uint8

// The values of OnAddition.
const (
	AdditionIsAllowed OnAddition = iota + 1
	AdditionFails
)

// Leader says which of two lists decides the order, where their elements are matched.
type Leader uint8

// The values of Leader.
const (
	EarlierLeads Leader = iota + 1
	LaterLeads
)

// Policy holds the options that a rule can change. A zero field is not set.
type Policy struct {
	Conflicts  OnConflict
	Nulls      OnNull
	Mismatches OnMismatch
	Objects    OnObjects
	Additions  OnAddition
	Order      Leader
	// KeyRequired makes it an error for lists to lack the key, even if both do.
	KeyRequired bool
	// KeyMayRepeat allows one list to have a key several times. It goes with Key.
	KeyMayRepeat bool

	Lists *Strategy
	Key   keyed.Key
}

var defaultPolicy = Policy{
	Conflicts:  LaterWins,
	Nulls:      NullIsAValue,
	Mismatches: MismatchIsAConflict,
	Objects:    ObjectsMerge,
	Additions:  AdditionIsAllowed,
	Order:      EarlierLeads,
	Lists:      ReplaceLists,
}

// IsEmpty reports whether the policy sets nothing.
func (p *Policy) IsEmpty() bool {
	setsInherited := p.Conflicts != 0 || p.Nulls != 0 || p.Mismatches != 0 || p.Additions != 0
	setsOwn := p.Objects != 0 || p.Order != 0 || p.Lists != nil || len(p.Key) > 0
	return !setsInherited && !setsOwn
}

// inherited returns the part of a rule's policy that also holds below its path. These
// options are about leaves, so a rule that stopped at an object would do nothing.
func (p *Policy) inherited() Policy {
	return Policy{Conflicts: p.Conflicts, Nulls: p.Nulls, Mismatches: p.Mismatches, Additions: p.Additions}
}

// override changes the policy by whatever other sets.
func (p *Policy) override(other *Policy) {
	p.Conflicts = cmp.Or(other.Conflicts, p.Conflicts)
	p.Nulls = cmp.Or(other.Nulls, p.Nulls)
	p.Mismatches = cmp.Or(other.Mismatches, p.Mismatches)
	p.Objects = cmp.Or(other.Objects, p.Objects)
	p.Additions = cmp.Or(other.Additions, p.Additions)
	p.Order = cmp.Or(other.Order, p.Order)
	if other.Lists != nil {
		p.Lists = other.Lists
		p.KeyRequired = p.KeyRequired && other.Lists.Keyed
	}
	if other.KeyRequired {
		p.KeyRequired = true
	}
	if len(other.Key) > 0 {
		p.Key = other.Key
		p.KeyMayRepeat = other.KeyMayRepeat
	}
}
