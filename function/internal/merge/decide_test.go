package merge

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// TestDecide is the merge rule as a table: under a policy, what a later value of one shape
// does to an earlier one. A policy gives only what differs from the defaults.
func TestDecide(t *testing.T) {
	var (
		defaults    = Policy{}
		first       = Policy{Conflicts: EarlierWins}
		strict      = Policy{Conflicts: ConflictFails}
		oneKind     = Policy{Mismatches: MismatchFails}
		whole       = Policy{Objects: ObjectsStayWhole}
		skip        = Policy{Nulls: NullIsSkipped}
		skipFirst   = Policy{Nulls: NullIsSkipped, Conflicts: EarlierWins}
		skipStrict  = Policy{Nulls: NullIsSkipped, Conflicts: ConflictFails}
		wholeStrict = Policy{Objects: ObjectsStayWhole, Conflicts: ConflictFails}
	)
	for _, c := range []struct {
		name           string
		policy         Policy
		earlier, later shape
		want           action
	}{
		{"objects merge", defaults, object, object, combine},
		{"whoever would win a conflict", first, object, object, combine},
		{"unless they stay whole", whole, object, object, takeLater},
		{"and then they can conflict", wholeStrict, object, object, requireSame},

		{"the later value wins", defaults, primitive, primitive, takeLater},
		{"over any kind", defaults, object, primitive, takeLater},
		{"even if it is null", defaults, object, untypedNull, takeLater},
		{"or the earlier value wins", first, untypedNull, object, keepEarlier},
		{"or the two must be the same", strict, primitive, primitive, requireSame},
		{"which two nulls are", strict, untypedNull, typedNull, requireSame},
		{"and two kinds cannot be", strict, primitive, object, failConflict},
		{"nor a value and a null", strict, primitive, typedNull, failConflict},

		{"kinds may have to match", oneKind, plainList, primitive, failMismatch},
		{"a null matches any kind", oneKind, object, typedNull, takeLater},
		{"a blank is still a primitive", oneKind, blank, primitive, takeLater},
		{"and so no object", oneKind, blank, object, failMismatch},

		{"a skipped null loses", skip, primitive, untypedNull, skipNull},
		{"so does a blank", skip, primitive, blank, skipNull},
		{"a null that would lose anyway decides nothing", skipFirst, primitive, untypedNull, keepEarlier},
		{"a value beats an earlier null", skipFirst, untypedNull, primitive, replaceNull},
		{"without a conflict", skipStrict, typedNull, object, replaceNull},
		{"where it would win anyway the null decides nothing", skip, untypedNull, primitive, takeLater},
		{"of two nulls the first stays", skip, typedNull, untypedNull, skipNull},
		{"unless only the second has a type", skip, untypedNull, typedNull, replaceNull},
		{"a blank and a null never conflict", strict, blank, untypedNull, skipNull},

		{"lists that the strategy takes combine", first, list, list, combine},
		{"with an empty one too", defaults, list, emptyList, combine},
		{"two empty ones are plain values", first, emptyList, emptyList, keepEarlier},
		{"so are lists that it leaves whole", defaults, plainList, plainList, takeLater},
		{"one of each is an error", defaults, list, plainList, failLists},
		{"so is a list that it refuses", defaults, emptyList, badList, failLists},
		{"but only if that meets a list", defaults, badList, primitive, takeLater},
	} {
		p := place{policy: defaultPolicy}
		p.policy.override(&c.policy)
		p.opensObjects = p.policy.Objects == ObjectsMerge
		emptyAsNull := (c.earlier | c.later).has(blank) // there is no such shape otherwise
		assert.Equal(t, c.want, p.decide(c.earlier, c.later, emptyAsNull), c.name)
	}
}
