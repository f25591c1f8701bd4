package api

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lanista/cmd/trial/must"
)

func TestKeptGamesAreListedAndDeleted(t *testing.T) {
	c := serve(t, "")
	must.Equal(t, len(ask[[]listedGame](c, "games", object{})), 0)
	bout, _ := c.start(object{"dice": true, "entrants": []row{person("retiarius", "name", "Flamma"), {Kind: "murmillo"}}})
	event := ask[ticket](c, "event", circus(club)).ID
	c.finish(event)
	folder, torn := c.service.options.Games.Folder, strings.Repeat("A", 26)
	must.Do(t, os.WriteFile(filepath.Join(folder, torn+".golden"), []byte("\xff"), 0o666))
	games := map[string]listedGame{}
	for _, g := range ask[[]listedGame](c, "games", object{}) {
		games[g.ID] = g
	}
	must.Equal(t, strings.Join(games[bout].Entrants, " "), "Flamma murmillo")
	if len(games) != 3 || games[bout].Over || games[bout].Event || !games[event].Over || !games[event].Event || games[event].Rules != "ludi-circenses" {
		t.Errorf("%+v", games)
	}
	for id := range games {
		ask[object](c, "close", object{"id": id})
	}
	must.Equal(t, len(must.Get(os.ReadDir(folder))), 0)
}

func TestAGameThatWasKeptWithItsTurnAloneGoesOn(t *testing.T) {
	c := serve(t, "")
	id, _ := c.start(object{"dice": true})
	text := "# turn 7\n" + ask[Download](c, "transcript", object{"id": id}).Text
	must.Do(t, os.WriteFile(filepath.Join(c.service.options.Games.Folder, id+".golden"), []byte(text), 0o666))
	c.restart()
	now := ask[playDisplay](c, "answer", object{"id": id, "turn": 7, "typed": "3"})
	if now.Turn != 8 || now.Faults != nil {
		t.Errorf("%+v", now)
	}
}

func TestEveryModeCanBeWatchedFromItsStart(t *testing.T) {
	c := serve(t, "")
	for _, mode := range []string{"ave-imperator ", "gladiatori ", "ludi-circenses race", "ludi-circenses games", "ludi-munera munera"} {
		rules, name, _ := strings.Cut(mode, " ")
		_, whole := c.start(object{"rules": rules, "mode": name, "seed": "1"})
		id, now := c.start(object{"rules": rules, "mode": name, "seed": "1", "watch": true})
		if now.Over || !now.More {
			t.Errorf("%s is over at once", mode)
		}
		c.restart()
		for now.More {
			next := ask[playDisplay](c, "next", object{"id": id, "turn": now.Turn, "watch": true})
			if before, after := told(now.display), told(next.display); after == before || !strings.HasPrefix(after, before) {
				t.Fatalf("%s went from\n%s\nto\n%s", mode, before, after)
			}
			now = next
		}
		must.Equal(t, told(now.display), told(whole.display))
	}
}

func TestWhatIsUndoneIsRedoneUntilSomethingElseIsAnswered(t *testing.T) {
	c := serve(t, pig(t))
	id, now := c.start(object{"dice": true, "entrants": []row{person("", "name", "Ann"), person("", "name", "Ben")}})
	move := func(name, typed string) {
		now = ask[playDisplay](c, name, object{"id": id, "turn": now.Turn, "typed": typed})
	}
	move("answer", "5")
	move("answer", "hold")
	for _, name := range []string{"undo", "undo", "redo", "redo"} {
		move(name, "")
	}
	must.Equal(t, shown(now.display, 0, "score"), "5")
	move("undo", "")
	move("undo", "")
	if move("answer", "4"); now.CanRedo {
		t.Error("the answer to another die can be redone")
	}
}

func TestFinishedGamesGiveWayAndComeBack(t *testing.T) {
	c := serve(t, pig(t))
	first, _ := c.start(object{})
	for range maxGames {
		c.start(object{})
	}
	must.Equal(t, ask[playDisplay](c, "look", object{"id": first}).Over, true)
}
