package main

import (
	"fmt"
	"os"
	"path"

	"github.com/inconshreveable/mousetrap"
	"github.com/spf13/cobra"

	"lanista/cmd/lanista/screen"
	"lanista/vm/fault"
)

func init() { cobra.MousetrapHelpText = "" } // it would send the user to cmd.exe

// Tests stand in for these.
var (
	startedByExplorer = mousetrap.StartedByExplorer
	inTerminal        = func() bool { return stdout.Terminal() }
)

// doubleClicked reports whether the program was started by its icon, or on Windows by dropping a ruleset on that.
// macOS opens a terminal and types the whole path, as nobody else would.
func doubleClicked(system string, args []string) bool {
	if system == "darwin" {
		return len(args) == 1 && path.IsAbs(args[0]) && inTerminal()
	} else if len(args) == 2 {
		_, err := os.Stat(args[1]) // a shortcut may give a command in its place
		return err == nil && startedByExplorer()
	}
	return len(args) == 1 && startedByExplorer()
}

// keepWindow must be deferred. Without it, an error's window would close before it could be read.
func keepWindow(status *int) {
	if *status != 0 {
		stderr.Line(screen.Faint, "%s", tell(fault.Say("ui.cli.close")))
		_, _ = fmt.Scanln()
	}
}
