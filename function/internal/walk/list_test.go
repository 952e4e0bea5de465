package walk

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/budget"
)

// List.At changes a number after giving it to go-cty. That is safe only for as long
// as nothing that Index returns holds on to its key.
func TestElementsDoNotShareTheIndex(t *testing.T) {
	numbers := []cty.Value{cty.NumberIntVal(0), cty.NumberIntVal(1).Mark("m"), cty.UnknownVal(cty.Number), cty.NullVal(cty.Number)}
	for _, v := range []cty.Value{cty.ListVal(numbers), cty.TupleVal(numbers)} {
		r := Reader{Budget: new(budget.Of(100))}
		list := r.Elements(v)
		got := list.AppendTo(nil)
		r.index.SetInt64(99)
		assert.True(t, cty.TupleVal(numbers).RawEquals(cty.TupleVal(got)), "%#v", got)
		assert.True(t, cty.TupleVal(numbers).RawEquals(cty.TupleVal(v.AsValueSlice())), "the input has changed")
	}
}
