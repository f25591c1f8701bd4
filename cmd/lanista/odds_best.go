package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"lanista/cmd/internal/odds"
	"lanista/cmd/internal/odds/best"
	"lanista/cmd/internal/play/story"
	"lanista/cmd/lanista/screen"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

// A page lists at most so many choices of a question, mistakes of a bot, and fields of a position.
const mostChoices, mostMistakes, mostFacts = 12, 5, 12

func (p oddsPage) value(v best.Value) string { return story.Value(p.Words, v.Value) }

// play tells what best play does.
func (p oddsPage) play(play *best.Play) {
	if stdout.Gap(); len(play.Questions) == 0 {
		stdout.Line(screen.Plain, "%s", p.word("best_unasked"))
		return
	}
	stdout.Line(screen.Heading, "%s", p.word("best"))
	for _, q := range play.Questions {
		p.question(q)
	}
	if play.Mixed {
		stdout.Line(screen.Faint, "  %s", p.word("mixed"))
	}
	if len(play.Bots) > 0 {
		p.botLosses(play)
	}
}

func (p oddsPage) botLosses(play *best.Play) {
	stdout.Gap()
	stdout.Line(screen.Heading, "%s", p.word("bot_losses"))
	for _, bot := range play.Bots {
		p.shortfall(bot, play.Mistakes)
	}
	if stdout.Line(screen.Faint, "  %s", p.word("points")); play.Mixed {
		stdout.Line(screen.Faint, "  %s", p.word("guessable"))
	}
}

func (p oddsPage) question(q *best.Question) {
	stdout.Line(screen.Strong, "  %s", p.word("asked", "who", p.name(q.Entrant), "question", q.Name, "times", fmt.Sprintf("%.2f", q.Asked)))
	shown := q.Choices
	if len(shown) > mostChoices {
		shown = slices.SortedStableFunc(slices.Values(shown), func(a, b *best.Choice) int { return cmp.Compare(b.Taken, a.Taken) })[:mostChoices]
	}
	var rows [][]string
	for _, c := range shown {
		rows = append(rows, []string{"  " + screen.Paint(screen.Plain, p.value(c.Choice)), percentage(c.Taken), chartBar(c.Taken)})
	}
	if showFigures(rows, 1, 1); len(shown) < len(q.Choices) {
		stdout.Line(screen.Faint, "    %s", p.word("rarer", "count", len(q.Choices)-len(shown)))
	}
	var never []string
	for _, c := range q.Choices {
		if c.Never {
			never = append(never, p.value(c.Choice))
		}
	}
	if never != nil {
		stdout.Line(screen.Warning, "    %s", p.word("never", "choices", firstFew(never, 2*mostChoices)))
	}
}

func firstFew(texts []string, most int) string {
	if len(texts) > most {
		texts = append(texts[:most:most], "…")
	}
	return strings.Join(texts, ", ")
}

func points(score float64) string { return fmt.Sprintf("%.2f", 100*score) }

func (p oddsPage) shortfall(bot best.Shortfall, mistakes []*best.Mistake) {
	var names []string
	for _, name := range bot.Entrants {
		names = append(names, p.name(name))
	}
	stdout.Line(screen.Strong, "  %s", p.word("bot_loses", "who", strings.Join(names, ", "), "points", points(bot.Loss)))
	shown := 0
	for _, m := range mistakes {
		if shown == mostMistakes || !slices.Contains(bot.Entrants, m.Entrant) || points(m.Loss) == points(0) {
			continue
		}
		shown++
		stdout.Line(screen.Plain, "    %s", p.word("mistake", "points", points(m.Loss), "question", m.Question, "bot", p.value(m.Bot), "best", p.value(m.Best)))
		if len(m.Example) > 0 {
			stdout.Line(screen.Faint, "      %s", p.word("mostly", "position", p.facts(m.Example)))
		}
	}
}

// facts names each piece once, before its fields.
func (p oddsPage) facts(facts []best.Fact) string {
	var texts []string
	owner := "game"
	for _, fact := range facts {
		text := story.Label(p.Words, "field."+fact.Field, fact.Field) + " " + p.value(fact.Value)
		if fact.Field == "round" {
			text = p.word("round", "number", p.value(fact.Value))
		}
		if fact.Of != owner {
			owner, text = fact.Of, p.name(fact.Of)+": "+text
		}
		texts = append(texts, text)
	}
	return firstFew(texts, mostFacts)
}

