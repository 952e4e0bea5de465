// Package signature matches the arguments of a call with parameters.
package signature

// At returns the parameter that takes the argument at an index, or nil if there is
// none. rest, which may be nil, takes all the arguments after those for fixed.
func At[Parameter any](fixed []Parameter, rest *Parameter, index int) *Parameter {
	if index < len(fixed) {
		return &fixed[index]
	}
	return rest
}
