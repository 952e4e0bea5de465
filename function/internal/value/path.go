package value

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
)

// Step is one move into a container.
type Step struct {
	Key    string
	Index  int  // into a list, or -1 if the step is a key
	Secret bool // the key lies under a mark
}

// Path leads from an argument to a value inside it.
type Path []Step

// Key returns the step to a key of an object or a map.
func Key(key string, secret bool) Step { return Step{Key: key, Index: -1, Secret: secret} }

// Index returns the step to an element of a list.
func Index(index int) Step { return Step{Index: index} }

// IsIndex reports whether the step goes into a list.
func (s Step) IsIndex() bool { return s.Index >= 0 }

// Text returns the key, or the index in decimal. It ignores Secret.
func (s Step) Text() string {
	if s.IsIndex() {
		return strconv.Itoa(s.Index)
	}
	return s.Key
}

// Compare orders keys as strings and indices as numbers.
func (s Step) Compare(other Step) int {
	return cmp.Or(cmp.Compare(s.Index, other.Index), strings.Compare(s.Key, other.Key))
}

// ParseIndex reads an index as Text writes it: no sign and no leading zero.
func ParseIndex(text string) (int, bool) {
	if text == "" || text[0] < '0' || text[0] > '9' || (text[0] == '0' && len(text) > 1) {
		return 0, false
	}
	index, err := strconv.Atoi(text)
	return index, err == nil
}

// Enter adds a step to the current path.
func (w *Walk) Enter(step Step) {
	w.checkDepth(0)
	w.path = append(w.path, step)
}

// Leave undoes the last Enter.
func (w *Walk) Leave() { w.path = w.path[:len(w.path)-1] }

// Path returns the current path, which is valid until the next Enter.
func (w *Walk) Path() Path { return w.path }

const (
	hidden       = "(sensitive)"
	maxTextRunes = 120
	maxPathSteps = 24
)

// Quote returns text from the input as an error may show it.
func (w *Walk) Quote(text string, secret bool) string {
	if secret || w.Secret {
		return hidden
	}
	runes := 0
	for i := range text {
		if runes++; runes > maxTextRunes {
			return strconv.Quote(text[:i]) + "..."
		}
	}
	return strconv.Quote(text)
}

var plainKey = regexp.MustCompile(`^[\pL_][\pL\pN_-]*$`)

// describe writes a path as an HCL traversal, such as a.b[0]["x.y"].
func (w *Walk) describe(path Path) string {
	if len(path) > maxPathSteps {
		return w.describe(path[:maxPathSteps/2]) + " ... " + w.describe(path[len(path)-maxPathSteps/2:])
	}
	var text strings.Builder
	for _, step := range path {
		switch {
		case step.IsIndex():
			text.WriteString("[" + step.Text() + "]")
		case step.Secret || w.Secret:
			text.WriteString("." + hidden)
		case len(step.Key) <= maxTextRunes && plainKey.MatchString(step.Key):
			text.WriteString("." + step.Key)
		default:
			text.WriteString("[" + w.Quote(step.Key, false) + "]")
		}
	}
	return strings.TrimPrefix(text.String(), ".")
}
