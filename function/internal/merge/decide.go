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
	refuse   // the list strategy cannot combine them

	failures = conflict | mismatch | refuse
)

// possibilities returns all that an item of some shapes could do to the value so
// far, and the shapes that the value could then have. So unknown values need no
// rule of their own.
func (p *place) possibilities(it *item, shapes shape, emptyAsNull bool) (actions action, after shape) {
	orders := it.orders()
	nullDeletes := it.patch && p.policy.Nulls == Delete && !p.inList
	for haves := p.shapes; haves != 0; haves &^= haves.lowest() {
		for nexts := shapes; nexts != 0; nexts &^= nexts.lowest() {
			have, next := haves.lowest(), nexts.lowest()
			var a action
			switch {
			case next == absent:
				a = keep
			case orders == deleting || (nullDeletes && next&nullish != 0):
				a = remove
			case have == absent || orders == replacing:
				a = take
			default:
				a = p.decide(have, next, emptyAsNull)
			}
			actions, after = actions|a, after|a.result(have, next)
		}
	}
	if orders == merging|replacing {
		return actions | take, after | shapes&^absent
	}
	return actions, after
}

// decide is the merge rule: it says what a later value of shape next does to
// the value so far, of shape have.
func (p *place) decide(have, next shape, emptyAsNull bool) action {
	if have == object && next == object && p.opens {
		return combine
	}
	if (have|next)&nullish != 0 {
		if decided := p.policy.decideNull(have, next, emptyAsNull); decided != 0 {
			return decided
		}
	}
	if both := have | next; have&anyList != 0 && next&anyList != 0 {
		if both&badList != 0 || both == list|plainList {
			return refuse
		}
		if both&list != 0 {
			return combine
		}
	}
	switch {
	case p.policy.Mismatches == Fail && (have|next)&null == 0 && have.kind() != next.kind():
		return mismatch
	case p.policy.Conflicts == Last:
		return take
	case p.policy.Conflicts == First:
		return keep
	case have == next || (have|next)&^null == 0:
		return agree
	}
	return conflict
}

// decideNull returns the action where one of the two is null or blank, or 0 if
// the options make that a value like any other. It returns skip and fill, which
// keep the null's marks, only if being null is what decided.
func (p *Policy) decideNull(have, next shape, emptyAsNull bool) action {
	switch {
	case (have|next)&^nullish == 0 && (p.Nulls == Skip || emptyAsNull):
		if have == untypedNull && next == typedNull {
			return fill // so that an unknown that follows a plain null keeps its type
		}
		return skip
	case p.Nulls != Skip:
		return 0
	case next&nullish != 0 && p.Conflicts == First:
		return keep
	case next&nullish != 0:
		return skip
	case p.Conflicts == Last:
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
