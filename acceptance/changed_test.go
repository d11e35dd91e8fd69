package acceptance

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/kmscheck/kmscheck/internal/paths"
	"github.com/kmscheck/kmscheck/pkg/validate"
)

// repositoryModel is a generated repository, with what its generator knows of it.
type repositoryModel struct {
	*workspace
	random *rand.Rand
	dirs   []string
	calls  map[string][]string
	// deployed directories are roots even if they are called.
	deployed map[string]bool
	// For each file: the directories that hold or read it, those that load it as
	// variable values, and the root of the environment that lists it.
	usedBy, loadedBy map[string][]string
	environmentOf    map[string]string
	config           string
	serial           int
}

func generateRepository(t *testing.T, seed uint64) *repositoryModel {
	m := &repositoryModel{
		workspace: newWorkspace(t, map[string]string{".git/HEAD": ""}),
		random:    rand.New(rand.NewPCG(seed, 0)),
		calls:     map[string][]string{}, deployed: map[string]bool{".": true},
		usedBy: map[string][]string{}, loadedBy: map[string][]string{}, environmentOf: map[string]string{},
		config: `exclude = ["legacy"]` + "\n",
	}
	for _, dir := range []string{".", "examples/basic", "examples/full", "prod", "stage", "modules/a", "modules/a/inner", "modules/b", "legacy/old", ".shared/c"} {
		if !m.oneIn(4) || dir == "prod" {
			m.dirs = append(m.dirs, dir)
		}
	}
	// A directory calls only later ones, so there is no cycle.
	m.random.Shuffle(len(m.dirs), func(i, j int) { m.dirs[i], m.dirs[j] = m.dirs[j], m.dirs[i] })
	m.add(".common/linked.tf", consumer("linked", m.key()))
	m.add("data/common.json", fmt.Sprintf(`{"key": %s}`, m.key()))
	m.add(".common/common.tfvars", "key = "+m.key()+"\n")
	for i, dir := range m.dirs {
		m.addCode(dir, m.dirs[i+1:])
		m.addReads(dir)
		m.addValues(dir)
		m.add(path.Join(dir, "README.md"), "# "+dir+"\n")
		m.add(path.Join(dir, "tests/main.tftest.hcl"), "run \"plan\" {}\n")
		m.add(path.Join(dir, "other.tfvars"), "undeclared = 1\n")
	}
	m.write(".kmscheck.hcl", m.config)
	return m
}

func (m *repositoryModel) oneIn(n int) bool { return m.random.IntN(n) == 0 }

// key is a quoted key ID, or a CRN, which is wrong in its place.
func (m *repositoryModel) key() string {
	m.serial++
	id := fmt.Sprintf("9a8b7c6d-5e4f-4a3b-8c2d-%012d", m.serial)
	if m.oneIn(2) {
		id = "crn:v1:bluemix:public:kms:eu-de:a/0123456789abcdef0123456789abcdef:3f2b8c1e-7a4d-4e6b-9c05-1d2e3f4a5b6c:key:" + id
	}
	return `"` + id + `"`
}

func consumer(name, key string) string {
	return fmt.Sprintf("resource \"ibm_container_vpc_cluster\" %q {\n  kms_config {\n    instance_id = \"3f2b8c1e-7a4d-4e6b-9c05-1d2e3f4a5b6c\"\n    crk_id = %s\n  }\n}\n", name, key)
}

func (m *repositoryModel) add(file, text string, users ...string) {
	m.write(file, text)
	m.usedBy[file] = users
}

