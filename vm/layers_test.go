package vm_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"lanista/cmd/trial/must"
)

// Each package imports only those in rows above its own. All other packages are clients, and come below them all.
var layers = [][]string{
	{"vm/fault", "vm/rules/arith", "vm/dice", "vm/hex", "rulesets", "scripts", "tables"},
	{"vm/state", "vm/rules/textfile", "vm/rules/script/sandbox"},
	{"vm/turn", "vm/rules/table", "vm/rules/formula", "vm/rules/board"},
	{"vm/rules/script", "vm/rules/lang"},
	{"vm/rules/script/outline"},
	{"vm/rules/ruleset"},
	{"vm"},
}

var kernel = []string{"vm/fault", "vm/dice", "vm/hex", "vm/state", "vm/turn"}

var libraryHomes = map[string]string{
	"github.com/BurntSushi/toml": "vm/rules/table", "github.com/expr-lang/expr": "vm/rules/formula", "github.com/yuin/gopher-lua": "vm/rules/script",
}

func layerOf(pkg string) int {
	if strings.HasPrefix(pkg, "cmd/") {
		return len(layers) + 1
	} else if i := slices.IndexFunc(layers, func(row []string) bool { return slices.Contains(row, pkg) }); i >= 0 {
		return i
	}
	return len(layers)
}

func eachSource(t *testing.T, visit func(file, text string)) {
	tree := os.DirFS("..")
	for _, top := range []string{"vm", "cmd"} {
		must.Do(t, fs.WalkDir(tree, top, func(file string, _ fs.DirEntry, err error) error {
			if strings.HasSuffix(file, ".go") && !strings.HasSuffix(file, "_test.go") {
				text, _ := fs.ReadFile(tree, file)
				visit(file, string(text))
			}
			return err
		}))
	}
}

func TestImportsGoOneWay(t *testing.T) {
	eachSource(t, func(file, text string) {
		tree, err := parser.ParseFile(token.NewFileSet(), file, text, parser.ImportsOnly)
		must.Do(t, err)
		for _, spec := range tree.Imports {
			if imported, _ := strconv.Unquote(spec.Path.Value); !mayImport(path.Dir(file), imported) {
				t.Errorf("%s must not import %s", file, imported)
			}
		}
	})
}

func mayImport(pkg, imported string) bool {
	if own, ok := strings.CutPrefix(imported, "lanista/"); ok {
		return layerOf(own) < layerOf(pkg) || layerOf(own) == layerOf(pkg) && layerOf(pkg) >= len(layers)
	}
	for library, home := range libraryHomes {
		if strings.HasPrefix(imported, library) {
			return strings.HasPrefix(pkg, home)
		}
	}
	doesIO := strings.Contains(imported, ".") || slices.Contains([]string{"os", "io", "io/fs", "net", "time", "math/rand", "math/rand/v2"}, imported)
	return !slices.Contains(kernel, pkg) || !doesIO
}

func TestTheEngineKnowsNoGame(t *testing.T) {
	gameWord := regexp.MustCompile(`(?i)retiari|murmillo|gladia[td]|chariot|sesterc|imperator|munera|circens`)
	eachSource(t, func(file, text string) {
		for line := range strings.Lines(text) {
			if code, _, _ := strings.Cut(line, "//"); strings.HasPrefix(file, "vm/") && gameWord.MatchString(code) {
				t.Errorf("%s names a game: %s", file, line)
			}
		}
	})
}
