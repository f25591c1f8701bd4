package api

import (
	"context"

	"lanista/cmd/internal/odds"
	"lanista/cmd/internal/odds/exact"
	"lanista/cmd/internal/odds/sim"
	"lanista/cmd/internal/odds/tune"
	"lanista/vm/rules/ruleset"
)

func init() { jobs["tune"] = long((*Service).tune) }

type tuneRequest struct {
	lineupRequest
	All bool `json:"all"` // every pairing of the kinds, in place of the entrants
}

// tune looks for the smallest changes, beside a page's own, that make its line-up even.
func (s *Service) tune(ctx context.Context, request tuneRequest, send func(any)) (any, error) {
	_, tried, err := s.load(request.rulesRequest)
	if err != nil {
		return nil, err
	}
	lineup, err := request.enter(tried)
	if err != nil {
		return nil, err
	}
	setup := *ruleset.Of(lineup)
	if request.All {
		setup.Entrants = odds.Kinds(setup)
	}
	options := odds.Options{Exact: exact.Options{Clock: s.options.Clock}, Sim: sim.Options{Seed: seed}, Progress: stage(send, "tune")}
	report, err := tune.Search(ctx, tune.Request{Setup: setup, All: request.All, Options: options})
	return news{Tuned: report, Done: true}, err
}
