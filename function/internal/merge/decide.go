package merge

// action is what happens when a later value meets the value so far. Where
// either is unknown, there is a set of actions that could happen.
type action uint16

const (
	keepEarlier action = 1 << iota // the later value loses
	skipNull                       // the later value is passed over for being null
	takeLater                      // the later value wins
	replaceNull                    // the later value wins because the earlier is null
	requireSame                    // the later value wins, but must hold the same data
	combine                        // the two are merged
	deleteKey                      // the later value deletes the key

	failConflict // the two cannot hold the same data, but must
	failMismatch // the two are of different kinds, but must not be
	failLists    // the list strategy cannot combine them

	earlierWins = keepEarlier | skipNull
	laterWins   = takeLater | replaceNull | requireSame
	failures    = failConflict | failMismatch | failLists
)

// has reports whether a set holds any of some actions.
func (a action) has(some action) bool { return a&some != 0 }

// only reports whether a set holds nothing but some actions.
func (a action) only(some action) bool { return a&^some == 0 }

// possibilities returns all that an item of some shapes could do to the value so
// far, and the shapes that the value could then have. It asks about every pair of
// shapes, so decide need know nothing of unknown values.
func (p *place) possibilities(it *item, shapes shape, emptyAsNull bool) (actions action, after shape) {
	orders := it.orders()
	// A null never removes an element from a list.
	nullDeletes := it.isPatch && p.policy.Nulls == NullDeletes && !p.inList
	for earlierShapes := p.shapes; earlierShapes != 0; earlierShapes = earlierShapes.rest() {
		for laterShapes := shapes; laterShapes != 0; laterShapes = laterShapes.rest() {
			earlier, later := earlierShapes.first(), laterShapes.first()
			var a action
			switch {
			case later == absent:
				a = keepEarlier
			case orders == deleting || (nullDeletes && later.has(nullish)):
				a = deleteKey
			case earlier == absent || orders == replacing:
				a = takeLater
			default:
				a = p.decide(earlier, later, emptyAsNull)
			}
			actions |= a
			after |= a.result(earlier, later)
		}
	}
	// An unknown value may yet turn out to hold an order to replace.
	if orders == merging|replacing {
		actions |= takeLater
		after |= shapes &^ absent
	}
	return actions, after
}

// decide is the merge rule: it says what a later value of one shape does to the value
// so far. TestDecide has it as a table.
func (p *place) decide(earlier, later shape, emptyAsNull bool) action {
	both := earlier | later
	if both == object && p.opensObjects {
		return combine
	}
	if both.has(nullish) {
		if decided := p.policy.decideNull(earlier, later, emptyAsNull); decided != 0 {
			return decided
		}
	}
	if both.only(anyList) {
		if both.has(badList) || both == list|plainList {
			return failLists
		}
		if both.has(list) {
			return combine
		}
	}

	// The two do not merge, so one of them must win.
	kindsDiffer := !both.has(null) && earlier.kind() != later.kind()
	switch {
	case kindsDiffer && p.policy.Mismatches == MismatchFails:
		return failMismatch
	case p.policy.Conflicts == LaterWins:
		return takeLater
	case p.policy.Conflicts == EarlierWins:
		return keepEarlier
	case earlier == later || both.only(null):
		return requireSame
	}
	return failConflict
}

// decideNull returns the action where one of the two is null or blank, or 0 if the
// options make that a value like any other. It returns skipNull and replaceNull, which
// keep the null's marks, only if being null is what decided.
func (p *Policy) decideNull(earlier, later shape, emptyAsNull bool) action {
	skipsNulls := p.Nulls == NullIsSkipped
	bothNull := (earlier | later).only(nullish)
	switch {
	case bothNull && (skipsNulls || emptyAsNull):
		if earlier == untypedNull && later == typedNull {
			return replaceNull // so that an unknown that follows a plain null keeps its type
		}
		return skipNull
	case !skipsNulls:
		return 0
	case later.has(nullish) && p.Conflicts == EarlierWins:
		return keepEarlier
	case later.has(nullish):
		return skipNull
	case p.Conflicts == LaterWins:
		return takeLater
	}
	return replaceNull
}

// result returns the shape of the value after one action, or 0 after a failure.
func (a action) result(earlier, later shape) shape {
	switch {
	case a.has(earlierWins):
		return earlier
	case a.has(laterWins):
		return later
	case a == combine:
		return (earlier | later) &^ emptyList
	case a == deleteKey:
		return absent
	}
	return 0
}
