package main

import (
	"os"
	"path/filepath"
	"runtime"
)

// install copies this program into a directory of providers, and returns its new
// path. By default that is the one that both Terraform and OpenTofu search unasked.
func install(directory ...string) (string, error) {
	if len(directory) == 0 {
		home, err := os.UserHomeDir()
		name := ".terraform.d"
		if runtime.GOOS == "windows" {
			home, err = os.UserConfigDir()
			name = "terraform.d"
		}
		if err != nil {
			return "", err
		}
		directory = []string{home, name, "plugins"}
	}
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	program, err := os.ReadFile(self)
	if err != nil {
		return "", err
	}
	folder := filepath.Join(filepath.Join(directory...), address, version, runtime.GOOS+"_"+runtime.GOARCH)
	path := filepath.Join(folder, "terraform-provider-ctymerge_v"+version)
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return "", err
	}
	// A program that is running cannot be written to, but it can be replaced.
	temporary := filepath.Join(folder, ".new")
	if err := os.WriteFile(temporary, program, 0o755); err != nil {
		return "", err
	}
	return path, os.Rename(temporary, path)
}
