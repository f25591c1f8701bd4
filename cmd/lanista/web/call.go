package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"lanista/vm/fault"
)

// A refusal is a request that the server will not meet, as against one that meets a fault in users' files.
type refusal struct {
	status     int
	word, text string // the page says "ui.web.WORD" instead of the text
}

func (r *refusal) Error() string { return r.text }

var (
	errGone     = &refusal{http.StatusNotFound, "gone", "there is no such game"}
	errFull     = &refusal{http.StatusTooManyRequests, "full", "too many games are open"}
	errBusy     = &refusal{http.StatusTooManyRequests, "busy", "too much is going on at once"}
	errTooLarge = &refusal{http.StatusRequestEntityTooLarge, "too_large", "the request is too large"}
)

// A problem is something amiss, for the page to show in place.
type problem struct {
	Where   string `json:"where,omitempty"`
	Text    string `json:"text"`
	Word    string `json:"word,omitempty"`
	Entrant int    `json:"entrant,omitempty"` // the row of the form, from 1
}

type troubled struct {
	Problems []problem `json:"problems"`
}

func problems(err error) []problem {
	var refused *refusal
	if errors.As(err, &refused) {
		return []problem{{Text: refused.text, Word: refused.word}}
	}
	var faults fault.List
	faults.Add(err)
	var all []problem
	for _, f := range faults {
		if f.Place.File == formFile {
			all = append(all, problem{Text: f.Text, Entrant: f.Place.Line})
		} else {
			all = append(all, problem{Text: f.Text, Where: f.Place.String()})
		}
	}
	return all
}

// call makes a handler that reads and writes JSON.
func call[Request any](work func(Request) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var request Request
		if err := read(r, &request); err != nil {
			reply(w, nil, err)
			return
		}
		result, err := work(request)
		reply(w, result, err)
	}
}

func read(r *http.Request, request any) error {
	if r.ContentLength > MaxRequest {
		return errTooLarge
	}
	err := json.NewDecoder(r.Body).Decode(request)
	if errors.As(err, new(*http.MaxBytesError)) {
		return errTooLarge
	} else if err != nil {
		return &refusal{http.StatusBadRequest, "", fmt.Sprint("the request cannot be read: ", err)}
	}
	return nil
}

// reply answers a fault in the rules or in an entry with 200, since finding it is what was asked for.
func reply(w http.ResponseWriter, result any, err error) {
	w.Header().Set("Content-Type", "application/json")
	var refused *refusal
	if errors.As(err, &refused) {
		w.WriteHeader(refused.status)
	}
	if err != nil {
		result = troubled{problems(err)}
	}
	_ = json.NewEncoder(w).Encode(result) // the page may have gone
}

// A stream sends server-sent events, from any goroutine.
type stream struct {
	mu sync.Mutex
	w  http.ResponseWriter
}

func newStream(w http.ResponseWriter) *stream {
	w.Header().Set("Content-Type", "text/event-stream")
	return &stream{w: w}
}

// send ignores failure: if the page has gone, the request's context says so.
func (s *stream) send(news any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	data, _ := json.Marshal(news)
	control := http.NewResponseController(s.w)
	_ = control.SetWriteDeadline(time.Now().Add(transferTime))
	fmt.Fprintf(s.w, "data: %s\n\n", data)
	_ = control.Flush()
	_ = control.SetWriteDeadline(time.Time{})
}
