// Package api is all that a page can ask, as named calls on JSON. A host, such as the web server, carries the calls,
// and supplies the files: a ruleset.Home with its Store, a Shelf, a Watcher and a Keeper.
package api

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"lanista/vm/rules/ruleset"
)

// The limits of one Service.
const (
	maxSets  = 2000 // changes to the rules in one request
	maxFiles = 5000 // in a ruleset, or in what is opened onto the shelf
	maxGames = 32   // games and replays that are open
)

// Options are what a host supplies.
type Options struct {
	Home     *ruleset.Home // comes before the bundled rulesets; may be nil
	Language string        // comes before the browser's own; may be ""
	Shelf    Shelf
	Games    Keeper
	Clock    func() time.Duration // of processor time, which bounds exact odds; nil goes by the wall clock
	Book     string               // the address at which the host shows what the call "book" returns
}

// A Service answers calls, from any goroutine.
type Service struct {
	options Options
	run     string // tells a page that the replays which it remembers were another run's
	sources *stock
	games   openGames
	weighed memory
	solver  solver
}

// New returns a Service with no game open.
func New(options Options) *Service {
	s := &Service{options: options, run: rand.Text(), sources: newStock(options.Home, options.Shelf)}
	s.games.revive, s.solver.turn = s.revive, make(chan struct{}, 1)
	return s
}

type call func(s *Service, ctx context.Context, request []byte, send func(any)) (any, error)

// Each file lists its own calls here. Quick calls only reply; jobs work for long, and send news as they go.
var quickCalls, jobs = map[string]call{}, map[string]call{}

// Saves is the call that sends news of saved files. It does no work, and ends only with its context.
const Saves = "saves"

// Quick returns the names of the calls that only reply.
func Quick() []string { return slices.Sorted(maps.Keys(quickCalls)) }

// Jobs returns the names of the calls that work for long.
func Jobs() []string { return slices.Sorted(maps.Keys(jobs)) }

func find(name string) call {
	if name == Saves {
		return long((*Service).saves)
	} else if job := jobs[name]; job != nil {
		return job
	}
	return quickCalls[name]
}

// Call answers a request. Before it returns, all but a quick call may send news, from several goroutines at once.
// For an error, the host gives the page Problems(err) in place of the reply.
func (s *Service) Call(ctx context.Context, name string, request []byte, send func(news []byte)) (reply []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = &Refusal{Internal, "", fmt.Sprint("Lanista has a fault of its own; please report it: ", cause)}
		}
	}()
	work := find(name)
	if work == nil {
		return nil, &Refusal{Missing, "", fmt.Sprintf("there is no call %q", name)}
	}
	result, err := work(s, ctx, request, func(news any) {
		if data, err := json.Marshal(news); err == nil {
			send(data)
		}
	})
	if err != nil {
		return nil, s.worded(err, request)
	}
	return json.Marshal(result)
}

func long[Request any](work func(*Service, context.Context, Request, func(any)) (any, error)) call {
	return func(s *Service, ctx context.Context, data []byte, send func(any)) (any, error) {
		var request Request
		if err := json.Unmarshal(data, &request); err != nil {
			return nil, Unread(err)
		}
		return work(s, ctx, request, send)
	}
}

func quick[Request any](work func(*Service, Request) (any, error)) call {
	return long(func(s *Service, _ context.Context, request Request, _ func(any)) (any, error) {
		return work(s, request)
	})
}
