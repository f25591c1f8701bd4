// Package web is the table in the browser: a local server, and the pages that it draws any ruleset with.
// It writes only in a folder of its own, and reads only that and the rulesets that it was started with.
package web

import (
	"context"
	"crypto/rand"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"path"
	"strconv"
	"time"

	"lanista/vm/rules/ruleset"
)

// DefaultPort is the same each time, since a browser keeps a page's settings by its address.
const DefaultPort = 5264

// The limits of one server.
const (
	MaxRequest = 16 << 20 // bytes
	MaxSets    = 2000     // changes to the rules in one request
	MaxGames   = 32       // games and replays that are open
	MaxStreams = 16       // pages that wait to hear of a saved file
	MaxJobs    = 2        // weighings at once
	MaxCalls   = 8        // other requests at work at once
)

const (
	transferTime = 30 * time.Second // to read a request, or to write a part of a stream
	callTime     = 2 * time.Minute
	jobTime      = 30 * time.Minute
	queueTime    = 5 * time.Second // for a job to wait, as for a cancelled one to end
)

//go:embed pages
var pages embed.FS

// Options say what the pages open on.
type Options struct {
	Home     *ruleset.Home // offered before the bundled rulesets; may be nil
	Language string        // comes before the browser's own; may be ""
	Folder   string        // keeps the secret and the games from one run to the next; may be ""
}

// A Server is an http.Handler for the pages and all that they ask.
type Server struct {
	http.Handler
	keys
	options Options
	run     string // tells a page that the replays which it remembers were another server's
	shelf   shelf
	desk    desk
	weighed memory

	calls, jobs, streams slots
}

// New returns a server that watches the files of options.Home until ctx ends.
// An error says that they cannot be watched, or that nothing can be kept; the server works even so.
func New(ctx context.Context, options Options) (*Server, error) {
	s := &Server{
		options: options, run: rand.Text(), shelf: newShelf(options.Home),
		calls: make(slots, MaxCalls), jobs: make(slots, MaxJobs), streams: make(slots, MaxStreams),
	}
	secret, unkept := keptSecret(options.Folder)
	if unkept != nil {
		s.options.Folder, unkept = "", fmt.Errorf("the games and this address will end when Lanista stops: %w", unkept)
	}
	s.secret, s.desk.revive = secret, s.revive
	mux := http.NewServeMux()
	mux.HandleFunc("GET /", servePage)
	mux.HandleFunc("GET /api/saves", s.serveSaves)
	mux.HandleFunc("POST /api/weigh", s.serveWeighing)
	for pattern, handler := range map[string]http.HandlerFunc{
		"GET /book":            s.serveBook,
		"POST /api/rules":      call(s.describe),
		"POST /api/tried":      call(s.tried),
		"POST /api/variant":    call(s.variant),
		"POST /api/start":      call(s.start),
		"POST /api/resume":     call(s.resume),
		"POST /api/look":       call(s.playing(nil)),
		"POST /api/answer":     call(s.playing((*game).answer)),
		"POST /api/undo":       call(s.playing((*game).undo)),
		"POST /api/agree":      call(s.playing(s.agree)),
		"POST /api/transcript": call(s.transcript),
		"POST /api/open":       call(s.open),
		"POST /api/step":       call(s.step),
		"POST /api/why":        call(s.why),
		"POST /api/close":      call(s.close),
	} {
		mux.Handle(pattern, s.limited(handler))
	}
	s.Handler = guard(s.admit(mux))
	return s, errors.Join(unkept, s.shelf[0].watch(ctx))
}

// Listen opens a port that only this computer can reach. Port 0 is any that is free.
func Listen(port int) (net.Listener, error) {
	return net.Listen("tcp4", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
}

// Serve answers on listener until ctx ends.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler: s, BaseContext: func(net.Listener) context.Context { return ctx },
		ReadTimeout: transferTime, WriteTimeout: callTime + transferTime, IdleTimeout: callTime,
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// Windows may have other ideas of these in its registry, and a browser would then refuse the file.
var mediaTypes = map[string]string{".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".svg": "image/svg+xml"}

func servePage(w http.ResponseWriter, r *http.Request) {
	if media, ok := mediaTypes[path.Ext(r.URL.Path)]; ok {
		w.Header().Set("Content-Type", media)
	}
	files, _ := fs.Sub(pages, "pages") // the name is valid
	http.FileServerFS(files).ServeHTTP(w, r)
}
