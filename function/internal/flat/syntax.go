// Package flat turns nested values into objects that are keyed by path, and
// back.
package flat

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/paths"
)

// Lists says how a flat key goes into a list.
type Lists uint8

// The values of Lists.
const (
	Keep     Lists = iota // it does not
	Index                 // a.0
	Brackets              // a[0]
)

// Syntax writes a path as a flat key, and reads it back. It serves one call.
//
// A key is read from left to right. At each position the reader looks for an
// index in brackets, then for the separator, then for a backslash, which makes
// the next character plain text.
type Syntax struct {
	separator string
	lists     Lists
	maxSteps  int
	escape    bool

	special [256]bool // the bytes that may be more than plain text
	// ambiguousSeparator is true if the separator holds a character with another
	// meaning, so that escaping is not always enough.
	ambiguousSeparator bool
	// nonASCII is true once anything but ASCII has been written. Until then, no
	// key needs to be normalised.
	nonASCII bool
}

// NewSyntax returns the syntax for keys of at most so many steps.
func NewSyntax(separator string, lists Lists, maxSteps int, escape bool) *Syntax {
	separator = cty.NormalizeString(separator)
	s := &Syntax{separator: separator, lists: lists, maxSteps: maxSteps, escape: escape}
	s.special['\\'] = escape
	for _, c := range []byte(helmSpecials) {
		s.special[c] = lists == Brackets
	}
	for _, c := range []byte(separator) {
		s.ambiguousSeparator = s.ambiguousSeparator || s.special[c]
		s.nonASCII = s.nonASCII || c >= utf8.RuneSelf
	}
	s.special[separator[0]] = true
	return s
}

// helmSpecials are the characters, apart from the dot, that end a name in Helm's --set.
const helmSpecials = "[=,"

// isReserved reports whether a character needs a backslash wherever it stands.
func (s *Syntax) isReserved(c byte) bool {
	return c == '\\' || (s.lists == Brackets && strings.IndexByte(helmSpecials, c) >= 0)
}

// appendStep adds one step to a key. separated is true if a separator will
// follow it.
func (s *Syntax) appendStep(key []byte, step paths.Step, first, separated bool) []byte {
	if step.IsIndex() && s.lists == Brackets {
		key = append(key, '[')
		key = strconv.AppendInt(key, int64(step.Index), 10)
		return append(key, ']')
	}
	if !first {
		key = append(key, s.separator...)
	}
	name := step.Text()
	plain := true
	for _, c := range []byte(name) {
		if s.special[c] || c >= utf8.RuneSelf {
			plain = false
			s.nonASCII = s.nonASCII || c >= utf8.RuneSelf
		}
	}
	if plain || !s.escape {
		return append(key, name...)
	}
	return s.appendEscaped(key, name, first, separated)
}

// appendEscaped adds name with a backslash before whatever would be misread.
// It works from right to left, because one backslash can save another: with
// the separator "__", the name "___" needs only `_\__`.
func (s *Syntax) appendEscaped(key []byte, name string, first, separated bool) []byte {
	// The name is written at the end of enough room to escape every byte, and then
	// moved down to its start.
	start, end := len(key), len(key)+2*len(name)
	key = slices.Grow(key, 2*len(name)+len(s.separator))[:end]
	if separated {
		// The end of the name and the separator after it could together spell an
		// earlier separator. This copy is only for that check, and is cut off below.
		key = append(key, s.separator...)
	}
	at := end
	for i := len(name) - 1; i >= 0; i-- {
		at--
		c := name[i]
		key[at] = c
		startsSeparator := s.special[c] && len(key)-at >= len(s.separator) &&
			string(key[at:at+len(s.separator)]) == s.separator
		followsSeparator := i == 0 && !first
		if s.isReserved(c) || startsSeparator || (followsSeparator && s.joinsSeparator(name)) {
			at--
			key[at] = '\\'
		}
	}
	return append(key[:start], key[at:end]...)
}

// joinsSeparator reports whether Unicode normalisation would mix the start of
// name with the separator before it, as when name starts with an accent.
func (s *Syntax) joinsSeparator(name string) bool {
	if name[0] < utf8.RuneSelf {
		return false
	}
	const enough = 128 // normalisation never looks past 31 combining characters
	joined := s.separator + name[:min(len(name), enough)]
	return cty.NormalizeString(joined) != joined
}

// finish returns the key that was written for path, as go-cty will spell it.
// It returns false if escaping is on, yet the key would be read as another path.
func (s *Syntax) finish(written string, path paths.Path) (string, bool) {
	key := written
	if s.nonASCII {
		key = cty.NormalizeString(written)
	}
	if !s.escape || (!s.ambiguousSeparator && key == written) {
		return key, true
	}
	// Escaping cannot vouch for this key, so it is read back and compared.
	read, problem := s.split(nil, key)
	return key, problem == "" && slices.EqualFunc(read, path, func(a, b paths.Step) bool {
		// Only brackets tell the index 0 from the name "0".
		sameKind := a.IsIndex() == b.IsIndex() || s.lists != Brackets
		return sameKind && a.Text() == b.Text()
	})
}
