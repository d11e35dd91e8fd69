package config

import (
	"cmp"
	"errors"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/internal/paths"
)

// Link says that the root in Dir reads, through the terraform_remote_state block
// named RemoteState, what the root in From writes. Both are real paths.
type Link struct {
	Dir, RemoteState, From string
}

func (d *decoder) link(block *hclsyntax.Block) error {
	if err := d.onlyKeys(block.Body, []string{"remote_state", "from"}, nil); err != nil {
		return err
	}
	remoteState, from := block.Body.Attributes["remote_state"], block.Body.Attributes["from"]
	if remoteState == nil || from == nil {
		return d.errorf(block.TypeRange, `a link needs remote_state = "NAME" and from = "DIRECTORY"`)
	}
	name, ok := literalString(remoteState.Expr)
	if name = strings.TrimPrefix(name, "data.terraform_remote_state."); !ok || !hclsyntax.ValidIdentifier(name) {
		return d.errorf(remoteState.SrcRange, "remote_state must be the name of a terraform_remote_state block, in quotes")
	}
	readers, err := d.roots(strings.ReplaceAll(block.Labels[0], `\`, "/"))
	if err != nil {
		return d.errorf(block.TypeRange, "link %.100q: %v", block.Labels[0], err)
	}
	return cmp.Or(d.once(block, name), d.onePath(from.Name, from.Expr, func(written string) error {
		writers, err := d.roots(written)
		switch {
		case err != nil:
			return err
		case len(writers) != 1:
			return errors.New("it matches several directories: name one")
		case d.boundary != "" && !paths.Inside(d.boundary, paths.Resolved(writers[0])):
			return errors.New("it is outside the repository: name this config file with --config to allow that")
		}
		for _, reader := range readers {
			d.config.Links = append(d.config.Links, Link{Dir: paths.Resolved(reader), RemoteState: name, From: paths.Resolved(writers[0])})
		}
		return nil
	}))
}
