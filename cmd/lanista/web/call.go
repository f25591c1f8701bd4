package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync"
	"time"

	"lanista/cmd/internal/api"
)

var (
	errBusy    = &api.Refusal{Cause: api.Busy, Word: "busy", Text: "too much is going on at once"}
	errTooLong = &api.Refusal{Cause: api.Busy, Word: "too_long", Text: "this took too long"}
)

var statuses = map[api.Cause]int{
	api.Unreadable: http.StatusBadRequest,
	api.Missing:    http.StatusNotFound,
	api.TooLarge:   http.StatusRequestEntityTooLarge,
	api.Busy:       http.StatusTooManyRequests,
	api.Internal:   http.StatusInternalServerError,
}

// status returns that of a refusal, or else the usual one.
func status(err error, usual int) int {
	if refused := new(api.Refusal); errors.As(err, &refused) {
		return statuses[refused.Cause]
	}
	return usual
}

func (s *Server) serveCall(name string) http.HandlerFunc {
	return withBody(func(ctx context.Context, request []byte, out *answer) ([]byte, error) {
		return s.service.Call(ctx, name, request, out.send)
	})
}

// serveJob works until the page stops listening.
func (s *Server) serveJob(name string) http.HandlerFunc {
	return withBody(func(ctx context.Context, request []byte, out *answer) ([]byte, error) {
		queue, leave := context.WithTimeout(ctx, queueTime)
		defer leave()
		if !s.jobs.take(queue) {
			return nil, errBusy
		}
		defer s.jobs.free()
		ctx, cancel := context.WithTimeout(ctx, jobTime)
		defer cancel()
		reply, err := s.service.Call(ctx, name, request, out.send)
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			err = errTooLong
		}
		return reply, err
	})
}

func (s *Server) serveSaves(w http.ResponseWriter, r *http.Request) {
	out := &answer{w: w}
	select {
	case s.streams <- struct{}{}:
		defer s.streams.free()
		_, _ = s.service.Call(r.Context(), api.Saves, []byte("{}"), out.send) // it ends when nobody is left to tell
	default:
		out.end(nil, errBusy)
	}
}

func (s *Server) serveBook(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	request, _ := json.Marshal(map[string]any{"lang": query["lang"], "rules": query.Get("rules"), "sets": query["set"]}) // texts cannot fail
	var book api.Download
	reply, err := s.service.Call(r.Context(), "book", request, nil)
	if err == nil {
		err = json.Unmarshal(reply, &book)
	}
	if err != nil {
		http.Error(w, err.Error(), status(err, http.StatusUnprocessableEntity))
		return
	}
	w.Header().Set("Content-Security-Policy", bookPolicy)
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = io.WriteString(w, book.Text)
}

func withBody(work func(ctx context.Context, request []byte, out *answer) ([]byte, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		out := &answer{w: w}
		if request, err := read(r); err != nil {
			out.end(nil, err)
		} else {
			out.end(work(r.Context(), request, out))
		}
	}
}

func read(r *http.Request) ([]byte, error) {
	if r.ContentLength > MaxRequest {
		return nil, api.ErrTooLarge
	}
	request, err := io.ReadAll(r.Body)
	if errors.As(err, new(*http.MaxBytesError)) {
		return nil, api.ErrTooLarge
	} else if err != nil {
		return nil, api.Unread(err)
	}
	return request, nil
}

// An answer is plain JSON or, once there is news, server-sent events of which the reply is the last.
// It ignores failure: if the page has gone, the request's context says so.
type answer struct {
	mu        sync.Mutex
	w         http.ResponseWriter
	streaming bool
}

func (a *answer) send(news []byte) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.streaming = true
	a.w.Header().Set("Content-Type", "text/event-stream")
	control := http.NewResponseController(a.w)
	_ = control.SetWriteDeadline(time.Now().Add(transferTime))
	fmt.Fprintf(a.w, "data: %s\n\n", news)
	_ = control.Flush()
	_ = control.SetWriteDeadline(time.Time{})
}

// end answers a fault in the rules or in an entry with 200, since finding it is what was asked for.
func (a *answer) end(reply []byte, err error) {
	if err != nil {
		reply = api.Problems(err)
	}
	if a.streaming {
		a.send(reply)
		return
	}
	a.w.Header().Set("Content-Type", "application/json")
	a.w.WriteHeader(status(err, http.StatusOK))
	_, _ = a.w.Write(reply)
}
