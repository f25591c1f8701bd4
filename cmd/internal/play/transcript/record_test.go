package transcript_test

import (
	"testing"

	"lanista/cmd/internal/play/transcript"
	"lanista/cmd/trial"
	"lanista/cmd/trial/must"
	"lanista/vm"
)

func TestPiecesAndHexesSurviveATranscript(t *testing.T) {
	setup := trial.Write(t, `
		[board]
		shape = "hexagon"
		radius = 2
		[state.item]
		hex = { type = "hex" }
		holders = []
		[modes.m]
		entrants = 2
		pieces = { item = 2 }
		setup = "x"`, `function hook.x(a, b)
		local item = spawn("item", { hex = ask(a, "where", hex.all()), holders = { b, { a.name, "7", 7 } } })
		say("got", { who = lot(game, "pick", { a, b, item }, { 0, 1, 1 }), text = "a \"b\"\n\\ #c", half = 0.5, row = { n = true } })
		end`)
	setup.Entrants = []vm.Entrant{{Name: `Marcus "Rufus" Jr.`}, {Name: "007"}}
	game := must.Get(setup.Lineup()).Start(1, 0)
	must.Do(t, game.Run())
	text := transcript.Record(game, "g", transcript.Seats{}, nil)
	saved, err := transcript.Parse("saved", text)
	must.Do(t, err)
	must.Do(t, saved.Test(setup.Rules, transcript.Options{}))
	updated, err := saved.Update(setup.Rules)
	must.Do(t, err)
	must.Equal(t, updated, text)
}
