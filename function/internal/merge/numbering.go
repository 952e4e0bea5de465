package merge

import "github.com/ctymerge/go-cty-merge/function/internal/walk"

// numbering gives each distinct id a number, from 0 up. Most objects are small,
// so it searches the first few ids, and only then makes a map.
type numbering struct {
	few      [walk.SmallMap]string
	count    int // of few
	index    map[string]int
	expected int // about how many ids there will be
}

// number returns the number of id, adding it if it is new.
func number[ID string | []byte](t *numbering, id ID) (n int, isNew bool) {
	if t.index == nil {
		for i, other := range t.few[:t.count] {
			if other == string(id) {
				return i, false
			}
		}
		if t.count < len(t.few) {
			t.few[t.count] = string(id)
			t.count++
			return t.count - 1, true
		}
		t.index = make(map[string]int, max(t.expected, 2*walk.SmallMap))
		for i, other := range &t.few {
			t.index[other] = i
		}
	} else if i, ok := t.index[string(id)]; ok {
		return i, false
	}
	n = len(t.index)
	t.index[string(id)] = n
	return n, true
}
