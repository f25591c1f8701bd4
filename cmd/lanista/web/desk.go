package web

import (
	"crypto/rand"
	"sync"
	"time"
)

// abandoned is how long an unfinished game lies untouched before it may give way to a new one.
const abandoned = 24 * time.Hour

// A desk holds the games and replays that are open, by ids that cannot be guessed.
type desk struct {
	mu     sync.Mutex
	items  map[string]*item
	revive func(id string) (any, error) // finds one that is not open
}

type item struct {
	mu    sync.Mutex // a game runs on one goroutine at a time
	value any        // a *game or a *replay
	used  time.Time  // under the desk's lock
}

// put leaves alone what has the id already.
func (d *desk) put(id string, value any) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.items == nil {
		d.items = map[string]*item{}
	}
	if d.items[id] != nil {
		return nil
	} else if len(d.items) >= MaxGames && !d.makeRoom() {
		return errFull
	}
	d.items[id] = &item{value: value, used: time.Now()}
	return nil
}

// makeRoom closes the oldest replay or abandoned game. A game in play is never closed for another.
func (d *desk) makeRoom() bool {
	oldest := ""
	for id, it := range d.items {
		_, spare := it.value.(*replay)
		if (spare || time.Since(it.used) > abandoned) && (oldest == "" || it.used.Before(d.items[oldest].used)) {
			oldest = id
		}
	}
	delete(d.items, oldest)
	return oldest != ""
}

func (d *desk) get(id string) *item {
	d.mu.Lock()
	defer d.mu.Unlock()
	it := d.items[id]
	if it != nil {
		it.used = time.Now()
	}
	return it
}

// with lends a game or a replay to use alone.
func with[T any](d *desk, id string, use func(T) (any, error)) (any, error) {
	if d.get(id) == nil {
		value, err := d.revive(id)
		if err == nil {
			err = d.put(id, value)
		}
		if err != nil {
			return nil, err
		}
	}
	it := d.get(id)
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
}

func (s *Server) keep(value any, o *offer) (any, error) {
	id := rand.Text()
	return ticket{id, o.id}, s.desk.put(id, value)
}

func (s *Server) close(request ticket) (any, error) {
	s.desk.mu.Lock()
	defer s.desk.mu.Unlock()
	delete(s.desk.items, request.ID)
	s.discard(request.ID)
	return struct{}{}, nil
}
