package environment

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/kmscheck/kmscheck/internal/paths"
)

// nameAll gives each file its short name or, where two would share that, its path.
func nameAll(claims []claim) []Environment {
	var environments []Environment
	count := map[string]int{}
	for _, c := range claims {
		name := shortName(c.relative, filepath.Base(c.dir))
		environments = append(environments, Environment{Name: name, File: c.file.path})
		count[name]++
	}
	for i, c := range claims {
		if count[environments[i].Name] > 1 {
			environments[i].Name = paths.Relative(c.dir, c.file.path)
		}
	}
	slices.SortFunc(environments, func(a, b Environment) int { return cmp.Compare(a.File, b.File) })
	return environments
}

// shortName is "prod" for each of envs/prod.tfvars, envs/prod/terraform.tfvars
// and, for the root app, envs/app/prod.tfvars and app-prod.tfvars.
func shortName(relative, root string) string {
	whole := strings.Split(strings.TrimSuffix(trimExtension(relative), ".auto"), "/")
	parts := slices.DeleteFunc(slices.Clone(whole), func(part string) bool { return part == root || isGeneric(part) })
	if len(parts) == 0 {
		return whole[len(whole)-1]
	}
	name := strings.Join(slices.Compact(parts), "/")
	for _, separator := range []string{"-", "_", "."} {
		name = cmp.Or(strings.TrimSuffix(strings.TrimPrefix(name, root+separator), separator+root), name)
	}
	return name
}

var generic = regexp.MustCompile(`(?i)^(?:terraform|(?:env|environment|var|tfvar|variable|value|config|input|param|parameter)s?)$`)

// isGeneric reports whether a name says only that variables are here.
func isGeneric(name string) bool { return generic.MatchString(name) }

func trimExtension(path string) string {
	if name, ok := strings.CutSuffix(strings.TrimSuffix(path, ".json"), ".tfvars"); ok {
		return name
	}
	return path
}

func words(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

var sampleWord = regexp.MustCompile(`^(?:(?:example|sample|template|tmpl|tpl)s?\d*)$`)

func isSample(name string) bool { return slices.ContainsFunc(words(name), sampleWord.MatchString) }

// isForSamples also knows the folders of test inputs, which may be wrong on
// purpose. "test" is not among them: it is a usual name of an environment.
func isForSamples(folder string) bool {
	return isSample(folder) || slices.Contains([]string{"tests", "testdata", "fixtures"}, strings.ToLower(folder))
}
