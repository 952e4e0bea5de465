package paths

import (
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/fault"
)

// Wildcard says how many steps of a path a Selector matches.
type Wildcard uint8

// The kinds of Selector.
const (
	Literal  Wildcard = iota // one key, or one index in decimal
	AnyStep                  // *
	AnySteps                 // **
)

// Selector is one step of a pattern.
type Selector struct {
	Wildcard Wildcard
	Text     string // of a Literal
	// InBrackets is true for an index that is written as [0]. It matches what .0 does, but
	// shows that the writer had a list in mind.
	InBrackets bool
}

// IsName reports whether the selector can match a key, but no index.
func (s Selector) IsName() bool {
	_, isIndex := ParseIndex(s.Text)
	return s.Wildcard == Literal && !isIndex
}

// beneath returns the way in which a pattern goes on with this selector.
func (s Selector) beneath() Beneath {
	if s.IsName() {
		return ByName
	}
	return ByAnyStep
}

// Pattern is a path that may have wildcards in it.
type Pattern []Selector

// Count returns how many of the selectors are of one kind.
func (p Pattern) Count(kind Wildcard) (n int) {
	for _, selector := range p {
		if selector.Wildcard == kind {
			n++
		}
	}
	return n
}

// wildcards gives Literal, the zero value, for any other step.
var wildcards = map[string]Wildcard{"*": AnyStep, "**": AnySteps}

// FromSteps returns the pattern for a list of steps, in which nothing is escaped.
func FromSteps(steps []string) Pattern {
	pattern := make(Pattern, len(steps))
	for i, step := range steps {
		pattern[i].Wildcard = wildcards[step]
		if pattern[i].Wildcard == Literal {
			pattern[i].Text = cty.NormalizeString(step)
		}
	}
	return pattern
}

// Join writes a list of steps as the one string that Parse reads to the same pattern.
func Join(steps []string) string {
	var text strings.Builder
	for _, step := range steps {
		if wildcards[step] == Literal {
			text.WriteString("[" + strconv.Quote(step) + "]")
		} else {
			text.WriteString("." + step)
		}
	}
	return strings.TrimPrefix(text.String(), ".")
}

// Parse reads a pattern that is written as one string, such as a.*.b[0]["c.d"].
func Parse(text string) (pattern Pattern) {
	rest := text
	for {
		var selector Selector
		var problem string
		switch {
		case strings.HasPrefix(rest, "["):
			selector, rest, problem = cutBrackets(rest[1:])
		case pattern == nil: // The first name has no dot before it.
			selector, rest, problem = cutName(rest)
		case rest[0] == '.':
			selector, rest, problem = cutName(rest[1:])
		default:
			problem = `expected "." or "[" after "]"`
		}
		if problem != "" {
			fault.Raise(fault.Option, "the path %s is malformed: %s", fault.Quote(text), problem)
		}
		selector.Text = cty.NormalizeString(selector.Text)
		pattern = append(pattern, selector)
		if rest == "" {
			return pattern
		}
	}
}

// KeyPath leads from an element to a value that identifies it.
type KeyPath struct {
	Text    string  // as the options spell it
	Pattern Pattern // without wildcards
	// Default, unless it is cty.NilVal, stands for a value that is missing or null.
	Default cty.Value
}

// ParseKey is Parse for the option key.
func ParseKey(text string) KeyPath {
	pattern := Parse(text)
	if slices.ContainsFunc(pattern, func(s Selector) bool { return s.Wildcard != Literal }) {
		fault.Raise(fault.Option,
			`the key %s has a wildcard: expected the path of one value, with \* for a key that is a star`,
			fault.Quote(text))
	}
	return KeyPath{Text: text, Pattern: pattern}
}

// cutName reads up to the next dot or bracket.
func cutName(text string) (_ Selector, rest, problem string) {
	// "=" and "," are here so that any flat key is a path.
	const escapable = `\.[]*=,`
	var name []byte
	hasBareStar := false
	end := 0
	for ; end < len(text) && text[end] != '.' && text[end] != '['; end++ {
		switch text[end] {
		case ']':
			return Selector{}, "", `expected "[" before "]", or a backslash`
		case '*':
			hasBareStar = true
		case '\\':
			end++
			if end == len(text) || strings.IndexByte(escapable, text[end]) < 0 {
				return Selector{}, "", `a backslash escapes nothing: write \\ for a backslash`
			}
		}
		name = append(name, text[end])
	}
	wildcard := wildcards[text[:end]]
	switch {
	case wildcard != Literal:
		return Selector{Wildcard: wildcard}, text[end:], ""
	case hasBareStar:
		return Selector{}, "", `a wildcard is a whole step: write \* for a star in a key`
	case end == 0:
		return Selector{}, "", `it has an empty step: write [""] for an empty key`
	}
	return Selector{Text: string(name)}, text[end:], ""
}

// cutBrackets reads what follows "[".
func cutBrackets(text string) (_ Selector, rest, problem string) {
	if quoted, err := strconv.QuotedPrefix(text); err == nil && quoted[0] == '"' {
		key, _ := strconv.Unquote(quoted) // QuotedPrefix has checked it
		if rest, closed := strings.CutPrefix(text[len(quoted):], "]"); closed {
			return Selector{Text: key}, rest, ""
		}
	}
	inside, rest, closed := strings.Cut(text, "]")
	_, isIndex := ParseIndex(inside)
	if closed && isIndex {
		return Selector{Text: inside, InBrackets: true}, rest, ""
	}
	if closed && inside == "*" {
		return Selector{Wildcard: AnyStep}, rest, ""
	}
	return Selector{}, "", `expected an index, a star or a key in double quotes between "[" and "]"`
}
