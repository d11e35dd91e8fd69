package link

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/config"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// Writers finds the root that writes a state. It is safe for concurrent use.
type Writers struct {
	byState, byDir map[string][]*Root
	// declared gives the writer's directory for a link block's root and name.
	declared map[[2]string]string
	// inAnyEnvironment stands for all the environments of a directory at once.
	inAnyEnvironment map[string]*Root
}

// Resolve gives each read of the roots its writer among them, or a reason. The
// links that it leaves form no cycle.
func Resolve(roots []*Root, declared []config.Link) *Writers {
	w := &Writers{byState: map[string][]*Root{}, byDir: map[string][]*Root{}, declared: map[[2]string]string{}, inAnyEnvironment: map[string]*Root{}}
	for _, d := range declared {
		w.declared[[2]string{d.Dir, d.RemoteState}] = d.From
	}
	for _, root := range roots {
		w.byDir[root.Dir()] = append(w.byDir[root.Dir()], root)
		if name := root.writes.name; name != "" {
			w.byState[name] = append(w.byState[name], root)
		}
	}
	roots = slices.Clone(roots)
	for dir, environments := range w.byDir {
		w.inAnyEnvironment[dir] = environments[0]
		if len(environments) > 1 || len(environments[0].VarFiles()) > 0 {
			w.inAnyEnvironment[dir] = merge(environments)
			roots = append(roots, w.inAnyEnvironment[dir])
		}
	}
	for _, root := range roots {
		for _, read := range root.Reads {
			read.Writer, read.Why = w.find(root, read)
		}
	}
	cutCycles(roots)
	return w
}

// ReadIn gives the read that a block makes in one evaluation of a root. Other values
// of its variables, as from a plan, may switch the block on or point it at another state.
func (w *Writers) ReadIn(reader *Root, e *hclscan.Evaluation, r *hclscan.Resource) *Read {
	read := newRead(reader.Dir(), e, r)
	if usual := reader.ReadAt(read.Address); usual != nil && !read.state.addsTo(usual.state) {
		return usual
	}
	read.Writer, read.Why = w.find(reader, read)
	return read
}

func (w *Writers) find(reader *Root, read *Read) (writer *Root, why string) {
	writers := slices.DeleteFunc(slices.Clone(w.byState[read.state.name]), func(writer *Root) bool { return !writer.writes.mayShareServer(read.state) })
	dir, isDeclared := w.declared[[2]string{reader.Dir(), read.name()}]
	if isDeclared {
		// The settings may still tell the declared root's environments apart.
		writers = slices.DeleteFunc(writers, func(writer *Root) bool { return writer.Dir() != dir })
	}
	if len(writers) == 1 && !read.state.inWorkspace {
		return writers[0], ""
	}
	// Where both sides spell the path alike in all environments, it names none of them.
	path := ""
	if len(writers) == 0 {
		writers, path = w.byDir[dir], read.state.path
	}
	if len(writers) == 0 {
		return nil, "no root here is known to write the state that " + read.block + " reads: " +
			"if a root here writes it, name that in a link block of the config; or pass --plan or --state"
	}
	first := writers[0]
	if i := slices.IndexFunc(writers, func(other *Root) bool { return other.Dir() != first.Dir() }); i >= 0 {
		return nil, fmt.Sprintf("both %s and %s may write the state that %s reads: name one in a link block of the config", first.Name(), writers[i].Name(), read.block)
	}
	if writer := inEnvironment(writers, read.state.workspace, path, reader.Environment); writer != nil {
		return writer, ""
	}
	return w.inAnyEnvironment[first.Dir()], ""
}

// inEnvironment picks the environment that a workspace names or, without one,
// the state's path or else the reader's own environment. It may return nil.
func inEnvironment(writers []*Root, workspace, path, readers string) *Root {
	named := func(names ...string) []*Root {
		return slices.DeleteFunc(slices.Clone(writers), func(writer *Root) bool { return !slices.Contains(names, writer.Environment) })
	}
	var matches []*Root
	if workspace != "" {
		matches = named(workspace)
	} else if matches = named(strings.FieldsFunc(path, func(r rune) bool { return r == '/' || r == '.' })...); len(matches) == 0 {
		// Of layers such as common+prod, the last is the most particular.
		matches = named(readers, readers[strings.LastIndexByte(readers, '+')+1:])
	}
	if len(matches) != 1 {
		return nil
	}
	return matches[0]
}

// merge makes one root of a directory's environments, which has only what they all share.
func merge(environments []*Root) *Root {
	var files []string
	for _, root := range environments {
		files = append(files, root.VarFiles()...)
	}
	merged := &Root{Root: environments[0].WithAnyOf(files...), merges: environments}
	for _, read := range environments[0].Reads {
		common := *read
		for _, root := range environments[1:] {
			if other := root.ReadAt(read.Address); other != nil {
				common.state = common.state.commonWith(other.state)
			}
		}
		merged.Reads = append(merged.Reads, &common)
	}
	return merged
}
