package main

import (
	"context"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"
	ctyfunction "github.com/zclconf/go-cty/cty/function"

	"github.com/ctymerge/go-cty-merge/function"
)

// server is a provider with functions, and nothing else.
type server struct {
	noResources
	declarations map[string]function.Declaration
	signatures   map[string]*tfprotov6.Function
	showKeys     bool // in errors
}

func newServer(declarations []function.Declaration, showKeys bool) *server {
	s := &server{declarations: map[string]function.Declaration{}, signatures: map[string]*tfprotov6.Function{}, showKeys: showKeys}
	for _, d := range declarations {
		s.declarations[d.Name] = d
		s.signatures[d.Name] = signature(d)
	}
	return s
}

// signature describes a function. Each takes nulls and unknowns, and checks its
// arguments itself.
//
// OpenTofu never calls a function that has a null of no type as an argument, and the
// unknown that it gives instead survives the apply. So there are as few places for one as
// can be. Sources are exactly one argument, in which a null is an element of a list. And a
// text is declared a string, which gives its null a type.
func signature(d function.Declaration) *tfprotov6.Function {
	f := d.Func
	s := &tfprotov6.Function{
		Summary:     f.Description(),
		Description: f.Description(),
		Return:      &tfprotov6.FunctionReturn{Type: tftypes.DynamicPseudoType},
	}
	for i, p := range f.Params() {
		s.Parameters = append(s.Parameters, parameter(p, d.Role(i)))
	}
	rest, role := f.VarParam(), d.Role(len(f.Params()))
	switch {
	case rest == nil:
	case role == function.RoleSources:
		s.Parameters = append(s.Parameters, parameter(*rest, role))
	default:
		s.VariadicParameter = parameter(*rest, role)
	}
	return s
}

func parameter(p ctyfunction.Parameter, role function.Role) *tfprotov6.FunctionParameter {
	var ty tftypes.Type = tftypes.DynamicPseudoType
	if argumentType(role) == cty.String {
		ty = tftypes.String
	}
	return &tfprotov6.FunctionParameter{Name: p.Name, Description: p.Description, Type: ty, AllowNullValue: true, AllowUnknownValues: true}
}

// argumentType returns the type that a host converts an argument to, and encodes it as.
func argumentType(role function.Role) cty.Type {
	if role == function.RoleText {
		return cty.String
	}
	return cty.DynamicPseudoType
}

var capabilities = &tfprotov6.ServerCapabilities{GetProviderSchemaOptional: true}

func (s *server) GetMetadata(context.Context, *tfprotov6.GetMetadataRequest) (*tfprotov6.GetMetadataResponse, error) {
	response := &tfprotov6.GetMetadataResponse{ServerCapabilities: capabilities}
	for _, name := range slices.Sorted(maps.Keys(s.signatures)) {
		response.Functions = append(response.Functions, tfprotov6.FunctionMetadata{Name: name})
	}
	return response, nil
}

func (s *server) GetProviderSchema(context.Context, *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	return &tfprotov6.GetProviderSchemaResponse{
		ServerCapabilities: capabilities,
		Provider:           &tfprotov6.Schema{Block: &tfprotov6.SchemaBlock{Description: "Functions that merge, deep merge and flatten. It takes no settings."}},
		Functions:          s.signatures,
	}, nil
}

func (s *server) GetFunctions(context.Context, *tfprotov6.GetFunctionsRequest) (*tfprotov6.GetFunctionsResponse, error) {
	return &tfprotov6.GetFunctionsResponse{Functions: s.signatures}, nil
}

func (*server) GetResourceIdentitySchemas(context.Context, *tfprotov6.GetResourceIdentitySchemasRequest) (*tfprotov6.GetResourceIdentitySchemasResponse, error) {
	return &tfprotov6.GetResourceIdentitySchemasResponse{}, nil
}

func (*server) ValidateProviderConfig(_ context.Context, request *tfprotov6.ValidateProviderConfigRequest) (*tfprotov6.ValidateProviderConfigResponse, error) {
	return &tfprotov6.ValidateProviderConfigResponse{PreparedConfig: request.Config}, nil
}

func (*server) ConfigureProvider(context.Context, *tfprotov6.ConfigureProviderRequest) (*tfprotov6.ConfigureProviderResponse, error) {
	return &tfprotov6.ConfigureProviderResponse{}, nil
}

func (*server) StopProvider(context.Context, *tfprotov6.StopProviderRequest) (*tfprotov6.StopProviderResponse, error) {
	return &tfprotov6.StopProviderResponse{}, nil
}
