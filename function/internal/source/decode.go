package source

import (
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/position"
)

// Decoder returns the object that a text holds, or null. Unless positions is nil, it
// gets the position of that. If secret is true, a fault quotes none of the text.
type Decoder func(text string, secret bool, positions *position.Builder) cty.Value

// decoded is what a text gave.
type decoded struct {
	value    cty.Value
	position *position.Node
}

// Decoding says how the texts among some sources are read.
type Decoding struct {
	Decoder Decoder
	Dialect Dialect
	// WithLines keeps the positions of values. Otherwise only a careful run does.
	WithLines bool
	// Kept may be nil.
	Kept *KeptTexts
}

// Decode replaces each text among the sources by what it holds.
func (l *List) Decode(how Decoding) {
	l.withLines = how.WithLines
	var positions *position.Builder
	if how.WithLines || l.call.Careful {
		positions = new(position.Builder)
	}
	seen := map[string]decoded{} // a text that repeats is decoded once
	for n := range l.All() {
		s := &l.all[n]
		if s.Value.Type() != cty.String || s.Value.IsNull() {
			continue
		}
		if !s.Value.IsKnown() {
			s.Value = cty.DynamicVal
			continue
		}
		text := s.Value.AsString()
		d, repeats := seen[text]
		l.Read(n, func() {
			if repeats {
				l.call.Budget.SpendBytes(len(text))
				return
			}
			d = l.decodeText(&how, text, s.Secret, positions)
			seen[text] = d
		})
		s.Value = d.value
		s.Position = d.position
	}
	l.call.Budget.NextStage()
}

func (l *List) decodeText(how *Decoding, text string, secret bool, positions *position.Builder) decoded {
	decode := func() decoded {
		d := decoded{value: how.Decoder(text, secret, positions)}
		if positions != nil {
			d.position = positions.Pop()
		}
		return d
	}
	// No secret outlives its call, and no error depends on what was kept.
	if secret || l.call.Careful {
		return decode()
	}
	return how.Kept.get(keptKey{text, how.Dialect, how.WithLines}, &l.call.Budget, decode)
}

// LabelAt returns the label of a position in source n, such as "prod.yaml:12". It returns
// false if the source is no text, or lines are not wanted.
func (l *List) LabelAt(n int, at *position.Node) (label cty.Value, hasLine bool) {
	if !l.withLines || at == nil {
		return cty.NilVal, false
	}
	var memory [64]byte
	text := memory[:0]
	if l.HasNames() {
		text = append(text, l.names[n]...)
	} else {
		text = strconv.AppendInt(text, int64(n), 10)
	}
	text = append(text, ':')
	text = strconv.AppendInt(text, int64(at.Line()), 10)
	return cty.StringVal(string(text)), true
}
