package api

import (
	"context"
	"slices"

	"lanista/cmd/internal/author/coverage"
	"lanista/cmd/internal/author/mutate"
	"lanista/cmd/internal/author/suite"
	"lanista/vm/fault"
)

func init() { jobs["reach"] = long((*Service).reach) }

// A reach is what lanista test says with --cover, and then with --mutate.
type reach struct {
	Progress float64          `json:"progress,omitempty"`
	Coverage *coverage.Report `json:"coverage,omitempty"`
	Mutants  *mutate.Report   `json:"mutants,omitempty"`
	Done     bool             `json:"done,omitempty"`
}

func (s *Service) reach(ctx context.Context, request rulesRequest, send func(any)) (any, error) {
	src, rules, err := s.load(rulesRequest{Rules: request.Rules})
	if err != nil {
		return nil, err
	}
	cases, err := suite.Own(src.home)
	if err != nil {
		return nil, err
	}
	var results []suite.Result
	var runner suite.Runner
	for _, c := range cases {
		if results = append(results, runner.Run(c)); ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	own := suite.Under(src.home, results)
	send(reach{Coverage: new(coverage.Of(rules, own).Report())})
	if slices.ContainsFunc(results, func(r suite.Result) bool { return r.Err != nil }) {
		return nil, fault.Say("ui.web.test_mend_first")
	}
	shown := 0.0
	run, err := mutate.Try(ctx, rules, own, func(share float64) {
		if share >= shown+0.01 {
			shown = share
			send(reach{Progress: share})
		}
	})
	if err != nil {
		return nil, err
	}
	return reach{Mutants: new(run.Report()), Done: true}, nil
}
