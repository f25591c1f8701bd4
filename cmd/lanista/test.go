package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"lanista/cmd/internal/author/mutate"
	"lanista/cmd/internal/author/suite"
	"lanista/cmd/internal/disk"
	"lanista/cmd/lanista/screen"
	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
)

type testFlags struct {
	update, cover, mutate, record, parent, watch, json, verbose bool
	sets                                                        []string
}

func init() { register(writing, testCommand) }

func testCommand() *cobra.Command {
	var flags testFlags
	command := &cobra.Command{
		Use:     "test [PATH...]",
		Short:   "Replay golden transcripts, and show what a rule edit changed",
		Long:    "Replay golden transcripts. A PATH is a ruleset, a folder or transcripts, with * for any name; with none, this folder.",
		Example: "  lanista test ave-imperator --cover\n  lanista test my-variant --mutate --record\n  lanista test my-variant --update\n  lanista test my-variant --watch",
		RunE: func(command *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				paths = []string{"."}
			}
			if flags.watch {
				return watchTests(command.Context(), &flags, paths)
			}
			_, err := test(&flags, paths)
			return err
		},
	}
	command.Flags().BoolVar(&flags.update, "update", false, "record again each recording that fails or lacks its chances; expect lines and comments stay")
	command.Flags().BoolVar(&flags.cover, "cover", false, "list the rows, formulas, Lua lines and messages that no test reaches")
	command.Flags().BoolVar(&flags.mutate, "mutate", false, "change one thing at a time in the rules, and list the changes that no test notices")
	command.Flags().BoolVar(&flags.record, "record", false, "search for short games that test what --cover or --mutate lists, and save them")
	command.Flags().BoolVar(&flags.parent, "parent", false, "run the parent's tests against a variant, in place of its own")
	command.Flags().BoolVar(&flags.watch, "watch", false, "run again each time a file is saved")
	command.Flags().StringArrayVar(&flags.sets, "set", nil, "try a change: `OPTION=VALUE` or records.TABLE.ROW.FIELD=VALUE")
	command.Flags().BoolVarP(&flags.verbose, "verbose", "v", false, "explain every failure in full, and name the tests that pass too")
	command.Flags().BoolVar(&flags.json, "json", false, "print JSON")
	for _, onFiles := range []string{"update", "record", "mutate"} {
		for _, tries := range []string{"set", "parent", "watch"} {
			command.MarkFlagsMutuallyExclusive(onFiles, tries)
		}
	}
	return command
}

func (f *testFlags) find(path string) ([]suite.Case, error) {
	if !f.parent {
		return suite.Find(disk.Files, path)
	}
	variant, err := ruleset.Open(disk.Files, path)
	if err != nil {
		return nil, err
	} else if variant.Parent == nil {
		return nil, fault.BadInput(fmt.Errorf("%s extends nothing, so it has no parent's tests; leave out --parent", path))
	}
	return suite.Inherited(variant)
}

func noTests(path string) error {
	advice := "record one with: lanista play RULESET --save RULESET/testdata/first" + suite.Ending
	if home, err := ruleset.Find(disk.Files, path); err == nil && home.Single {
		advice = "a single file has none of its own; to run its parent's, add --parent"
	} else if err == nil {
		advice = "to record some, add --record"
	}
	return fmt.Errorf("%s: found no tests; %s", path, advice)
}

// expand does what Windows's shells leave undone: it puts the files that * and ? stand for in the place of a path.
func expand(paths []string) (all []string) {
	for _, path := range paths {
		var found []string
		if _, err := os.Lstat(path); err != nil && strings.ContainsAny(path, "*?") {
			found, _ = filepath.Glob(strings.NewReplacer(`\`, "/", "[", "[[]").Replace(path)) // so no pattern is malformed
		}
		if found == nil {
			found = []string{path}
		}
		all = append(all, found...)
	}
	return all
}

func test(flags *testFlags, paths []string) ([]suite.Result, error) {
	paths = expand(paths)
	runner := suite.Runner{Update: flags.update, Sets: flags.sets}
	tally := testTally{Tally: suite.NewTally(), shown: map[string]bool{}}
	var results []suite.Result
	for _, path := range paths {
		cases, err := flags.find(path)
		if err == nil && len(cases) == 0 && !flags.record {
			err = noTests(path)
		}
		if err != nil {
			return results, err
		}
		for _, c := range cases {
			result := runner.Run(c)
			if tally.Count(result); !flags.json {
				tally.show(result, flags.verbose)
			}
			results = append(results, result)
		}
	}
	if flags.cover || flags.mutate || flags.record {
		if err := tally.measure(flags, paths, results); err != nil {
			return results, err
		}
	}
	return results, tally.finish(flags)
}

func (t *testTally) finish(flags *testFlags) (err error) {
	if flags.json {
		err = stdout.JSON(t)
	} else {
		t.summary(!flags.parent && flags.sets == nil)
	}
	if t.Failed > 0 || slices.ContainsFunc(t.Mutants, mutate.Report.Fails) {
		return errReported
	} else if t.Passed == 0 {
		return errors.New("found no tests, and could record none; see what is wrong with: lanista check")
	}
	return err
}

func watchTests(ctx context.Context, flags *testFlags, paths []string) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	watcher, err := disk.NewWatcher()
	if err != nil {
		return err
	}
	defer watcher.Close()
	for first := true; first || watcher.Wait(ctx); first = false {
		for _, path := range expand(paths) {
			watcher.Add(path)
		}
		results, err := test(flags, paths)
		if first && errors.As(err, new(fault.Input)) {
			return err
		} else if err != nil && !errors.Is(err, errReported) {
			stderr.Line(screen.Plain, "%v", err)
		}
		for _, result := range slices.CompactFunc(results, func(a, b suite.Result) bool { return a.Rules == b.Rules }) {
			if result.Rules != nil {
				watcher.AddRules(result.Rules)
			}
		}
		stdout.Line(screen.Faint, "%s  Waiting for a file to be saved. Ctrl-C stops.\n", time.Now().Format(time.TimeOnly))
	}
	return nil
}
