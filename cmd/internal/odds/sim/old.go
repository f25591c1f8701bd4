package sim

import (
	"context"

	"lanista/cmd/internal/odds/odds"
	"lanista/vm/rules/ruleset"
)

// Sharing is for package survey.
func (o Options) Sharing(func(float64)) Options { return o }

// Run is for the pages, until they call odds.Weigh.
func Run(ctx context.Context, setup ruleset.Setup, options Options) (*odds.Result, error) {
	lineup, err := setup.Lineup()
	if err != nil {
		return nil, err
	}
	gauge := odds.NewGauge(lineup)
	t, err := Play(ctx, []Game{{Setup: setup, Measure: gauge.Read, Size: gauge.Size()}}, options, func(float64) {})
	if err != nil {
		return nil, err
	}
	var means, margins []float64
	for j, span := range gauge.Bounds() {
		s := t.Sums[0].Readings[j]
		means, margins = append(means, s.Mean()), append(margins, s.Margin(min(span[0], s.Low), max(span[1], s.High)))
	}
	return &odds.Result{Method: odds.Simulated, Figures: gauge.Figures(means), Margins: new(gauge.Figures(margins)), Games: t.Games, Partial: t.Games < options.Count()}, nil
}
