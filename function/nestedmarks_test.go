//go:build nestedmarks

package function_test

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

func newMark(id int) provenance { return provenance{id: id} }

// unknownHolding returns an unknown value whose contents will have the marks.
func unknownHolding(ty cty.Type, nested cty.ValueMarks) cty.Value {
	return cty.UnknownValWithNestedMarks(ty, maps.Keys(nested))
}