func (m *repositoryModel) addCode(dir string, callable []string) {
	code := fmt.Sprintf("variable \"key\" { default = %s }\n", m.key()) + consumer("own", "var.key")
	for i, callee := range callable {
		if !m.oneIn(4) {
			continue
		}
		m.calls[dir] = append(m.calls[dir], callee)
		source := "./" + paths.Relative(dir, callee)
		switch m.random.IntN(5) {
		case 0:
			m.add(path.Join(dir, fmt.Sprintf("call%d.tf.json", i)), fmt.Sprintf(`{"module": {"m%d": {"source": %q, "key": %s}}}`, i, source, m.key()), dir)
			continue
		case 1:
			code += fmt.Sprintf("locals { path%d = %q }\n", i, source[2:])
			source = fmt.Sprintf("./${local.path%d}", i)
		case 2:
			if !strings.Contains(callee, "legacy") && !strings.HasPrefix(callee, ".") {
				source = fmt.Sprintf("./link%d", i)
				m.link(paths.Relative(dir, callee), path.Join(dir, source))
			}
		}
		code += fmt.Sprintf("module \"m%d\" {\n  source = \"%s\"\n  key = %s\n}\n", i, source, m.key())
	}
	m.add(path.Join(dir, "main.tf"), code, dir)
	if m.oneIn(4) {
		m.link(paths.Relative(dir, ".common/linked.tf"), path.Join(dir, "linked.tf"))
		m.usedBy[".common/linked.tf"] = append(m.usedBy[".common/linked.tf"], dir)
	}
}

func (m *repositoryModel) addReads(dir string) {
	file := path.Join(dir, "keys.json")
	shared := fmt.Sprintf(`file("${path.module}/%s")`, paths.Relative(dir, "data/common.json"))
	var read string
	switch m.random.IntN(10) {
	case 0:
		file, read = "data/common.json", shared
	case 1:
		m.link(paths.Relative(dir, "data/common.json"), path.Join(dir, "settings.txt"))
		file, read = "data/common.json", `file("${path.module}/settings.txt")`
	case 2:
		read = `file("${path.module}/${local.name}")`
	case 3:
		read = `one([for name in fileset(path.module, "keys.*") : file(format("%s/%s", path.module, name))])`
	case 4:
		m.add(path.Join(dir, "keys.tftpl"), `${file("${dir}/keys.json")}`, dir)
		read = `templatefile("${path.module}/keys.tftpl", { dir = path.module })`
	default:
		return
	}
	if file != "data/common.json" {
		m.add(file, fmt.Sprintf(`{"key": %s}`, m.key()))
	}
	m.usedBy[file] = append(m.usedBy[file], dir)
	m.add(path.Join(dir, "read.tf"), "locals { name = \"keys.json\" }\n"+consumer("read", "jsondecode("+read+").key"), dir)
}

func (m *repositoryModel) addValues(dir string) {
	switch m.random.IntN(10) {
	case 0:
		m.add(path.Join(dir, "backend.tf"), "terraform {\n  backend \"s3\" {}\n}\n", dir)
		m.add(path.Join(dir, "state.tfvars"), "bucket = \"states\"\nkey = \"a/b.tfstate\"\n")
		m.add(path.Join(dir, "prod.s3.tfbackend"), "key = \"a/b.tfstate\"\n")
	case 1:
		m.add(path.Join(dir, "cloud.tf.json"), `{"terraform": {"cloud": {"organization": "example"}}}`, dir)
	case 2:
		file := path.Join(dir, "terraform.tfvars")
		m.add(file, "key = "+m.key()+"\n")
		m.loadedBy[file] = []string{dir}
	case 3:
		m.link(paths.Relative(dir, ".common/common.tfvars"), path.Join(dir, "common.auto.tfvars"))
		m.loadedBy[".common/common.tfvars"] = append(m.loadedBy[".common/common.tfvars"], dir)
	case 4:
		if !isSearched(dir) {
			return
		}
		for _, name := range []string{"test", "live"} {
			file := fmt.Sprintf("values/%d.tfvars", m.serial)
			m.add(file, "key = "+m.key()+"\n")
			m.environmentOf[file] = dir
			m.config += fmt.Sprintf("environment %q {\n  root = %q\n  var_files = [%q]\n}\n", name, dir, file)
		}
	case 5, 6:
		// Environments that are found do not make a root of a module.
		for _, name := range []string{"test.tfvars", "live.tfvars"} {
			m.add(path.Join(dir, name), "key = "+m.key()+"\n")
			m.loadedBy[path.Join(dir, name)] = []string{dir}
		}
		m.add(path.Join(dir, "example.tfvars"), "key = "+m.key()+"\n")
		return
	default:
		return
	}
	m.deployed[dir] = true
}

func isSearched(dir string) bool { return dir != "legacy/old" && dir != ".shared/c" }

func (m *repositoryModel) reaches(from, to string) bool {
	return from == to || slices.ContainsFunc(m.calls[from], func(callee string) bool { return m.reaches(callee, to) })
}

