package main

import (
	"errors"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"lanista/cmd/internal/author/scaffold"
	"lanista/cmd/internal/disk"
	"lanista/cmd/lanista/screen"
	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
)

type newFlags struct {
	from string
	copy bool
}

func init() { register(writing, newCommand) }

func newCommand() *cobra.Command {
	var flags newFlags
	command := &cobra.Command{
		Use:     "new DIR",
		Short:   "Start a variant, or a game of your own",
		Long:    "Make a folder with a small working ruleset and its tests: a variant with --from, or else a tiny whole game.\nNothing is ever overwritten.",
		Example: "  lanista new my-variant --from ave-imperator\n  lanista new my-copy --from ave-imperator --copy\n  lanista new my-game",
		Args:    takes(1, 1, "a name for the new folder"),
		RunE:    func(_ *cobra.Command, args []string) error { return makeNew(&flags, args[0]) },
	}
	command.Flags().StringVar(&flags.from, "from", "", "the `RULESET` to make a variant of")
	command.Flags().BoolVar(&flags.copy, "copy", false, "with --from: copy all its files, in place of making a variant")
	return command
}

func makeNew(flags *newFlags, dir string) error {
	if err := disk.Vacant(dir); err != nil {
		return err
	}
	draft, err := flags.draft(dir)
	if err == nil {
		err = draft.Write(disk.Files, dir)
	}
	if err == nil {
		showNew(filepath.ToSlash(filepath.Clean(dir)), draft)
	}
	return err
}

func (f *newFlags) draft(dir string) (scaffold.Draft, error) {
	if f.from == "" && f.copy {
		return nil, fault.BadInput(errors.New("--copy needs something to copy; add --from RULESET"))
	} else if f.from == "" {
		return scaffold.Game(disk.Files, dir)
	}
	parent, err := ruleset.Open(disk.Files, f.from)
	if err != nil {
		return nil, err
	} else if f.copy {
		return scaffold.Copy(dir, parent)
	}
	return scaffold.Variant(disk.Files, dir, parent)
}

func showNew(dir string, draft scaffold.Draft) {
	stdout.Line(screen.Good, "Made %s:", dir)
	tests := 0
	for _, file := range slices.Sorted(maps.Keys(draft)) {
		if path.Ext(file) == ".golden" {
			tests++
		} else if !strings.HasPrefix(file, ".") {
			stdout.Line(screen.Plain, "  %s", file)
		}
	}
	stdout.Line(screen.Plain, "  testdata/ with %s", howMany(tests, "test"))
	stdout.Line(screen.Plain, "\nOpen %s in a text editor. After each change, run:", path.Join(dir, ruleset.MainFile))
	if strings.Contains(dir, " ") {
		dir = `"` + dir + `"`
	}
	for _, command := range []string{"check", "test", "play"} {
		stdout.Line(screen.Strong, "  lanista %s %s", command, dir)
	}
}
