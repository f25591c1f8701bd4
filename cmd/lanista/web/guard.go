package web

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strings"

	"lanista/cmd/internal/api"
	"lanista/vm/rules/lang"
)

const (
	closedPolicy = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
	pagePolicy   = closedPolicy + "script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; require-trusted-types-for 'script'"
	bookPolicy   = closedPolicy + "style-src 'unsafe-inline'"
)

// guard stands before every route.
func guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", pagePolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
		w.Header().Set("Cross-Origin-Opener-Policy", "same-origin")
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("Cache-Control", "no-store")
		if !ownHost(r) || !ownPage(r) {
			turnAway(w, r)
			return
		}
		r.Body = http.MaxBytesReader(w, r.Body, MaxRequest)
		next.ServeHTTP(w, r)
	})
}

func turnAway(w http.ResponseWriter, r *http.Request) {
	first, _, _ := strings.Cut(r.Header.Get("Accept-Language"), ",")
	words := lang.ForFaults(nil, []string{first}, "")
	http.Error(w, words.Text("ui.web.whole_address", nil), http.StatusForbidden)
}

// ownHost refuses any other name, since another site can point one of its own at this computer.
func ownHost(r *http.Request) bool {
	local, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	host := strings.ToLower(r.Host)
	if !strings.Contains(host, ":") {
		host += ":80"
	}
	return ok && (host == fmt.Sprint("127.0.0.1:", local.Port) || host == fmt.Sprint("localhost:", local.Port))
}

// ownPage is stricter than http.CrossOriginProtection, which lets any GET pass.
func ownPage(r *http.Request) bool {
	return slices.Contains([]string{"", "http://" + r.Host}, r.Header.Get("Origin")) &&
		slices.Contains([]string{"", "none", "same-origin"}, r.Header.Get("Sec-Fetch-Site"))
}

// slots bounds how many of something there are at once.
type slots chan struct{}

// take waits for a slot until ctx ends.
func (s slots) take(ctx context.Context) bool {
	select {
	case s <- struct{}{}:
		return true
	case <-ctx.Done():
		return false
	}
}

func (s slots) free() { <-s }

// limited makes a request wait its turn, and gives it only so long.
func (s *Server) limited(next http.Handler) http.Handler {
	return http.TimeoutHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if s.calls.take(r.Context()) {
			defer s.calls.free()
			next.ServeHTTP(w, r)
		}
	}), callTime, string(api.Problems(errTooLong)))
}
