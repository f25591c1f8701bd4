//go:build js

// Page is the engine of lanista.html: package api as WebAssembly. Each of the page's workers runs one, and
// js/worker.js is its other half.
package main

import (
	"context"
	"encoding/json"
	"path/filepath"
	"runtime/debug"
	"strings"
	"syscall/js"
	"time"

	"lanista/cmd/internal/api"
	"lanista/cmd/page/mirror"
)

// Where things are in the browser's storage. What users have kept is there, so these never change.
const (
	shelf = "/Lanista"
	games = "/games"
)

const (
	softMemory = 800 << 20 // WebAssembly never gives memory back
	gcPercent  = 400       // no other core collects garbage
	pollTime   = time.Second
	breathTime = 50 * time.Millisecond
)

var worker = js.Global().Get("lanista")

type host struct {
	store   *mirror.Store
	service *api.Service
}

func main() {
	debug.SetMemoryLimit(softMemory)
	debug.SetGCPercent(gcPercent)
	store := mirror.New(exchange)
	h := host{store, api.New(api.Options{
		Shelf: api.Shelf{Store: store, Folder: shelf}, Games: api.Keeper{Store: store, Folder: games}, Book: "#book",
	})}
	worker.Call("ready", strings.Join(api.Jobs(), " "), js.FuncOf(h.start))
	select {}
}

// start takes a call's name, its request, and a function that hears its news and then its reply.
// It returns a function that cancels the call.
func (h host) start(_ js.Value, args []js.Value) any {
	name, request, hear := args[0].String(), []byte(args[1].String()), args[2]
	ctx, cancel := context.WithCancel(context.Background())
	stop := js.FuncOf(func(js.Value, []js.Value) any { cancel(); return nil })
	go func() {
		defer stop.Release()
		defer cancel()
		if h.pull(); name == api.Saves {
			go h.poll(ctx)
		}
		reply, err := h.service.Call(&breathing{ctx, time.Now()}, name, request, func(news []byte) { hear.Invoke(string(news), false) })
		if err != nil {
			reply = api.Problems(err)
		}
		hear.Invoke(string(reply), true)
	}()
	return stop
}

// pull takes in what other tabs and workers have written. A game that has moved there is left, to be read again.
func (h host) pull() {
	shelved := false
	for _, path := range h.store.Pull() {
		if game, ok := strings.CutPrefix(path, games+"/"); ok {
			request, _ := json.Marshal(map[string]string{"id": strings.TrimSuffix(game, filepath.Ext(game))}) // texts cannot fail
			_, _ = h.service.Call(context.Background(), "leave", request, nil)                                // and nor can this
		}
		shelved = shelved || strings.HasPrefix(path, shelf+"/")
	}
	if shelved {
		h.service.Reread()
	}
}

// poll is needed because no browser tells one file:// page what another has stored.
func (h host) poll(ctx context.Context) {
	for ; ctx.Err() == nil; time.Sleep(pollTime) {
		h.pull()
	}
}

// A breathing context pauses now and then as it is looked at. There is one thread, and nothing pre-empts it,
// so that is when other calls are served, and when a cancellation arrives.
type breathing struct {
	context.Context
	last time.Time
}

func (b *breathing) Err() error {
	if time.Since(b.last) > breathTime {
		time.Sleep(time.Millisecond)
		b.last = time.Now()
	}
	return b.Context.Err()
}
