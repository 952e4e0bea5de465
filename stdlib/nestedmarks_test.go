//go:build nestedmarks

package stdlib_test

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

// unknownHolding returns an unknown value whose contents will have the mark.
func unknownHolding(ty cty.Type, mark provenance) cty.Value {
	return cty.UnknownValWithNestedMarks(ty, maps.Keys(cty.NewValueMarks(mark)))
}
