// Command kmscheck finds wrong IBM Cloud KMS wiring in Terraform before apply.
package main

import (
	"context"
	"os"
	"runtime"

	"github.com/kmscheck/kmscheck/internal/cli"
)

// version is stamped by release builds, with -ldflags "-X main.version=…".
var version string

func main() {
	ballast := cli.TuneCollector(os.Environ())
	exit := cli.Main(cli.WithSignals(context.Background()), cli.Process{
		Args: os.Args[1:], Env: os.Environ(), Dir: ".",
		Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr,
		Version: version,
	})
	runtime.KeepAlive(ballast)
	os.Exit(exit)
}
