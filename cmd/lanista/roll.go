package main

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/spf13/cobra"

	"lanista/cmd/internal/play/transcript"
	"lanista/cmd/lanista/screen"
	"lanista/vm/dice"
	"lanista/vm/fault"
)

type rollFlags struct {
	outputFlags
	seed      string
	odds, csv bool
}

func init() { register(weighing, rollCommand) }

func rollCommand() *cobra.Command {
	var flags rollFlags
	command := &cobra.Command{
		Use:     "roll DICE",
		Short:   "Roll dice, or show their exact odds",
		Example: "  lanista roll \"2d6+1\"\n  lanista roll \"4d6kh3\" --seed 7\n  lanista roll \"3d6\" --odds",
		Args:    takes(1, anyNumber, "dice, such as 2d6+1"),
		RunE:    func(_ *cobra.Command, args []string) error { return roll(&flags, strings.Join(args, " ")) },
	}
	flags.add(command)
	command.Flags().StringVar(&flags.seed, "seed", "", "the same `N` gives the same roll")
	command.Flags().BoolVar(&flags.odds, "odds", false, "show the chance of each total, and roll nothing")
	command.Flags().BoolVar(&flags.csv, "csv", false, "print the odds as CSV")
	command.MarkFlagsMutuallyExclusive("json", "csv")
	command.MarkFlagsMutuallyExclusive("seed", "odds")
	command.MarkFlagsMutuallyExclusive("seed", "csv")
	return command
}

func roll(flags *rollFlags, text string) error {
	expr, err := dice.Parse(text)
	if err != nil {
		return fault.BadInput(err)
	}
	if flags.odds || flags.csv {
		return rollOdds(flags, expr)
	}
	seed := rand.Uint64()
	if flags.seed != "" {
		seed = transcript.ParseSeed(flags.seed)
	}
	stream := dice.NewKey(seed, 0).Stream()
	total, faces := expr.Roll(&stream)
	if flags.json {
		return stdout.JSON(map[string]any{"dice": expr.String(), "total": total, "faces": append([]int{}, faces...)})
	}
	stdout.Painted(screen.Paint(screen.Strong, fmt.Sprint(total)) + screen.Paint(screen.Faint, fmt.Sprintf("  %s: %v", expr, faces)))
	return nil
}
