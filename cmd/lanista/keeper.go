package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"lanista/cmd/internal/author/suite"
	"lanista/cmd/internal/disk"
	"lanista/cmd/internal/play/session"
	"lanista/cmd/internal/play/transcript"
	"lanista/cmd/lanista/prompt"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/textfile"
)

// continuedBy lets a game's text replace only that game, as it is or as it was earlier.
func continuedBy(text, path string, words *lang.Catalog) textfile.Rule {
	return func(old string) error {
		if transcript.Continues(text, old) {
			return nil
		}
		message := "ui.holds_finished"
		if t, err := transcript.Parse(path, old); err != nil || t.Typed() {
			message = "ui.holds_other"
		} else if t.Paused {
			message = "ui.holds_unfinished"
		}
		return errors.New(words.Say(message, "file", quoted(path)))
	}
}

// A keeper holds a game in its file. While that cannot be written, it holds the game in a spare one.
type keeper struct {
	game  *session.Session
	path  string
	force bool   // until the first save
	last  string // what the file held when it was last read or written
	spare *keeper
}

func newKeeper(game *session.Session, path string, force bool) *keeper {
	k := &keeper{game: game, path: path, force: force}
	if game.Earlier != nil && disk.Files.Same(game.Earlier.Name, path) {
		k.last = game.Saved().Text()
	}
	return k
}

func (k *keeper) rule(text string) textfile.Rule {
	return textfile.Rule(func(old string) error {
		if textfile.Unchanged(k.last)(old) == nil {
			return nil
		}
		err := continuedBy(text, k.path, k.game.Words)(old)
		if err != nil && k.last != "" {
			return errors.New(k.game.Words.Text("ui.changed_meanwhile", nil))
		}
		return err
	}).Unless(k.force)
}

func (k *keeper) check() error {
	return textfile.Check(disk.Files, k.path, k.rule(k.game.Text(k.path)))
}

func (k *keeper) write() error {
	text := k.game.Text(k.path)
	err := disk.Files.Replace(k.path, text, k.rule(text))
	if err == nil {
		k.last, k.force = text, false
		k.dropSpare()
	}
	return err
}

// keep saves the game. If only a spare file could be written, the error is a prompt.KeptAside.
func (k *keeper) keep() error {
	err := k.write()
	if err == nil {
		return nil
	} else if k.spare != nil && k.spare.write() == nil || k.makeSpare() {
		return prompt.KeptAside{Cause: err, Where: k.game.Words.Say("ui.kept_aside", "file", quoted(k.spare.path))}
	}
	return errors.Join(err, errors.New(k.game.Words.Text("ui.screen.unsaved", nil)))
}

// makeSpare tries beside the file, then here, and then a folder that no other user can read.
func (k *keeper) makeSpare() bool {
	if k.spareIn(filepath.Dir(k.path)) || k.spareIn(".") {
		return true
	}
	dir, err := os.MkdirTemp("", "lanista-")
	defer os.Remove(dir) // if it is empty
	return err == nil && k.spareIn(dir)
}

func (k *keeper) spareIn(dir string) bool {
	stem := filepath.Join(dir, strings.TrimSuffix(filepath.Base(k.path), filepath.Ext(k.path))+"-spare")
	text := k.game.Text(stem)
	path, err := textfile.Create(disk.Files, stem, suite.Ending, text)
	if err == nil {
		k.dropSpare()
		k.spare = &keeper{game: k.game, path: path, last: text}
	}
	return err == nil
}

// dropSpare removes a spare that is out of date, unless somebody has taken it up.
func (k *keeper) dropSpare() {
	if k.spare != nil && textfile.Check(disk.Files, k.spare.path, textfile.Unchanged(k.spare.last)) == nil {
		_ = os.Remove(k.spare.path) // at worst an earlier copy stays
	}
	k.spare = nil
}
