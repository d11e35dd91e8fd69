package fixplan

import (
	"maps"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/internal/parallel"
	"github.com/kmscheck/kmscheck/internal/source"
	"github.com/kmscheck/kmscheck/internal/wiring"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// root is a root that an edit may have a bearing on.
type root struct {
	*hclscan.Root
	inputs wiring.Inputs
	// model is nil until it is needed, and requests likewise.
	model    *model.Model
	requests map[change][]*model.Candidate
}

func (p *planner) modelOf(r *root) *model.Model {
	if r.model == nil {
		r.model = wiring.Build(p.ctx, r.Root, r.inputs)
	}
	return r.model
}

// repository is all that could read an edited file, whatever the run was asked to check.
type repository struct {
	workspace *hclscan.Workspace
	roots     []*root
	// readers lists the roots by the real paths of their files.
	readers  map[string][]*root
	tests    map[string][]hclscan.TestFile
	problems []finding.Problem
	known    map[string]*root
	// textReaders remembers the answers of readerOfText.
	textReaders map[string]string
	unsearched
}

// survey loads every root of the repository, excluded and hidden ones too. It evaluates none.
func (p *planner) survey() *repository {
	if p.repository != nil {
		return p.repository
	}
	settings := p.Settings
	settings.Exclude = nil
	w := hclscan.NewWorkspace(settings)
	repo := &repository{workspace: w, readers: map[string][]*root{}, tests: map[string][]hclscan.TestFile{}, known: map[string]*root{}}
	p.repository = repo
	for _, r := range p.checked {
		repo.roots, repo.known[identity(r.Dir(), r.VarFiles())] = append(repo.roots, r), r
	}
	others := slices.Clone(p.Environments)
	repo.unsearched, repo.textReaders = findUnsearched(p.ctx, p.tops()), map[string]string{}
	for _, top := range append(p.tops(), repo.hiddenDirs...) {
		roots, problems := w.Roots(p.ctx, []string{top})
		// Without roots, the only problem is that there are none.
		if len(roots) > 0 {
			others, repo.problems = append(others, roots...), append(repo.problems, problems...)
		}
		for _, r := range roots {
			if p.FoundVarFiles != nil {
				for _, file := range p.FoundVarFiles(r.Dir()) {
					others = append(others, r.With(file))
				}
			}
		}
		maps.Copy(repo.tests, w.TestFiles(p.ctx, top))
	}
	for _, dir := range slices.Sorted(maps.Keys(repo.tests)) {
		others = append(others, w.Root(dir))
	}
	for _, other := range others {
		if r, isNew := p.rootAt(other.Dir(), other.VarFiles()); isNew {
			repo.roots = append(repo.roots, r)
		}
	}
	parallel.Each(len(repo.roots), func(i int) { repo.roots[i].Files() })
	for _, r := range repo.roots {
		repo.problems = append(repo.problems, r.Problems()...)
		for _, name := range r.Files() {
			file := w.Span(finding.Range{File: name}).File
			repo.readers[file] = append(repo.readers[file], r)
		}
	}
	return repo
}

// tops are the repositories of the checked roots. For a root in none, it is the working directory.
func (p *planner) tops() []string {
	tops := map[string]bool{}
	for _, r := range p.checked {
		top, ok := source.RepositoryTop(r.Dir())
		if !ok {
			top = p.Settings.Dir
		}
		tops[top] = true
	}
	return slices.Sorted(maps.Keys(tops))
}

func identity(dir string, varFiles []string) string {
	return strings.Join(append([]string{dir}, varFiles...), "\x00")
}

func (p *planner) rootAt(dir string, varFiles []string) (r *root, isNew bool) {
	repo, id := p.repository, identity(dir, varFiles)
	if isNew = repo.known[id] == nil; isNew {
		inputs := p.Inputs
		// A plan or a state belongs to the root that was checked.
		inputs.Snapshot = nil
		repo.known[id] = &root{Root: repo.workspace.Root(dir, varFiles...), inputs: inputs}
	}
	return repo.known[id], isNew
}

// rootsReading lists the roots that read the file of an expression, or may be given it with -var-file.
func (p *planner) rootsReading(at hclscan.Span) []*root {
	repo := p.survey()
	roots := slices.Clone(repo.readers[at.File])
	variable := repo.workspace.VariableAt(at)
	if variable == "" || repo.workspace.IsAutoLoaded(at.File) {
		return roots
	}
	for _, r := range repo.roots {
		if r.DeclaresVariable(variable) && !slices.ContainsFunc(roots, func(reader *root) bool { return reader.Dir() == r.Dir() }) {
			given, _ := p.rootAt(r.Dir(), []string{at.File})
			roots = append(roots, given)
		}
	}
	return roots
}
