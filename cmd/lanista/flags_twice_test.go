package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

func TestNoFlagIsDroppedWhenGivenTwice(t *testing.T) {
	for _, listed := range rootCommand().Commands() {
		listed.Flags().VisitAll(func(flag *pflag.Flag) {
			command, _, _ := rootCommand().Find([]string{listed.Name()})
			name := "--" + flag.Name
			if err := command.ParseFlags([]string{name + "=1", name + "=0"}); err != nil {
				t.Fatal(err)
			}
			list, isList := command.Flag(flag.Name).Value.(pflag.SliceValue)
			addsUp := isList && slices.Equal(list.GetSlice(), []string{"1", "0"})
			if err := checkRepeats(command); !addsUp && (err == nil || !strings.Contains(err.Error(), name+" is given twice")) {
				t.Errorf("%s %s: %v", command.Name(), name, err)
			}
		})
	}
}