func (m *repositoryModel) roots() []string {
	return slices.DeleteFunc(slices.Sorted(slices.Values(m.dirs)), func(dir string) bool {
		called := slices.ContainsFunc(m.dirs, func(caller string) bool { return caller != dir && isSearched(caller) && m.reaches(caller, dir) })
		return !isSearched(dir) || called && !m.deployed[dir]
	})
}

func (m *repositoryModel) rootsUsing(files []string) []string {
	return slices.DeleteFunc(m.roots(), func(root string) bool {
		return !slices.ContainsFunc(files, func(file string) bool {
			return m.environmentOf[file] == root || slices.Contains(m.loadedBy[file], root) ||
				slices.ContainsFunc(m.usedBy[file], func(dir string) bool { return m.reaches(root, dir) })
		})
	})
}

// result lists the roots that were checked, and the findings.
func (m *repositoryModel) result(opts validate.Options) (roots, found []string) {
	m.t.Helper()
	opts.Dir, opts.Inventory, opts.Cloud = m.dir, true, validate.Offline
	report, err := validate.Run(m.t.Context(), opts)
	if err != nil || len(report.Problems) > 0 {
		m.t.Fatalf("%v: %v %v", opts.Paths, err, report.Problems)
	}
	for _, use := range report.Inventory {
		roots = append(roots, use.Root)
	}
	for _, use := range report.Unprotected {
		roots = append(roots, use.Root)
	}
	return slices.Compact(slices.Sorted(slices.Values(roots))), outcome{Report: report}.found()
}

func TestChangedFilesGiveTheFindingsOfTheirRoots(t *testing.T) {
	t.Parallel()
	for seed := range uint64(8) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			m := generateRepository(t, seed)
			roots, whole := m.result(validate.Options{})
			if !slices.Equal(roots, m.roots()) {
				t.Fatalf("the roots are %v, want %v", roots, m.roots())
			}
			files := slices.Sorted(maps.Keys(m.usedBy))
			m.random.Shuffle(len(files), func(i, j int) { files[i], files[j] = files[j], files[i] })

			// pre-commit may split a commit's files over any number of calls.
			var together []string
			for changed := range slices.Chunk(files, 1+m.random.IntN(4)) {
				roots, found := m.result(validate.Options{Paths: changed, Changed: true})
				together = append(together, found...)
				wantRoots := m.rootsUsing(changed)
				if !slices.Equal(roots, wantRoots) {
					t.Fatalf("%v selects %v, want %v", changed, roots, wantRoots)
				}
				var want []string
				if len(wantRoots) > 0 {
					_, want = m.result(validate.Options{Paths: wantRoots, Shallow: true})
				}
				// An environment's file leaves out the root's other environments.
				if slices.ContainsFunc(changed, func(file string) bool { return m.environmentOf[file] != "" }) {
					want = slices.DeleteFunc(want, func(f string) bool { return !slices.Contains(found, f) })
				}
				if !slices.Equal(found, want) {
					t.Fatalf("%v gives %v, want %v", changed, found, want)
				}
			}
			slices.Sort(together)
			if together = slices.Compact(together); !slices.Equal(together, slices.Sorted(slices.Values(whole))) {
				t.Errorf("all files give %v, but the directory gives %v", together, whole)
			}
		})
	}
}

func TestADeletedFileSelectsTheRootsThatUsedIt(t *testing.T) {
	t.Parallel()
	wrong := consumer("c", `"crn:v1:bluemix:public:kms:eu-de:a/0123456789abcdef0123456789abcdef:3f2b8c1e-7a4d-4e6b-9c05-1d2e3f4a5b6c::"`)
	w := newWorkspace(t, map[string]string{
		"a/main.tf": `module "m" { source = "../m" }` + "\n" + wrong, "m/main.tf": "", "clean/main.tf": "",
	})
	for file, want := range map[string]int{"a/gone.tf": 1, "a/gone.auto.tfvars": 1, "m/gone.tf": 1, "a/gone.md": 0, "clean/gone.tf": 0, "gone/main.tf": 0} {
		if o := w.run("--offline", "--changed", file); o.exit != want {
			t.Errorf("%s: exit %d, want %d\n%s", file, o.exit, want, o.stdout)
		}
	}
}
