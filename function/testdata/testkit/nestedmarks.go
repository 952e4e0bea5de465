//go:build nestedmarks

package testkit

import (
	"maps"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/ctymarks"
)

// provenance is the kind of mark that go-cty 1.20 tracks inside unknown values.
type provenance struct {
	ctymarks.ProvenanceMark
	id int
}

// NewMark returns a mark that equals only those with the same id.
func NewMark(id int) any { return provenance{id: id} }

// UnknownHolding returns an unknown value whose contents will have the marks.
func UnknownHolding(ty cty.Type, nested cty.ValueMarks) cty.Value {
	return cty.UnknownValWithNestedMarks(ty, maps.Keys(nested))
}
