// Package paths holds the one grammar of paths: how an error prints them, how
// an option spells them, and how a pattern matches them.
package paths

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/fault"
)

// Step is one move into a container.
type Step struct {
	Key    string
	Index  int  // into a list, or -1 if the step is a key
	Secret bool // the container is marked, or lies in one that is
}

// Path leads to a value inside another.
type Path []Step

// Key returns the step to a key of an object or a map.
func Key(key string, secret bool) Step { return Step{Key: key, Index: -1, Secret: secret} }

// Index returns the step to an element of a list.
func Index(index int, secret bool) Step { return Step{Index: index, Secret: secret} }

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
	if text == "" || text[0] < '0' || text[0] > '9' {
		return 0, false
	}
	if text[0] == '0' && len(text) > 1 {
		return 0, false
	}
	index, err := strconv.Atoi(text)
	return index, err == nil
}

const maxPrintedSteps = 24

var plainKey = regexp.MustCompile(`^[\pL_][\pL\pN_-]*$`)

// String writes the path as Parse reads it, such as a.b[0]["x.y"]. It hides
// secret keys, and shortens what is very long.
func (p Path) String() string {
	if len(p) > maxPrintedSteps {
		const half = maxPrintedSteps / 2
		return p[:half].String() + " ... " + p[len(p)-half:].String()
	}
	return p.write(false)
}

// AsPattern returns the path as a rule would give it, with a star for each index, as an
// argument of fault.Raise.
func (p Path) AsPattern() fault.Text { return fault.Quote(p.write(true)) }

func (p Path) write(starForIndex bool) string {
	var text strings.Builder
	for _, step := range p {
		switch {
		case step.IsIndex() && starForIndex:
			text.WriteString("[*]")
		case step.IsIndex():
			text.WriteString("[" + step.Text() + "]")
		case step.Secret:
			text.WriteString("." + fault.Hidden)
		case len(step.Key) <= fault.MaxRunes && plainKey.MatchString(step.Key):
			text.WriteString("." + step.Key)
		default:
			quoted := fault.Quote(step.Key).String()
			if cty.NormalizeString(quoted) != quoted {
				// Normalisation would join an accent to the letter of an escape such as \n.
				quoted = strconv.QuoteToASCII(step.Key)
			}
			text.WriteString("[" + quoted + "]")
		}
	}
	return strings.TrimPrefix(text.String(), ".")
}

// Visible returns the path up to the first marked container, as go-cty spells it.
func (p Path) Visible() (visible cty.Path) {
	for _, step := range p {
		switch {
		case step.Secret:
			return visible
		case step.IsIndex():
			visible = append(visible, cty.IndexStep{Key: cty.NumberIntVal(int64(step.Index))})
		default:
			visible = append(visible, cty.GetAttrStep{Name: step.Key})
		}
	}
	return visible
}
