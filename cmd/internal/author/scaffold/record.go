package scaffold

import (
	"fmt"
	"path/filepath"
	"regexp"

	"lanista/cmd/internal/author/suite"
	"lanista/cmd/internal/play/transcript"
	"lanista/vm"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/textfile"
)

const (
	firstGames  = 3    // recordings of the first mode
	longestGame = 1500 // acts in a recording of any other
)

// record adds the games that will show what each edit changes.
func (d Draft) record(store textfile.Store, dir string, rules *ruleset.Ruleset) error {
	name := filepath.Base(store.Full(dir))
	first, err := rules.Mode("")
	if err != nil {
		return err
	}
	for seed := 1; seed <= firstGames; seed++ {
		game, err := play(rules, first.Name, seed)
		if err != nil {
			return err
		}
		d[goldenPath(first, seed)] = transcript.Record(game, name, transcript.Seats{}, nil)
	}
	for _, mode := range rules.Modes {
		if mode == first || mode.Inner {
			continue
		}
		if game, err := play(rules, mode.Name, 1); err == nil && len(game.Log) <= longestGame {
			d[goldenPath(mode, 1)] = transcript.Record(game, name, transcript.Seats{}, nil)
		}
	}
	return nil
}

var notInFileName = regexp.MustCompile(`[^\w-]`)

func goldenPath(mode *ruleset.Mode, seed int) string {
	return fmt.Sprintf("testdata/%s-%d%s", notInFileName.ReplaceAllString(mode.Name, "_"), seed, suite.Ending)
}

func play(rules *ruleset.Ruleset, mode string, seed int) (*vm.Game, error) {
	lineup, err := entry.Lineup(rules, mode)
	if err != nil {
		return nil, err
	}
	game := lineup.Start(uint64(seed), 0)
	return game, game.Run()
}
