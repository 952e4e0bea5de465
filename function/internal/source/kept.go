package source

import (
	"container/list"
	"strings"
	"sync"

	"github.com/ctymerge/go-cty-merge/function/internal/budget"
)

// KeptTexts holds decoded texts between calls, up to a size, and drops those that have
// gone unused the longest. It is safe for concurrent use.
type KeptTexts struct {
	maxBytes int

	mutex  sync.Mutex
	bytes  int
	byKey  map[keptKey]*list.Element
	recent list.List // of *keptText, the latest first
}

// minKeptBytes leaves out the texts that take little longer to decode than to keep.
const minKeptBytes = 1 << 10

// Dialect says how a text is read. Texts are kept apart unless theirs are equal.
type Dialect struct {
	Format          string
	KeepTags, YesNo bool
}

type keptKey struct {
	text      string
	dialect   Dialect
	withLines bool
}

type keptText struct {
	key keptKey

	// Calls that come together wait here for the first to decode the text.
	once sync.Once
	decoded
	cost int  // what decoding it took from the budget
	ok   bool // false if that failed
}

// NewKeptTexts returns a store for so many bytes of text, or nil if that is none.
func NewKeptTexts(maxBytes int) *KeptTexts {
	if maxBytes <= 0 {
		return nil
	}
	return &KeptTexts{maxBytes: maxBytes, byKey: map[keptKey]*list.Element{}}
}

// get returns what decode does, which it calls only if the text is not kept. Either way
// the same is spent from the budget, so that the limits do not depend on earlier calls.
func (k *KeptTexts) get(key keptKey, b *budget.Budget, decode func() decoded) decoded {
	if k == nil || len(key.text) < minKeptBytes || len(key.text) > k.maxBytes {
		return decode()
	}
	kept := k.entry(key)
	decodedHere := false
	kept.once.Do(func() {
		// A fault passes through here. It may be due to this call's budget, so the next
		// call must try again.
		defer k.dropUnlessDecoded(kept)
		before := b.Spent()
		kept.decoded = decode()
		kept.cost = b.Spent() - before
		kept.ok = true
		decodedHere = true
	})
	switch {
	case !kept.ok:
		return decode()
	case !decodedHere:
		b.Spend(kept.cost)
	}
	return kept.decoded
}

// entry finds or adds the entry for a key, and makes room for it.
func (k *KeptTexts) entry(key keptKey) *keptText {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	if element, has := k.byKey[key]; has {
		k.recent.MoveToFront(element)
		return element.Value.(*keptText)
	}
	key.text = strings.Clone(key.text) // it may be a part of something far larger
	kept := &keptText{key: key}
	k.byKey[key] = k.recent.PushFront(kept)
	k.bytes += len(key.text)
	for k.bytes > k.maxBytes {
		k.remove(k.recent.Back())
	}
	return kept
}

func (k *KeptTexts) dropUnlessDecoded(kept *keptText) {
	if kept.ok {
		return
	}
	k.mutex.Lock()
	defer k.mutex.Unlock()
	if element, has := k.byKey[kept.key]; has && element.Value == kept {
		k.remove(element)
	}
}

func (k *KeptTexts) remove(element *list.Element) {
	kept := k.recent.Remove(element).(*keptText)
	delete(k.byKey, kept.key)
	k.bytes -= len(kept.key.text)
}
