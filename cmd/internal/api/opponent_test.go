package api

import (
	"path/filepath"
	"strings"
	"testing"

	"lanista/cmd/internal/odds/train"
	"lanista/cmd/trial"
	"lanista/cmd/trial/must"
)

func against(opponent string, more ...any) object {
	request := object{"rules": "pig", "sets": []string{"goal=20"}, "seed": "1", "opponent": opponent,
		"entrants": []row{person("", "name", "Ann"), {Cells: map[string]string{"name": "Ben"}}}}
	for i := 0; i < len(more); i += 2 {
		request[more[i].(string)] = more[i+1]
	}
	return request
}

func pigPlayer(t *testing.T, dir string) binary {
	course := must.Get(train.NewCourse(trial.Open(t, dir+" --set goal=20"), train.Options{Seed: 1, Games: 100}))
	must.Do(t, course.Teach(t.Context(), func(float64) {}))
	return binary{"ben.player", []byte(course.Player.Text())}
}

// holdOn plays a game out with Ann holding at once, and returns its transcript.
func (c *client) holdOn(id string) string {
	for now := ask[playDisplay](c, "look", object{"id": id}); !now.Over; {
		if now.Scene.Question == nil {
			c.Fatalf("the game stands still: %+v", now)
		}
		now = ask[playDisplay](c, "answer", object{"id": id, "turn": now.Turn, "option": 0})
	}
	return ask[Download](c, "transcript", object{"id": id}).Text
}

func (c *client) restart() { c.service = New(c.service.options) }

func TestTheOpponentIsToldAndOutlastsARestart(t *testing.T) {
	dir := pig(t)
	c, file := serve(t, dir), pigPlayer(t, dir)
	for opponent, want := range map[string]struct{ told, lacks string }{
		"random": {"random choices", ""}, "best": {"best play", "best"}, "trained": {"the trained player ben.player", "ben.player"},
	} {
		id, now := c.start(against(opponent, "player", file))
		if !strings.Contains(told(now.display), "Players: Ann (a person); Ben ("+want.told+").") {
			t.Errorf("%s is not told: %s", opponent, told(now.display))
		}
		unbroken := c.holdOn(id)

		id, _ = c.start(against(opponent, "player", file))
		c.restart()
		now = ask[playDisplay](c, "look", object{"id": id})
		if must.Equal(t, now.Lacks, want.lacks); now.Lacks != "" {
			must.Equal(t, ask[playDisplay](c, "answer", object{"id": id, "turn": now.Turn, "option": 0}).Turn, now.Turn)
			c.reply("seat", object{"id": id, "turn": now.Turn, "opponent": opponent, "player": file})
		}
		must.Equal(t, c.holdOn(id), unbroken)
	}
}

func TestTheBotCanTakeTheSeatOfALostFile(t *testing.T) {
	dir := pig(t)
	c := serve(t, dir)
	id, _ := c.start(against("trained", "player", pigPlayer(t, dir), "entrants", []row{{Cells: map[string]string{"name": "Ben"}}, person("", "name", "Ann")}))
	c.restart()
	now := ask[playDisplay](c, "seat", object{"id": id, "opponent": "trained", "player": binary{"notes.txt", []byte("hello")}})
	if now.Lacks != "ben.player" || !strings.Contains(now.Refused, "notes.txt") {
		t.Errorf("another kind of file is taken: %+v", now)
	}
	now = ask[playDisplay](c, "seat", object{"id": id, "opponent": "bot"})
	if c.holdOn(id); !strings.Contains(told(now.display), "Ben (the trained player ben.player, then the ruleset's bot)") {
		t.Error(told(now.display))
	}
}

func TestATranscriptCannotMakeTheServerReadAFile(t *testing.T) {
	dir := pig(t)
	c, file := serve(t, dir), pigPlayer(t, dir)
	path := filepath.ToSlash(filepath.Join(dir, file.Name))
	must.Do(t, trial.Files.Replace(path, string(file.Data), nil))
	id, _ := c.start(against("random"))
	text := strings.Replace(ask[Download](c, "transcript", object{"id": id}).Text, "player Ben random", `player Ben "`+path+`"`, 1)
	replay := ask[ticket](c, "open", object{"rules": "pig", "file": []byte(text)})
	must.Equal(t, ask[playDisplay](c, "look", object{"id": ask[ticket](c, "resume", object{"id": replay.ID}).ID}).Lacks, file.Name)
	must.Equal(t, c.refusal("start", against(path)), Missing)
}

func TestAFormIsToldWhetherItsOpponentCanPlay(t *testing.T) {
	dir := pig(t)
	c, file := serve(t, dir), pigPlayer(t, dir)
	must.Equal(t, ask[verdict](c, "opponent", against("best")).Ready, true)
	three := against("best", "entrants", []row{person("", "name", "Ann"), {Kind: "Ben"}, {Kind: "Cy"}})
	if got := ask[verdict](c, "opponent", three); got.Ready || len(got.Reasons) != 1 || !strings.Contains(got.Reasons[0].Text, "train") {
		t.Errorf("three sides: %+v", got)
	}
	c.problems("start", three)
	if got := ask[verdict](c, "opponent", against("best", "entrants", []row{{Kind: "Ann"}})); got.Ready || got.Reasons != nil {
		t.Errorf("a fault of the form is laid at the opponent's door: %+v", got)
	}
	if got := ask[verdict](c, "opponent", against("trained", "player", file)); !got.Ready || got.Notes != nil {
		t.Errorf("on its own rules: %+v", got)
	}
	if got := ask[verdict](c, "opponent", against("trained", "player", file, "sets", []string{"goal=30"})); !got.Ready || len(got.Notes) != 1 {
		t.Errorf("on other rules: %+v", got)
	}
}
