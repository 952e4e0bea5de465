package function

import (
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

// Role says what a function does with an argument.
type Role uint8

// The values of [Role].
const (
	RoleValue   Role = iota // It is data of any type.
	RoleText                // It is a string to decode.
	RoleSources             // It is a source, or a list of them.
	RoleOptions             // It is an object of options.
	RolePattern             // It is a path that says where to look.
)

// Steers reports whether an argument says how to treat the data, and is none itself.
func (r Role) Steers() bool { return r == RoleOptions || r == RolePattern }

// parameter is one of a spec's.
type parameter struct {
	role              Role
	name, description string
}

var sourcesParam = parameter{RoleSources, "sources", "Maps or objects, or lists of them nested to any depth. Nulls are skipped."}

func optionsParam(description string) *parameter {
	return &parameter{RoleOptions, "options", description}
}

// ordinary returns a parameter that lets every value through. The engines handle
// nulls, unknowns and marks more exactly than go-cty can.
func (p *parameter) ordinary() function.Parameter {
	return function.Parameter{
		Name:             p.name,
		Description:      p.description,
		Type:             cty.DynamicPseudoType,
		AllowNull:        true,
		AllowUnknown:     true,
		AllowDynamicType: true,
		AllowMarked:      true,
	}
}
