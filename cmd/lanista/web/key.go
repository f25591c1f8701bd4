package web

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"time"

	"lanista/cmd/internal/disk"
	"lanista/vm/rules/textfile"
)

// inviteTime is how long a browser has to start.
const inviteTime = 2 * time.Minute

// token is what rand.Text returns.
var token = regexp.MustCompile(`^[A-Z2-7]{26,64}$`)

// keys keep the computer's other users out. They are the first part of a path, since a cookie goes to every port.
type keys struct {
	secret string
	invite atomic.Pointer[string]
}

// keptSecret returns the secret in a folder, which it makes private. With an error, the secret is for this run alone.
func keptSecret(folder string) (string, error) {
	fresh, path := rand.Text(), filepath.Join(folder, "secret")
	if folder == "" {
		return fresh, nil
	} else if err := cmp.Or(os.MkdirAll(folder, 0o700), os.Chmod(folder, 0o700)); err != nil {
		return fresh, err
	}
	err := disk.Files.Replace(path, fresh, func(old string) error {
		if old = strings.TrimSpace(old); token.MatchString(old) {
			fresh = old
			return textfile.ErrExists
		}
		return nil
	})
	if err != nil && !errors.Is(err, textfile.ErrExists) {
		return fresh, err
	}
	return fresh, os.Chmod(path, 0o600)
}

// Path returns the path that all the pages are under.
func (k *keys) Path() string { return "/" + k.secret + "/" }

// Invite returns a path that leads to the pages once, and soon. Any user can read the command that starts a browser.
func (k *keys) Invite() string {
	invite := rand.Text()
	k.invite.Store(&invite)
	time.AfterFunc(inviteTime, func() { k.invite.CompareAndSwap(&invite, nil) })
	return "/" + invite + "/"
}

// bookKey opens only the rulebook, since a browser prints a page's address on it.
func (k *keys) bookKey() string { return fmt.Sprintf("%.16x", sha256.Sum256([]byte(k.secret))) }

func (k *keys) admit(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		given, rest, slash := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		is := func(key string) bool { return subtle.ConstantTimeCompare([]byte(given), []byte(key)) == 1 }
		switch invite := k.invite.Load(); {
		case is(k.secret) && slash, is(k.bookKey()) && rest == "book":
			http.StripPrefix("/"+given, next).ServeHTTP(w, r)
		case is(k.secret), invite != nil && is(*invite) && k.invite.CompareAndSwap(invite, nil):
			http.Redirect(w, r, k.Path(), http.StatusSeeOther)
		default:
			turnAway(w, r)
		}
	})
}
