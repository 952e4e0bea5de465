package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
)

// platform is what a provider is built for.
type platform struct{ os, arch string }

// String writes it as the hosts do.
func (p platform) String() string { return p.os + "_" + p.arch }

var platformName = regexp.MustCompile(`^([a-z0-9]+)_([a-z0-9]+)$`)

// install is the command of that name.
func install(args []string, out io.Writer) error {
	platforms, mirror, err := parseInstallArgs(args)
	if err != nil {
		return err
	}
	src, err := findSource()
	if err != nil {
		return err
	}
	var report strings.Builder
	for _, target := range platforms {
		path, err := src.installIn(mirror, target)
		if err != nil {
			return err
		}
		fmt.Fprintf(&report, "Installed %s\n", path)
	}
	_, err = fmt.Fprintf(out, "%sUse it with:\n  ctymerge = { source = %q, version = %q }\n", &report, address, src.version)
	return err
}

func parseInstallArgs(args []string) (platforms []platform, mirror string, err error) {
	flags := newFlags()
	flags.Func("platform", "", func(name string) error {
		parts := platformName.FindStringSubmatch(name)
		if parts == nil {
			return errors.New("expected OS_ARCH, such as darwin_arm64")
		}
		platforms = append(platforms, platform{parts[1], parts[2]})
		return nil
	})
	var directories []string
	// Parse stops at a directory, but more flags may follow it.
	for len(args) > 0 {
		if err := flags.Parse(args); err != nil {
			return nil, "", err
		}
		args = flags.Args()
		if len(args) > 0 {
			directories = append(directories, args[0])
			args = args[1:]
		}
	}
	if platforms == nil {
		platforms = []platform{{runtime.GOOS, runtime.GOARCH}}
	}
	switch len(directories) {
	case 0:
		mirror, err = defaultMirror()
	case 1:
		mirror, err = filepath.Abs(directories[0])
	default:
		err = errors.New("expected at most one directory")
	}
	return platforms, mirror, err
}

// defaultMirror returns a directory that both Terraform and OpenTofu search unasked. They
// search ~/.terraform.d too, but once that exists OpenTofu stops reading its settings and
// tokens from the XDG directories.
func defaultMirror() (string, error) {
	switch runtime.GOOS {
	case "windows":
		appData, err := os.UserConfigDir()
		return filepath.Join(appData, "HashiCorp", "Terraform", "plugins"), err
	case "darwin":
		support, err := os.UserConfigDir()
		return filepath.Join(support, "io.terraform", "plugins"), err
	}
	if data := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(data) {
		return filepath.Join(data, "terraform", "plugins"), nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share", "terraform", "plugins"), err
}

// installIn builds the provider into a mirror, and returns its path there. Other versions
// stay, since directories that are initialised link to them.
func (src *sourceTree) installIn(mirror string, target platform) (string, error) {
	name := "terraform-provider-ctymerge_v" + src.version
	if target.os == "windows" {
		name += ".exe"
	}
	// A host takes every folder and file under the address for a part of a provider. So
	// the build goes beside that, and moves in only once it has worked.
	if err := os.MkdirAll(mirror, 0o755); err != nil {
		return "", err
	}
	scratch, err := os.MkdirTemp(mirror, ".building")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	built := filepath.Join(scratch, name)
	if err := src.build(target, built); err != nil {
		return "", err
	}

	folder := filepath.Join(mirror, address, src.version, target.String())
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return "", err
	}
	path := filepath.Join(folder, name)
	return path, os.Rename(built, path)
}
