package flat

import (
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/budget"
	"github.com/ctymerge/go-cty-merge/function/internal/paths"
)

// split adds the steps of a key to path, or says what is wrong with the key.
func (s *Syntax) split(path paths.Path, key string) (_ paths.Path, problem string) {
	for {
		isLastStep := len(path)+1 == s.maxSteps
		var name string
		name, key, problem = s.cutName(key, isLastStep)
		if problem != "" {
			return nil, problem
		}
		path = append(path, paths.Key(name, false))
		for len(path) <= budget.MaxDepth {
			index, rest, ok := s.cutIndex(key)
			if !ok {
				break
			}
			path = append(path, paths.Index(index, false))
			key = rest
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
		key, separated = strings.CutPrefix(key, s.separator)
		if !separated {
			return nil, "expected a separator or another index after an index"
		}
	}
}

// cutName reads up to the next index or separator, or to the end if whole.
func (s *Syntax) cutName(key string, whole bool) (name, rest, problem string) {
	// The name so far is unescaped followed by key[start:end], so that a name without
	// a backslash is never copied.
	var unescaped []byte
	start, end := 0, 0
	for ; end < len(key); end++ {
		if !s.special[key[end]] {
			continue
		}
		_, _, isIndex := s.cutIndex(key[end:])
		if !whole && (isIndex || strings.HasPrefix(key[end:], s.separator)) {
			break
		}
		switch {
		case !s.escape:
			// Whatever does not end the name is plain text.
		case key[end] == '[' && s.lists == Brackets && !whole:
			return "", "", `expected an index such as [0] at "[", or a backslash before it`
		case key[end] == '\\' && !s.isEscapable(key[end+1:]):
			return "", "", `a backslash escapes nothing: write two for one, or set escape = false`
		case key[end] == '\\':
			unescaped = append(unescaped, key[start:end]...)
			start = end + 1
			end++ // The escaped byte is plain text.
		}
	}
	if start == 0 {
		return key[:end], key[end:], ""
	}
	// Characters that a backslash kept apart may combine now that it is gone.
	unescaped = append(unescaped, key[start:end]...)
	return cty.NormalizeString(string(unescaped)), key[end:], ""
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
