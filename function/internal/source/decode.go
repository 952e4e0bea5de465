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

// Decode replaces each text among the sources by what it holds. It keeps their positions
// only if withLines is true, or an error may need them.
func (l *List) Decode(decode Decoder, withLines bool) {
	l.withLines = withLines
	var positions *position.Builder
	if withLines || l.call.Careful {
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
			d.value = decode(text, s.Secret, positions)
			if positions != nil {
				d.position = positions.Pop()
			}
			seen[text] = d
		})
		s.Value = d.value
		s.Position = d.position
	}
	l.call.Budget.NextStage()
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
