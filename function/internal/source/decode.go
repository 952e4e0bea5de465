package source

import "github.com/zclconf/go-cty/cty"

// Decode replaces each text among the sources by what decode makes of it, which
// must be an object or null. A text that repeats is decoded once.
func (l *List) Decode(decode func(text string, secret bool) cty.Value) {
	decoded := map[string]cty.Value{}
	for n := range l.All() {
		switch s := &l.all[n]; {
		case s.Value.Type() != cty.String || s.Value.IsNull():
		case !s.Value.IsKnown():
			s.Value = cty.DynamicVal
		default:
			l.Read(n, func() {
				text := s.Value.AsString()
				if v, repeats := decoded[text]; repeats {
					l.call.Budget.SpendBytes(len(text))
					s.Value = v
				} else {
					s.Value = decode(text, s.Secret)
					decoded[text] = s.Value
				}
			})
		}
	}
	l.call.Budget.NextStage()
}
