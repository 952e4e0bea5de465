// Command terraform-provider-ctymerge offers every function of package function to
// Terraform and OpenTofu, as provider::ctymerge::NAME.
//
// Usage:
//
//	terraform-provider-ctymerge install [DIRECTORY]
//
// That copies it to where they look for providers. They run it without arguments.
// docs/provider.md is its manual.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"strconv"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"

	"github.com/ctymerge/go-cty-merge/function"
)

const (
	// address is the source of the provider. Nothing can register its host name, so
	// init can never fetch another provider in its place.
	address = "ctymerge.invalid/local/ctymerge"
	version = "0.1.0"

	showKeysVariable = "CTYMERGE_SHOW_KEYS"

	// keptTextBytes is room for the base files that the instances of a module share.
	keptTextBytes = 8 << 20
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "Error:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	switch {
	case len(args) == 0:
		return serve()
	case args[0] != "install" || len(args) > 2:
		return errors.New("usage: terraform-provider-ctymerge install [DIRECTORY]")
	}
	path, err := install(args[1:]...)
	if err == nil {
		fmt.Printf("Installed %s\nUse it with source = %q.\n", path, address)
	}
	return err
}

func serve() error {
	// The library logs errors, and can be told to write every argument to a file.
	// It offers no switch for either but the environment.
	err := errors.Join(os.Setenv("TF_LOG_SDK", "off"), os.Setenv("TF_LOG_SDK_PROTO", "off"), os.Unsetenv("TF_LOG_SDK_PROTO_DATA_DIR"))
	if err != nil {
		return err
	}
	// A host starts the provider anew for each walk, so its heap is always small, and
	// would be collected many times over in one large call.
	debug.SetGCPercent(400)
	showKeys, _ := strconv.ParseBool(os.Getenv(showKeysVariable)) // anything else is no
	server := newServer(function.Config{KeepTexts: keptTextBytes}.Declarations(), showKeys)
	return tf6server.Serve(address, func() tfprotov6.ProviderServer { return server }, tf6server.WithGoPluginLogger(hclog.NewNullLogger()))
}
