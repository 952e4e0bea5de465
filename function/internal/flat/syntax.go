// Package flat turns nested values into objects that are keyed by path, and
// back.
package flat

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/budget"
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
	// awkward is true if the separator holds a character with another meaning,
	// so that escaping is not always enough.
	awkward bool
	// unicode is true once anything but ASCII has been written.
	unicode bool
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
		s.awkward = s.awkward || s.special[c]
		s.unicode = s.unicode || c >= utf8.RuneSelf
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
		return append(strconv.AppendInt(append(key, '['), int64(step.Index), 10), ']')
	}
	if !first {
		key = append(key, s.separator...)
	}
	name := step.Text()
	plain := true
	for _, c := range []byte(name) {
		if s.special[c] || c >= utf8.RuneSelf {
			plain, s.unicode = false, s.unicode || c >= utf8.RuneSelf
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
	start, end := len(key), len(key)+2*len(name)
	key = slices.Grow(key, 2*len(name)+len(s.separator))[:end]
	if separated {
		key = append(key, s.separator...) // only to be looked at
	}
	at := end
	for i := len(name) - 1; i >= 0; i-- {
		at--
		c := name[i]
		key[at] = c
		misread := s.isReserved(c) ||
			(s.special[c] && len(key)-at >= len(s.separator) && string(key[at:at+len(s.separator)]) == s.separator)
		if misread || (i == 0 && !first && s.joinsSeparator(name)) {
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
	if s.unicode {
		key = cty.NormalizeString(written)
	}
	if !s.escape || (!s.awkward && key == written) {
		return key, true
	}
	read, problem := s.split(nil, key)
	return key, problem == "" && slices.EqualFunc(read, path, func(a, b paths.Step) bool {
		return a.Text() == b.Text() && (a.IsIndex() == b.IsIndex() || s.lists != Brackets)
	})
}

// split adds the steps of a key to path, or says what is wrong with the key.
func (s *Syntax) split(path paths.Path, key string) (_ paths.Path, problem string) {
	for {
		var name string
		if name, key, problem = s.cutName(key, len(path)+1 == s.maxSteps); problem != "" {
			return nil, problem
		}
		path = append(path, paths.Key(name, false))
		for len(path) <= budget.MaxDepth {
			index, rest, ok := s.cutIndex(key)
			if !ok {
				break
			}
			path, key = append(path, paths.Index(index, false)), rest
		}
		switch {
		case len(path) > budget.MaxDepth:
			return nil, budget.TooDeep
		case len(path) > s.maxSteps || (len(path) == s.maxSteps && key != ""):
			return nil, "it has more steps than the depth allows"
		case key == "":
			return path, ""
		}
		var separated bool
		if key, separated = strings.CutPrefix(key, s.separator); !separated {
			return nil, "expected a separator or another index after an index"
		}
	}
}

// cutName reads up to the next index or separator, or to the end if whole.
func (s *Syntax) cutName(key string, whole bool) (name, rest, problem string) {
	var unescaped []byte
	start, end := 0, 0
	for ; end < len(key); end++ {
		if !s.special[key[end]] {
			continue
		}
		if _, _, isIndex := s.cutIndex(key[end:]); !whole && (isIndex || strings.HasPrefix(key[end:], s.separator)) {
			break
		}
		switch {
		case !s.escape:
		case key[end] == '[' && s.lists == Brackets && !whole:
			return "", "", `expected an index such as [0] at "[", or a backslash before it`
		case key[end] == '\\' && !s.isEscapable(key[end+1:]):
			return "", "", `a backslash escapes nothing: write two for one, or set escape = false`
		case key[end] == '\\':
			unescaped, start = append(unescaped, key[start:end]...), end+1
			end++
		}
	}
	if start == 0 {
		return key[:end], key[end:], ""
	}
	return cty.NormalizeString(string(append(unescaped, key[start:end]...))), key[end:], ""
}

// isEscapable reports whether text could be misread without a backslash before it.
func (s *Syntax) isEscapable(text string) bool {
	if text == "" {
		return false
	}
	return s.isReserved(text[0]) || strings.HasPrefix(text, s.separator) || s.joinsSeparator(text)
}

// cutIndex reads an index in brackets from the start of key.
func (s *Syntax) cutIndex(key string) (index int, rest string, ok bool) {
	if s.lists != Brackets || !strings.HasPrefix(key, "[") {
		return 0, "", false
	}
	after := strings.TrimLeft(key[1:], "0123456789")
	index, isNumber := paths.ParseIndex(key[1 : len(key)-len(after)])
	rest, isClosed := strings.CutPrefix(after, "]")
	return index, rest, isNumber && isClosed
}
