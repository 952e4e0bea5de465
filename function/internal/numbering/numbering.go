// Package numbering gives each distinct key a number, from 0 up.
package numbering

import "github.com/ctymerge/go-cty-merge/function/internal/walk"

// Table holds the keys that have a number. Most objects are small, so it searches the
// first few keys, and only then makes a map. The zero value is empty.
type Table struct {
	// Expected is about how many keys there will be, if that is known.
	Expected int

	few   [walk.SmallMap]string
	count int // of few
	index map[string]int
}

// Reset empties the table.
func (t *Table) Reset() {
	t.Expected = 0
	t.count = 0
	t.index = nil
}

// Find returns the number of a key, or false if it has none.
func Find[Key string | []byte](t *Table, key Key) (n int, ok bool) {
	if t.index != nil {
		n, ok = t.index[string(key)]
		return n, ok
	}
	for i, other := range t.few[:t.count] {
		if other == string(key) {
			return i, true
		}
	}
	return 0, false
}

// Number returns the number of a key, and gives it the next one if it is new.
func Number[Key string | []byte](t *Table, key Key) (n int, isNew bool) {
	if n, ok := Find(t, key); ok {
		return n, false
	}
	return t.add(string(key)), true
}

func (t *Table) add(key string) int {
	if t.count < len(t.few) {
		t.few[t.count] = key
		t.count++
		return t.count - 1
	}
	if t.index == nil {
		t.index = make(map[string]int, max(t.Expected, 2*walk.SmallMap))
		for i, other := range &t.few {
			t.index[other] = i
		}
	}
	n := len(t.index)
	t.index[key] = n
	return n
}