func (f *weighFlags) weighStrategy(ctx context.Context, setup ruleset.Setup, options odds.Options, progress func(float64)) (findings, error) {
	field, axes, err := odds.StrategyAxes(setup, f.strategy)
	if err != nil {
		return findings{}, err
	}
	sweep, err := weighRows(ctx, axes, func(values []string) (ruleset.Setup, error) { return entered(setup, field, values) }, options, progress)
	if err != nil || sweep.Partial {
		return findings{}, cmp.Or(err, ctx.Err()) // no mix can be told from a part of the table
	}
	strategy := odds.NewStrategy(field, axes[0].Values, sweep)
	return findings{strategy, func() { oddsPage{setup}.strategy(strategy) }, func() error { return strategyCSV(setup, strategy, sweep.Paths) }}, nil
}

// entered returns the setup with a value of a field for each entrant, in place of any that it gave.
func entered(setup ruleset.Setup, field string, values []string) (_ ruleset.Setup, err error) {
	setup.Entrants = slices.Clone(setup.Entrants)
	for i := 0; i < len(values) && err == nil; i++ {
		entrant := &setup.Entrants[i]
		entrant.Fields = entrant.Fields.Without(field)
		entrant.Fields, err = sweptFields(setup, *entrant, new(state.Record).Add(field, values[i]))
	}
	return setup, err
}

// strategyCSV is a sweep's, with each value's share in its entrant's best mix, and what dominates it.
func strategyCSV(setup ruleset.Setup, s *odds.Strategy, paths []string) error {
	var games []csvGame
	for i, row := range s.Rows {
		keys := slices.Clone(row.Values)
		for _, pick := range []odds.Pick{s.Sides[0].Values[i/len(s.Values)], s.Sides[1].Values[i%len(s.Values)]} {
			keys = append(keys, csvNumber(pick.Share), strings.Join(pick.DominatedBy, " "))
		}
		games = append(games, csvGame{keys, row.Result})
	}
	return oddsCSV(setup, append(slices.Clone(paths), "first_share", "first_dominated_by", "second_share", "second_dominated_by"), games)
}

// pickNames translates values of a field, as they were typed.
func (p oddsPage) pickNames(values ...string) (names []string) {
	for _, value := range values {
		if _, err := strconv.Atoi(value); err != nil {
			value = p.Words.Name(value)
		}
		names = append(names, value)
	}
	return names
}

func (p oddsPage) strategy(s *odds.Strategy) {
	first, second, field := p.name(s.Sides[0].Name), p.name(s.Sides[1].Name), p.field(s.Field)
	p.heading(s.Rows[0].Result, false)
	rows := [][]string{headings(append([]string{""}, p.pickNames(s.Values...)...)...)}
	for i, scores := range s.Scores {
		row := rowHeadings(p.pickNames(s.Values[i]))
		for _, score := range scores {
			row = append(row, screen.Paint(leadStyle(2*score-1), percentage(score)))
		}
		rows = append(rows, row)
	}
	showFigures(rows, 1, len(s.Values))
	stdout.Gap()
	stdout.Line(screen.Faint, "%s", p.word("strategy", "first", first, "second", second, "field", field))
	for _, side := range s.Sides {
		p.mix(side)
	}
	stdout.Gap()
	stdout.Line(screen.Plain, "%s", p.word("mix_score", "who", first, "score", percentage(s.Score)))
	if s.Rows[0].Margins != nil {
		stdout.Line(screen.Warning, "%s", p.word("mix_estimated"))
	}
}

func (p oddsPage) mix(side odds.Side) {
	stdout.Gap()
	stdout.Line(screen.Heading, "%s", p.word("mix", "who", p.name(side.Name)))
	var rows [][]string
	for _, pick := range side.Values {
		note := chartBar(pick.Share)
		if pick.DominatedBy != nil {
			note = screen.Paint(screen.Warning, p.word("dominated", "count", len(pick.DominatedBy), "others", strings.Join(p.pickNames(pick.DominatedBy...), ", ")))
		} else if pick.SameAs != "" {
			note = screen.Paint(screen.Plain, p.word("same_as", "other", p.pickNames(pick.SameAs)[0]))
		}
		rows = append(rows, append(rowHeadings(p.pickNames(pick.Value)), percentage(pick.Share), note))
	}
	showFigures(rows, 1, 1)
}
