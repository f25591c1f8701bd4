// Lanista plays, referees, tests, translates and prints tabletop rules that are written as data.
package main

import (
	"cmp"
	"errors"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"lanista/cmd/lanista/screen"
	"lanista/vm/fault"
	"lanista/vm/rules/lang"
)

// The exit statuses.
const (
	exitFault = 1 // a fault in the rules, or a failed test
	exitUsage = 2 // wrong usage, a refused entry or an unreadable input
)

// errReported fails a command that has said why already.
var errReported = errors.New("failed")

var stdout, stderr *screen.Screen

func main() { os.Exit(run()) }

// softMemory makes Go collect garbage sooner, so that what the limits allow stays under 1 GiB.
const softMemory = 800 << 20

// Hooks make much garbage and keep little, so collecting half as often as Go would is a clear gain.
const gcPercent = 200

// apologise must be deferred. It is the last resort, for a slip of the program's own.
func apologise(status *int) {
	if caught := recover(); caught != nil {
		stderr.Line(screen.Plain, "Lanista met a fault of its own: %v\nPlease report it, with the command and its files.", caught)
		*status = exitFault
	}
}

func run() (status int) {
	stdout, stderr = screen.New(os.Stdout), screen.New(os.Stderr)
	defer apologise(&status)
	debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), softMemory))
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	go lang.New(nil, nil, "en") // every command needs these words, which another core can read meanwhile
	started := false
	root := rootCommand()
	if doubleClicked(runtime.GOOS, os.Args) {
		root.SetArgs(append([]string{"serve", "--"}, os.Args[1:]...))
		defer keepWindow(&status)
	}
	root.PersistentPreRunE = func(command *cobra.Command, _ []string) error {
		err := cmp.Or(command.ValidateFlagGroups(), checkRepeats(command))
		reader.command, started = command, err == nil
		return err
	}
	command, err := root.ExecuteC()
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errReported):
		return exitFault
	}
	reader.command = command
	stderr.Line(screen.Plain, "%s", tell(err))
	if !started {
		stderr.Line(screen.Plain, "%s", tell(fault.Say("ui.cli.usage", "usage", command.UseLine(), "command", command.CommandPath())))
	}
	if !started || errors.As(err, new(fault.Input)) {
		return exitUsage
	}
	return exitFault
}

const welcome = `Lanista plays, tests, translates and prints tabletop rules, and works out their odds.

Try these first:
  lanista list                                 see the games that are built in
  lanista play ave-imperator                   watch a bout
  lanista serve                                play in your browser
  lanista new my-game --from ave-imperator     start a variant of your own`

// version is set by cmd/release.
var version string

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "lanista",
		Short:         "Play, test, translate and print tabletop rules",
		Long:          welcome,
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(flagError)
	for _, group := range []string{playing, writing, weighing} {
		root.AddGroup(&cobra.Group{ID: group, Title: group})
		for _, build := range commands[group] {
			command := build()
			command.GroupID = group
			addOutput(command)
			addCompletion(command)
			dropNoFlag(command)
			root.AddCommand(command)
		}
	}
	return root
}

// The groups of commands, as help shows them.
const (
	playing  = "Play:"
	writing  = "Write, test and translate rules:"
	weighing = "Work out the odds:"
)

var commands = map[string][]func() *cobra.Command{}

// register adds a command, from the init of its own file.
func register(group string, build func() *cobra.Command) {
	commands[group] = append(commands[group], build)
}
