package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"lanista/cmd/internal/disk"
	"lanista/cmd/internal/odds/train"
	"lanista/cmd/lanista/screen"
	"lanista/vm/fault"
	"lanista/vm/rules/textfile"
)

type trainFlags struct {
	gameFlags
	gamesFlags
	file  string
	force bool
}

func init() { register(weighing, trainCommand) }

func trainCommand() *cobra.Command {
	var flags trainFlags
	command := &cobra.Command{
		Use:   "train RULESET [ENTRANT...] -o FILE",
		Short: "Teach a player by letting it play itself",
		Long: "Teach a player by letting it play itself, and save it for --player. It needs no bot.\n" +
			"Ctrl-C stops, and keeps what it has learned.",
		Example: "  lanista train gladiatori retiarius murmillo -o net.player\n" +
			"  lanista sim gladiatori retiarius murmillo --player retiarius=net.player",
		Args: takes(1, anyNumber, aRuleset),
		RunE: func(_ *cobra.Command, args []string) error {
			return saveFailure(flags.train(args))
		},
	}
	flags.gameFlags.add(command)
	flags.gamesFlags.add(command)
	games := command.Flags().Lookup("games")
	games.Usage, games.DefValue = "how many `GAMES` to learn from (default: about two minutes' work for one core)", "0"
	command.Flags().Lookup("seed").Usage = "the same `N` gives the same player (default: at random)"
	command.Flags().StringVarP(&flags.file, "output", "o", "", "the `FILE` to save the player in, such as mine.player")
	command.Flags().BoolVar(&flags.force, "force", false, "replace whatever that file holds")
	return command
}

func (f *trainFlags) train(args []string) error {
	games, err := f.options()
	if err != nil {
		return err
	}
	setup, err := f.setup(args)
	if err != nil {
		return err
	} else if err := f.checkFile(); err != nil {
		return fault.BadInput(err)
	}
	course, err := train.NewCourse(setup, train.Options(games))
	if err != nil {
		return err
	}
	page := &trainPage{oddsPage: oddsPage{setup}, course: course, Seed: games.Seed}
	stderr.Line(screen.Faint, "%s", page.say("begins", "seed", strconv.FormatUint(games.Seed, 10)))
	if err := f.teach(page); err != nil {
		return err
	}
	if !page.Partial {
		err = interruptibly(func(ctx context.Context, progress func(float64)) error { return page.examine(ctx, f.jobs, progress) })
	}
	if errors.Is(err, errStopped) {
		err = nil // the player is whole, and only its figures are missing
	}
	if f.json {
		return cmp.Or(err, stdout.JSON(page))
	}
	page.show()
	return err
}

// teach saves what was learned, however the teaching ends.
func (f *trainFlags) teach(page *trainPage) error {
	err := interruptibly(func(ctx context.Context, progress func(float64)) error {
		return page.course.Teach(ctx, logged(progress))
	})
	if errors.Is(err, train.ErrNothingAsked) {
		return fault.BadInput(err)
	} else if page.Games = page.course.Player.Games; page.Games == 0 {
		return err
	}
	var errSave error
	if page.File, errSave = f.save(page.course.Player.Text()); errSave != nil {
		return errors.Join(err, fault.BadInput(errSave))
	}
	if page.Partial = err != nil; !f.json {
		page.showSaved()
	}
	if errors.Is(err, errStopped) {
		return nil
	}
	return err
}

// logged adds a line now and then where no bar can be drawn, as in a log file.
func logged(progress func(float64)) func(float64) {
	const wait = 10 * time.Second
	last := time.Now()
	return func(share float64) {
		if progress(share); !stderr.Terminal() && time.Since(last) > wait {
			last = time.Now()
			stderr.Line(screen.Faint, "%.0f%%", 100*share)
		}
	}
}

// checkFile refuses before the work what would be refused after it. It spares even another player, which may have taken hours.
func (f *trainFlags) checkFile() error {
	if f.file == "" {
		return fault.Say("ui.train.needs_file")
	} else if _, err := os.Stat(filepath.Dir(f.file) + string(filepath.Separator)); err != nil {
		return textfile.Failed(f.file, "write", err)
	}
	return textfile.Check(disk.Files, f.file, onlyNew(f.force))
}

// save falls back on a new file in the working folder, so that the work is not lost.
func (f *trainFlags) save(text string) (string, error) {
	err := disk.Files.Replace(f.file, text, onlyNew(f.force))
	if err == nil {
		return f.file, nil
	}
	path, errOther := textfile.Create(disk.Files, "taught", ".player", text)
	if errOther != nil {
		return "", err
	}
	stderr.Line(screen.Warning, "%s", tell(err))
	return path, nil
}
