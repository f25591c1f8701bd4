package web

import (
	"os"
	"path/filepath"
	"testing"

	"lanista/cmd/internal/odds/train"
	"lanista/cmd/trial"
	"lanista/cmd/trial/must"
)

func TestAChoiceOutlastsAChangeOfLanguage(t *testing.T) {
	onlyLong(t)
	b := visit(t, "")
	b.choose(entrant(1, "[name=kind]"), "murmillo")
	b.choose("#opponent", "random")
	b.choose("#language", "es")
	must.Equal(t, b.text(entrant(1, "[name=kind]")+", #opponent"), "murmillo\nrandom")
}

func TestAnOpponentIsChosenOnTheForm(t *testing.T) {
	onlyLong(t)
	dir := pig(t)
	b := visit(t, dir)
	b.fill(`[data-path="options.goal"]`, "12")
	b.click("#add")
	b.choose("#opponent", "best")
	b.wait(".opponent .problems")
	b.expect(".opponent .problems", "train")
	b.wait("#start:disabled")
	b.click(entrant(3, ".remove"))
	b.wait("#start:enabled")
	b.expect(".opponent", "ready")
	b.click("#start")
	b.expect(".lines", "Ben (best play)")
	b.playOut()

	course := must.Get(train.NewCourse(trial.Open(t, dir), train.Options{Seed: 1, Games: 50}))
	file := filepath.Join(t.TempDir(), "ben.player")
	must.Do(t, course.Teach(t.Context(), func(float64) {}), os.WriteFile(file, []byte(course.Player.Text()), 0o666))
	b.click("#new-game")
	b.fill("#seed", "1")
	b.choose("#opponent", "trained")
	b.wait("#start:disabled")
	b.upload("#player-file", file)
	b.wait(".opponent .notice") // it was taught with another goal
	b.click("#start")
	b.expect(".lines", "Ben (the trained player ben.player)")

	b.restart()
	b.reload()
	b.expect("#lacks", "ben.player")
	b.upload("#player-file", file)
	b.wait(".answer")
	b.playOut()
}
