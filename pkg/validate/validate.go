// Package validate is the library entry point of kmscheck.
package validate

import (
	"context"
	"errors"
)

// Run checks the Terraform that opts names. An error means that the options
// are unusable and nothing was checked. Everything else that cuts a run short,
// the end of ctx included, is among the report's Problems.
func Run(ctx context.Context, opts Options) (Report, error) {
	return Report{}, errors.New("the engine is not connected yet")
}
