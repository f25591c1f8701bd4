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

const (
	kernel = "vm vm/dice vm/hex vm/state vm/turn vm/fault "
	engine = kernel + "vm/rules/... "
	system = "os/... net/... syscall "
)

// mayImport lists, for each package, those of Lanista's own, of other people's and of the system's that it may import.
// The longest name that fits a package is its row. The rest of the standard library is open to all.
var mayImport = map[string]string{
	"vm/dice": "", "vm/hex": "", "vm/fault": "",
	"vm/state": "vm/fault vm/hex",
	"vm/turn":  "vm/fault vm/state",
	"vm":       kernel,

	"vm/rules/arith":    "",
	"vm/rules/textfile": kernel + "golang.org/x/text/...",
	"vm/rules/workbook": "github.com/xuri/excelize/v2",
	"vm/rules/toml":     kernel + "vm/rules/textfile github.com/BurntSushi/toml",
	"vm/rules/formula":  kernel + "vm/rules/arith github.com/expr-lang/expr/...",
	"vm/rules/board":    kernel,
	"vm/rules/lang":     kernel + "vm/rules/textfile vm/rules/toml golang.org/x/text/...",
	"vm/rules/script/...": kernel + "vm/rules/arith vm/rules/board vm/rules/formula vm/rules/toml vm/rules/script/... " +
		"github.com/yuin/gopher-lua/...",
	"vm/rules/ruleset": kernel + "vm/rules/board vm/rules/formula vm/rules/lang vm/rules/script/... vm/rules/textfile vm/rules/toml " +
		"rulesets scripts tables",
	"vm/rules/entry": engine + "golang.org/x/text/...",

	"cmd/internal/play/...":        engine + "cmd/internal/play/... golang.org/x/text/... github.com/charmbracelet/x/ansi",
	"cmd/internal/play/worded/...": engine + "cmd/internal/play/story github.com/charmbracelet/x/ansi",
	"cmd/internal/odds/...":        engine + "cmd/internal/odds/...",
	"cmd/internal/author/...": engine + "cmd/internal/play/... cmd/internal/odds/... cmd/internal/author/... golang.org/x/text/... " +
		"github.com/aymanbagabas/go-udiff/... github.com/expr-lang/expr/... github.com/yuin/gopher-lua/...",
	"cmd/internal/api":  engine + "cmd/internal/play/... cmd/internal/odds/... cmd/internal/author/...",
	"cmd/internal/disk": engine + system + "github.com/fsnotify/fsnotify github.com/gofrs/flock github.com/rogpeppe/go-internal/robustio",

	"cmd/lanista/...":      engine + system + "cmd/internal/... cmd/lanista/... charm.land/... github.com/... golang.org/x/...",
	"cmd/page/...":         engine + "cmd/internal/api cmd/page/mirror",
	"cmd/release":          system + "github.com/evanw/esbuild/pkg/api",
	"cmd/trial/...":        engine + system + "cmd/internal/... cmd/trial/... github.com/google/go-cmp/cmp",
	"cmd/internal/bundled": "",
}

func fits(pattern, pkg string) bool {
	top, below := strings.CutSuffix(pattern, "/...")
	return pkg == top || below && strings.HasPrefix(pkg, top+"/")
}

func anyFits(patterns, pkg string) bool {
	return slices.ContainsFunc(strings.Fields(patterns), func(pattern string) bool { return fits(pattern, pkg) })
}

func eachSource(t *testing.T, visit func(file, text string)) {
	tree := os.DirFS("..")
	for _, top := range []string{"vm", "cmd"} {
		must.Do(t, fs.WalkDir(tree, top, func(file string, _ fs.DirEntry, err error) error {
			if strings.HasSuffix(file, ".go") && !strings.HasSuffix(file, "_test.go") {
				visit(file, string(must.Get(fs.ReadFile(tree, file))))
			}
			return err
		}))
	}
}

func TestImportsAreThoseListed(t *testing.T) {
	eachSource(t, func(file, text string) {
		row := ""
		for pattern := range mayImport {
			if fits(pattern, path.Dir(file)) && len(pattern) > len(row) {
				row = pattern
			}
		}
		if row == "" {
			t.Errorf("%s has no row in mayImport", path.Dir(file))
		}
		for _, spec := range must.Get(parser.ParseFile(token.NewFileSet(), file, text, parser.ImportsOnly)).Imports {
			imported, own := strings.CutPrefix(must.Get(strconv.Unquote(spec.Path.Value)), "lanista/")
			if listed := own || strings.Contains(imported, ".") || anyFits(system, imported); listed && !anyFits(mayImport[row], imported) {
				t.Errorf("%s must not import %s", file, imported)
			}
		}
	})
}

func TestTheEngineKnowsNoGame(t *testing.T) {
	gameWord := regexp.MustCompile(`(?i)retiari|murmillo|gladia[td]|chariot|sesterc|imperator|munera|circens`)
	eachSource(t, func(file, text string) {
		for line := range strings.Lines(text) {
			if code, _, _ := strings.Cut(line, "//"); !strings.HasPrefix(file, "cmd/lanista/") && gameWord.MatchString(code) {
				t.Errorf("%s names a game: %s", file, line)
			}
		}
	})
}
