package merge

// action is what happens when a later value meets the value so far. Where
// either is unknown, there is a set of actions that could happen.
type action uint16

const (
	keep    action = 1 << iota // the later value loses
	skip                       // the later value is passed over for being null
	take                       // the later value wins
	fill                       // the later value wins because the earlier is null
	agree                      // the two must hold the same data
	combine                    // the two are merged
	remove                     // the later value deletes the key

	conflict // the two cannot hold the same data, but must
	mismatch // the two are of different kinds, but must not be
	refuse   // the list strategy refuses one of them

	failures = conflict | mismatch | refuse
)

// decide is the merge rule: it says what a later value of shape next does to
// the value so far, of shape have. deletes is true if a null here is an order
// to delete. Unknown values need no rule of their own, because place.meet asks
// about every pair of shapes that they could have.
func (p *place) decide(have, next shape, deletes bool) action {
	switch {
	case next == absent:
		return keep
	case deletes && next&nullish != 0:
		return remove
	case have == absent:
		return take
	case have == object && next == object && p.opens:
		return combine
	}
	if (have|next)&nullish != 0 {
		if decided := p.decideNull(have, next); decided != 0 {
			return decided
		}
	}
	if both := have | next; have&anyList != 0 && next&anyList != 0 {
		if both&badList != 0 {
			return refuse
		}
		if both&list != 0 && both&plainList == 0 {
			return combine
		}
	}
	switch {
	case p.mismatches == failing && (have|next)&null == 0 && have.kind() != next.kind():
		return mismatch
	case p.conflicts == last:
		return take
	case p.conflicts == first:
		return keep
	case have == next || (have|next)&^null == 0:
		return agree
	}
	return conflict
}

// decideNull returns the action where one of the two is null or blank, or 0 if
// the options make that a value like any other. It returns skip and fill, which
// keep the null's marks, only if being null is what decided.
func (p *place) decideNull(have, next shape) action {
	switch {
	case (have|next)&^nullish == 0 && (p.nulls == skipping || p.emptyAsNull):
		if have == untypedNull && next == typedNull {
			return fill // so that an unknown that follows a plain null keeps its type
		}
		return skip
	case p.nulls != skipping:
		return 0
	case next&nullish != 0 && p.conflicts == first:
		return keep
	case next&nullish != 0:
		return skip
	case p.conflicts == last:
		return take
	}
	return fill
}

// result returns the shape of the value after the action.
func (a action) result(have, next shape) shape {
	switch {
	case a&(keep|skip) != 0:
		return have
	case a&(take|fill|agree) != 0:
		return next
	case a == combine:
		return (have | next) &^ emptyList
	case a == remove:
		return absent
	}
	return 0
}
