package main

import (
	"context"
	"math"
	"strconv"

	"lanista/cmd/internal/odds"
	"lanista/cmd/internal/odds/sim"
	"lanista/cmd/internal/odds/train"
	"lanista/cmd/lanista/screen"
	"lanista/vm"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

// A trainPage is what came of a course, for a person or as JSON.
type trainPage struct {
	oddsPage `json:"-"`
	course   *train.Course

	File    string         `json:"file"`
	Games   int            `json:"games"`
	Seed    uint64         `json:"seed"`
	Partial bool           `json:"partial,omitempty"`
	Verdict train.Verdict  `json:"verdict,omitempty"`
	Odds    []*odds.Result `json:"odds,omitempty"` // with bots; with the player as each entrant; and as all
}

func (p *trainPage) say(id string, pairs ...state.Value) string {
	return p.Words.Say("ui.train."+id, pairs...)
}

// examine weighs each seating on the same dice, which are not those that the player was taught on.
func (p *trainPage) examine(ctx context.Context, jobs int, progress func(float64)) error {
	verdict, err := p.course.Judge(ctx)
	if err != nil {
		return err
	}
	p.Verdict = verdict
	options := odds.Options{Method: odds.Simulated, Sim: sim.Options{Seed: p.Seed + 1, Games: p.course.ExamGames(), Jobs: jobs}}
	seatings := seatings(len(p.Entrants))
	for i, seats := range seatings {
		options.Seating = p.seating(seats)
		row, err := options.WeighOne(ctx, p.Setup, func(share float64) { progress((float64(i) + share) / float64(len(seatings))) })
		if err != nil || row.Partial {
			return err
		}
		p.Odds = append(p.Odds, row)
	}
	return nil
}

func (p *trainPage) seating(seats []int) odds.Seating {
	players, who := make([]vm.Player, len(p.Entrants)), entry.Players{}
	for _, seat := range seats {
		players[seat], who = p.course.Player, append(who, entry.Player{Entrant: p.Entrants[seat].Name, Who: p.File})
	}
	return func(ruleset.Setup) ([]vm.Player, entry.Players) { return players, who }
}

// seatings returns none of the seats, each alone, and then all.
func seatings(entrants int) [][]int {
	list, all := [][]int{nil}, []int{}
	for seat := range entrants {
		list, all = append(list, []int{seat}), append(all, seat)
	}
	if entrants == 1 {
		return list
	}
	return append(list, all)
}

func (p *trainPage) showSaved() {
	stdout.Line(screen.Plain, "%s", p.say("saved", "count", p.Games, "games", strconv.Itoa(p.Games), "file", quoted(p.File)))
	if p.Partial {
		stdout.Line(screen.Warning, "%s", p.say("stopped"))
	}
}

func (p *trainPage) show() {
	if p.Odds != nil {
		stdout.Gap()
		p.showOdds()
	}
	if p.Verdict == train.Nothing || p.Verdict == train.Stalls {
		stdout.Line(screen.Warning, "%s", p.say(string(p.Verdict)))
	}
	for seat, entrant := range p.Entrants {
		if p.Verdict == train.Learned && seat+1 < len(p.Odds) && worse(p.Odds[seat+1], p.Odds[0], seat) {
			stdout.Line(screen.Warning, "%s", p.say("worse", "who", p.name(entrant.Name)))
		}
	}
}

func (p *trainPage) showOdds() {
	p.heading(p.Odds[0], false)
	rows := [][]string{{""}}
	for _, entrant := range p.Entrants {
		rows[0] = append(rows[0], headings(p.name(entrant.Name))...)
	}
	rows[0] = append(rows[0], headings(p.draw().label)...)
	for i, result := range p.Odds {
		row := []string{screen.Paint(screen.Strong, p.seated(seatings(len(p.Entrants))[i]))}
		for seat := range p.Entrants {
			row = append(row, scoreOf(seat).cell(result))
		}
		rows = append(rows, append(row, p.draw().cell(result)))
	}
	showFigures(rows, 1, len(p.Entrants)+1)
	stdout.Gap()
	stdout.Line(screen.Faint, "%s", p.say("score"))
}

func (p *trainPage) seated(seats []int) string {
	switch len(seats) {
	case 0:
		return p.say("bots")
	case 1:
		return p.say("one", "who", p.name(p.Entrants[seats[0]].Name))
	}
	return p.say("all")
}

// scoreOf measures a seat's score. Of margins, it gives one that is wide enough.
func scoreOf(seat int) measure {
	return measure{of: func(f *odds.Figures) float64 { return f.Entrants[seat].Win + f.Draw/2 }, chance: true}
}

// worse reports whether a seat's score is below that in another result, by more than luck would explain.
func worse(r, than *odds.Result, seat int) bool {
	score := scoreOf(seat).of
	return score(&than.Figures)-score(&r.Figures) > math.Hypot(score(r.Margins), score(than.Margins))
}
