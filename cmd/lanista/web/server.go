// Package web is the local server, and the pages that draw any ruleset. It carries their calls to package api.
// It writes only in a folder of its own, on the shelf, and in the ruleset that it was started with.
package web

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"path"
	"strconv"
	"time"

	"lanista/vm/fault"

	"lanista/cmd/internal/api"
	"lanista/cmd/internal/disk"
	"lanista/vm/rules/ruleset"
)

// DefaultPort is the same each time, since a browser keeps a page's settings by its address.
const DefaultPort = 5264

// The limits of one server.
const (
	MaxRequest = 16 << 20 // bytes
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
	Shelf    string        // the folder of the user's rulesets, which need not exist; may be ""
	Folder   string        // keeps the secret and the games from one run to the next; may be ""
}

// A Server is an http.Handler for the pages and all that they ask.
type Server struct {
	http.Handler
	keys
	options Options
	service *api.Service

	calls, jobs, streams slots
}

// New returns a server that watches the user's rulesets until ctx ends.
// An error says that they cannot be watched, or that nothing can be kept; the server works even so.
func New(ctx context.Context, options Options) (*Server, error) {
	s := &Server{
		options: options,
		calls:   make(slots, MaxCalls), jobs: make(slots, MaxJobs), streams: make(slots, MaxStreams),
	}
	secret, unkept := keptSecret(options.Folder)
	if unkept != nil {
		s.options.Folder, unkept = "", fault.Say("ui.cli.unkept", "reason", unkept)
	}
	s.secret = secret
	shelf := api.Shelf{Folder: options.Shelf}
	if options.Shelf != "" {
		shelf.Store = disk.Files
	}
	s.service = api.New(api.Options{
		Home: options.Home, Shelf: shelf, Language: options.Language, Games: gameFolder(s.options.Folder),
		Clock: disk.ProcessorTime, Book: "../" + s.bookKey() + "/book",
	})
	mux := http.NewServeMux()
	mux.HandleFunc("GET /", servePage)
	mux.Handle("GET /book", s.limited(http.HandlerFunc(s.serveBook)))
	mux.HandleFunc("GET /api/saves", s.serveSaves)
	for _, name := range api.Quick() {
		mux.Handle("POST /api/"+name, s.limited(s.serveCall(name)))
	}
	for _, name := range api.Jobs() {
		mux.Handle("POST /api/"+name, s.serveJob(name))
	}
	s.Handler = guard(s.admit(mux))
	return s, errors.Join(unkept, s.watch(ctx))
}

func (s *Server) watch(ctx context.Context) error {
	watcher, err := disk.NewWatcher()
	if err != nil {
		return fmt.Errorf("the files cannot be watched, so reload the page to see an edit: %w", err)
	}
	s.service.Watch(ctx, watcher)
	context.AfterFunc(ctx, func() { _ = watcher.Close() })
	return nil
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
