package option

import (
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/fault"
)

// Choice is an option that takes one of some names, each of which stands for a
// setting of an engine.
type Choice[Name ~string, Setting any] struct {
	option   string
	names    []string
	settings []Setting
}

// NewChoice returns an option that has no values yet.
func NewChoice[Name ~string, Setting any](option string) *Choice[Name, Setting] {
	return &Choice[Name, Setting]{option: option}
}

// Add gives the option one more value. Errors list them in this order.
func (c *Choice[Name, Setting]) Add(name Name, setting Setting) *Choice[Name, Setting] {
	c.names = append(c.names, string(name))
	c.settings = append(c.settings, setting)
	return c
}

// Setting returns what a name stands for, or the zero setting for "".
func (c *Choice[Name, Setting]) Setting(name Name) (setting Setting) {
	if name == "" {
		return setting
	}
	at := slices.Index(c.names, string(name))
	if at < 0 {
		failChoice(c.option, string(name), c.names)
	}
	return c.settings[at]
}

// Field reads the name. Setting checks it, as it does for a Go caller, so here it
// must only be a string that will not be taken for an option that is not set.
func (c *Choice[Name, Setting]) Field(into *Name) Field {
	return Field{c.option, func(v cty.Value) {
		if v.Type() != cty.String || v.AsString() == "" {
			fault.Raise(fault.Option, "expected %s", alternatives(c.names))
		}
		*into = Name(v.AsString())
	}}
}

func failChoice(what, given string, names []string) {
	fault.Raise(fault.Option, "%s must be %s, not %s", what, alternatives(names), fault.Quote(given))
}

// alternatives writes some names as "a", "b" or "c".
func alternatives(names []string) (text string) {
	for i, name := range names {
		switch {
		case i > 0 && i == len(names)-1:
			text += " or "
		case i > 0:
			text += ", "
		}
		text += strconv.Quote(name)
	}
	return text
}
