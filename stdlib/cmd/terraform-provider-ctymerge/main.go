// Command terraform-provider-ctymerge offers every function of package function to
// Terraform and OpenTofu, as provider::ctymerge::NAME.
//
// Usage, in a clone:
//
//	terraform-provider-ctymerge install [-platform OS_ARCH]... [DIRECTORY]
//	terraform-provider-ctymerge -version
//
// install builds it, and puts it where they look for providers. They run it without
// arguments. docs/provider.md is its manual.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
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

	showKeysVariable = "CTYMERGE_SHOW_KEYS"

	// keptTextBytes is room for the base files that the instances of a module share.
	keptTextBytes = 8 << 20
)

const usage = `Usage, in a clone:

  terraform-provider-ctymerge install [-platform OS_ARCH]... [DIRECTORY]
  terraform-provider-ctymerge -version

install builds the provider and puts it in DIRECTORY, or else where Terraform and
OpenTofu look for providers. -platform, such as darwin_arm64, builds it for that one
instead of this machine's, and may be repeated.
`

// version is set by install, as it links the provider.
var version string

func main() {
	err := run(os.Args[1:], os.Stdout)
	if errors.Is(err, flag.ErrHelp) {
		fmt.Print(usage)
	} else if err != nil {
		fmt.Fprintln(os.Stderr, "Error:", err)
		os.Exit(1)
	}
}

func run(args []string, out io.Writer) error {
	if len(args) == 0 {
		return serve()
	}
	if args[0] == "install" {
		return install(args[1:], out)
	}
	flags := newFlags()
	wantsVersion := flags.Bool("version", false, "")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if !*wantsVersion || flags.NArg() > 0 {
		return errors.New("expected install, -version or -help")
	}
	return printVersion(out)
}

// newFlags returns a set that leaves it to main to print errors and the usage.
func newFlags() *flag.FlagSet {
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	return flags
}

// printVersion prints that of an installed provider, or else the one that install would give.
func printVersion(out io.Writer) error {
	shown := version
	if shown == "" {
		src, err := findSource()
		if err != nil {
			return err
		}
		shown = src.version
	}
	_, err := fmt.Fprintln(out, shown)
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
