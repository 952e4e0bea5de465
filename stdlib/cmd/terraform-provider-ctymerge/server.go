package main

import (
	"context"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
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
		s.declarations[d.Name], s.signatures[d.Name] = d, signature(d.Func)
	}
	return s
}

// signature describes a function. All of them take values of any type, nulls and
// unknowns included, and check those themselves.
func signature(f ctyfunction.Function) *tfprotov6.Function {
	parameter := func(p ctyfunction.Parameter) *tfprotov6.FunctionParameter {
		return &tfprotov6.FunctionParameter{
			Name: p.Name, Description: p.Description, Type: tftypes.DynamicPseudoType, AllowNullValue: true, AllowUnknownValues: true,
		}
	}
	s := &tfprotov6.Function{Summary: f.Description(), Description: f.Description(), Return: &tfprotov6.FunctionReturn{Type: tftypes.DynamicPseudoType}}
	for _, p := range f.Params() {
		s.Parameters = append(s.Parameters, parameter(p))
	}
	if rest := f.VarParam(); rest != nil {
		s.VariadicParameter = parameter(*rest)
	}
	return s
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
