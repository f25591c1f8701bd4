package web

import (
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"lanista/cmd/trial/must"
)

// at returns a client that puts another key in the secret's place.
func (c *client) at(key string) *client { return &client{T: c.T, url: c.host.URL + key} }

func (c *client) get(path string) response { return c.send(c.request(http.MethodGet, path, nil)) }

func TestEveryRouteNeedsTheSecret(t *testing.T) {
	c := serve(t, "")
	secret := c.server.secret
	for _, key := range []string{"", "/", "/" + secret[1:], "/" + secret + "A", "/" + c.server.bookKey(), "/" + c.server.bookKey() + "/book/.."} {
		for _, route := range []string{"GET /", "GET /main.js", "GET /api/saves", "POST /api/rules", "POST /api/look", "POST /api/weigh"} {
			method, path, _ := strings.Cut(route, " ")
			if got := c.send(c.at(key).request(method, path, object{})); got.status != http.StatusForbidden || strings.Contains(got.body, secret) {
				t.Errorf("%s under %q: %d %s", route, key, got.status, got.body)
			}
		}
	}
	if c.at("").get("/book").status != http.StatusForbidden || c.at("/"+c.server.bookKey()).get("/book").status != http.StatusOK {
		t.Error("the book does not go by its key")
	}
	if page := c.get("/"); page.header.Get("Set-Cookie") != "" || page.header.Get("Referrer-Policy") != "same-origin" {
		t.Errorf("the secret could reach another port: %v", page.header)
	}
}

func TestAnInviteWorksOnce(t *testing.T) {
	c := serve(t, "")
	invite := c.server.Invite()
	if first, second := c.at("").get(invite), c.at("").get(invite); !strings.Contains(first.body, "<title>Lanista") || second.status != http.StatusForbidden {
		t.Errorf("it gave %d, and then %d", first.status, second.status)
	}
}

func TestTheSecretIsKeptPrivately(t *testing.T) {
	c := serve(t, "")
	before, folder := c.url, c.server.options.Folder
	if c.restart(); c.url != before || serve(t, "").server.secret == c.server.secret {
		t.Errorf("%s became %s", before, c.url)
	}
	for _, path := range []string{folder, filepath.Join(folder, "secret")} {
		info, err := os.Stat(path)
		if must.Do(t, err); info.Mode()&0o077 != 0 && runtime.GOOS != "windows" {
			t.Errorf("%s has the mode %v", path, info.Mode())
		}
	}
}

func TestAGameThatCannotBeKeptGoesOn(t *testing.T) {
	c := serve(t, pig(t))
	inTheWay := filepath.Join(c.server.options.Folder, "games")
	must.Do(t, os.WriteFile(inTheWay, nil, 0o666))
	id := ask[object](c, "start", object{"dice": true, "entrants": []object{{"person": true, "cells": object{"name": "Ann"}}, {"person": true, "cells": object{"name": "Ben"}}}})["id"]
	c.post("answer", object{"id": id, "turn": 0, "typed": "5"})
	const unkept, banked = `"word":"unkept"`, `"field":"score","label":"score","text":"5"`
	if now := c.post("answer", object{"id": id, "turn": 1, "typed": "hold"}).body; !strings.Contains(now, unkept) || !strings.Contains(now, banked) {
		t.Fatal(now)
	}
	must.Do(t, os.Remove(inTheWay))
	ask[object](c, "look", object{"id": id})
	c.restart()
	if now := c.post("look", object{"id": id}).body; strings.Contains(now, `"faults"`) || !strings.Contains(now, banked) {
		t.Error(now)
	}
	ask[object](c, "close", object{"id": id})
	if c.post("look", object{"id": id}).status != http.StatusNotFound {
		t.Error("a closed game came back")
	}
}
