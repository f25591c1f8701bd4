package api

import (
	"crypto/rand"
	"sync"
	"time"
)

func init() {
	quickCalls["leave"] = quick((*Service).leave)
	quickCalls["close"] = quick((*Service).close)
}

// abandoned is how long an unfinished game lies untouched before it may give way to a new one.
const abandoned = 24 * time.Hour

// openGames holds the games and replays that are open, by ids that cannot be guessed.
type openGames struct {
	mu     sync.Mutex
	items  map[string]*item
	revive func(id string) (any, error) // finds one that is not open
}

type item struct {
	mu    sync.Mutex // a game runs on one goroutine at a time
	value any        // a *game or a *replay
	used  time.Time  // under the lock of openGames
}

// put leaves alone what has the id already.
func (g *openGames) put(id string, value any) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.items == nil {
		g.items = map[string]*item{}
	}
	if g.items[id] != nil {
		return nil
	} else if len(g.items) >= maxGames && !g.makeRoom() {
		return errFull
	}
	g.items[id] = &item{value: value, used: time.Now()}
	return nil
}

// makeRoom closes the oldest replay, or finished or abandoned game. A game in play is never closed for another.
func (g *openGames) makeRoom() bool {
	oldest := ""
	for id, it := range g.items {
		if (it.spare() || time.Since(it.used) > abandoned) && (oldest == "" || it.used.Before(g.items[oldest].used)) {
			oldest = id
		}
	}
	delete(g.items, oldest)
	return oldest != ""
}

// spare reports whether nothing is lost by closing it.
func (it *item) spare() bool {
	g, ok := it.value.(*game)
	if !ok || !it.mu.TryLock() {
		return !ok
	}
	defer it.mu.Unlock()
	return g.kept != "" && g.Game.Done()
}

func (g *openGames) get(id string) *item {
	g.mu.Lock()
	defer g.mu.Unlock()
	it := g.items[id]
	if it != nil {
		it.used = time.Now()
	}
	return it
}

// with lends a game or a replay to use alone.
func with[T any](g *openGames, id string, use func(T) (any, error)) (any, error) {
	if g.get(id) == nil {
		value, err := g.revive(id)
		if err == nil {
			err = g.put(id, value)
		}
		if err != nil {
			return nil, err
		}
	}
	it := g.get(id)
	if it == nil {
		return nil, errGone
	}
	it.mu.Lock()
	defer it.mu.Unlock()
	if value, ok := it.value.(T); ok {
		return use(value)
	}
	return nil, errGone
}

// A ticket names a game or a replay.
type ticket struct {
	ID    string `json:"id"`
	Rules string `json:"rules,omitempty"` // whose it is
	Event bool   `json:"event,omitempty"` // it is for the Referee page
}

func (s *Service) hold(value any, src *source) (ticket, error) {
	t := ticket{ID: rand.Text(), Rules: src.id}
	if g, ok := value.(*game); ok {
		t.Event = g.event
		_ = s.keep(t.ID, g) // the first look at it tries again, and tells of a failure
	}
	return t, s.games.put(t.ID, value)
}

// leave frees the room of a game, which stays kept.
func (s *Service) leave(request ticket) (any, error) {
	s.games.mu.Lock()
	defer s.games.mu.Unlock()
	delete(s.games.items, request.ID)
	return struct{}{}, nil
}

// close deletes a game, or ends a replay.
func (s *Service) close(request ticket) (any, error) {
	if err := s.options.Games.remove(request.ID); err != nil {
		return nil, err
	}
	return s.leave(request)
}
