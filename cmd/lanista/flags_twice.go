package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"lanista/vm/fault"
)

// A single is a flag that holds one value. It notes all that it is given, since pflag keeps only the last.
type single struct {
	pflag.Value
	given []string
}

func (s *single) Set(text string) error {
	err := s.Value.Set(text)
	s.given = append(s.given, s.String())
	return err
}

// dropNoFlag makes a single of each flag whose values do not add up, for checkRepeats.
func dropNoFlag(command *cobra.Command) {
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		if _, addsUp := flag.Value.(pflag.SliceValue); !addsUp {
			flag.Value = &single{Value: flag.Value}
		}
	})
}

// checkRepeats refuses a command line of which one part would undo another.
func checkRepeats(command *cobra.Command) (err error) {
	command.Flags().Visit(func(flag *pflag.Flag) {
		if s, ok := flag.Value.(*single); ok {
			if given := slices.Compact(slices.Clone(s.given)); len(given) > 1 {
				err = fault.Say("ui.cli.flag_twice", "flag", flag.Name, "first", given[0], "second", given[1])
			}
		}
	})
	if command.Flags().Changed("markdown") && command.Flags().Changed("json") {
		return fault.Say("ui.cli.two_formats")
	}
	return cmp.Or(err, checkPaths(command))
}

// checkPaths refuses a second value for one path. A value in braces adds to what is there, and so undoes nothing.
func checkPaths(command *cobra.Command) error {
	first := map[string]string{}
	for _, flag := range []string{"set", "sweep"} {
		changes, _ := command.Flags().GetStringArray(flag) // none, if the command has no such flag
		for _, change := range changes {
			path, value, _ := strings.Cut(change, "=")
			key, typed := plainPath(path), "--"+flag+" "+change
			if earlier := first[key]; earlier != "" && (earlier != typed || flag == "sweep") && !strings.HasPrefix(strings.TrimSpace(value), "{") {
				return fault.Say("ui.cli.path_twice", "path", strings.TrimSpace(path), "first", earlier, "second", typed)
			}
			first[key] = typed
		}
	}
	return nil
}

var pathMarks = strings.NewReplacer(`"`, "", "'", "", " ", "")

// plainPath gives the ways to write a path one spelling.
func plainPath(path string) string {
	path = pathMarks.Replace(path)
	if option, ok := strings.CutPrefix(path, "options."); ok {
		return strings.TrimSuffix(option, ".default")
	}
	return path
}
