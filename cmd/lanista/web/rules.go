package web

import (
	"bytes"
	"errors"
	"net/http"
	"path"
	"slices"
	"strings"

	"lanista/cmd/internal/author/book"
	"lanista/cmd/internal/author/ruletext"
	"lanista/cmd/internal/author/suite"
	"lanista/cmd/internal/play/story"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
)

// A reader is in every request: the languages that are wanted, best first.
type reader struct {
	Lang []string `json:"lang"`
}

// words are usable even if their files have faults, which describe reports.
func (r reader) words(rules *ruleset.Ruleset) *lang.Catalog {
	words, _ := rules.Words(r.Lang)
	return words
}

// A rulesRequest names a ruleset on the shelf, and changes to it as --set takes them.
type rulesRequest struct {
	reader
	Rules string   `json:"rules"`
	Sets  []string `json:"sets"`
}

func (s *Server) load(request rulesRequest) (*offer, *ruleset.Ruleset, error) {
	o, err := s.shelf.find(request.Rules)
	if err != nil {
		return nil, nil, err
	}
	rules, err := o.load(request.Sets...)
	return o, rules, err
}

// A description is all that the pages know of a ruleset before a game starts.
type description struct {
	Run       string            `json:"run"`
	BookKey   string            `json:"book_key"`
	Opened    bool              `json:"opened"`    // the server was started with a ruleset
	Preferred string            `json:"preferred"` // and with a language
	Watched   bool              `json:"watched"`
	Version   int               `json:"version"`
	Shelf     []ruletext.Choice `json:"shelf"`
	ID        string            `json:"id"`
	Language  string            `json:"language"`
	Languages []string          `json:"languages"`
	Words     map[string]string `json:"words"`
	Faults    []problem         `json:"faults,omitempty"`
	Digest    *ruletext.Rules   `json:"digest,omitempty"` // nil if the rules are broken
	Modes     []form            `json:"modes,omitempty"`
	Goldens   []ruletext.Choice `json:"goldens,omitempty"`
}

func (s *Server) describe(request rulesRequest) (any, error) {
	o, err := s.shelf.find(request.Rules)
	if err != nil {
		return nil, err
	}
	d := description{Run: s.run, BookKey: s.bookKey(), Opened: s.options.Home != nil, Preferred: s.options.Language, Watched: s.shelf[0].home.Path != "", ID: o.id}
	d.Version, _ = s.shelf[0].now()
	d.Shelf = s.shelf.titles(request.reader)
	rules, broken := o.load()
	words, misspelt := rules.Words(request.Lang)
	d.Faults = append(problems(broken), problems(misspelt)...)
	d.Languages = lang.Tags(append(slices.Clone(rules.Lang()), lang.Builtin()))
	d.Language, d.Words = pageWords(rules, request.Lang)
	if broken == nil {
		d.Digest = ruletext.New(rules, words)
		d.Modes = forms(rules, words, d.Digest)
	}
	for _, golden := range goldens(rules) {
		d.Goldens = append(d.Goldens, ruletext.Choice{Value: golden.Name, Label: strings.TrimSuffix(path.Base(golden.Name), suite.Ending)})
	}
	return d, nil
}

func (s shelf) titles(r reader) []ruletext.Choice {
	var titles []ruletext.Choice
	for _, o := range s {
		rules, _ := o.load()
		title := story.GameTitle(rules, r.words(rules))
		if o.home.Path != "" && (o.id != o.home.Base() || !strings.EqualFold(title, o.id)) { // it may have its parent's title
			title += " (" + o.home.Base() + ")"
		}
		titles = append(titles, ruletext.Choice{Value: o.id, Label: title})
	}
	return titles
}

// pageWords returns the engine's own messages, unfilled. They may be in a language that the ruleset lacks.
func pageWords(rules *ruleset.Ruleset, want []string) (string, map[string]string) {
	catalog := lang.New(append([]lang.Layer{lang.Builtin()}, rules.Lang()...), want, "en")
	texts := map[string]string{}
	for _, file := range lang.Builtin() {
		for _, id := range file.IDs {
			if message, _ := catalog.Lookup(id); message != nil {
				texts[id] = message.Forms["other"]
			}
		}
	}
	return catalog.Tag(), texts
}

// goldens returns those of a ruleset and of its parents, as far as they can be listed.
func goldens(rules *ruleset.Ruleset) []suite.Case {
	own, _ := suite.Of(rules.Home)
	inherited, _ := suite.Inherited(rules)
	return append(own, inherited...)
}

// tried returns the rules with a page's changes in them.
func (s *Server) tried(request rulesRequest) (any, error) {
	_, rules, err := s.load(request)
	if err != nil {
		return nil, err
	}
	return ruletext.New(rules, request.words(rules)), nil
}

func (s *Server) serveBook(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	request := rulesRequest{reader{query["lang"]}, query.Get("rules"), query["set"]}
	var page bytes.Buffer
	_, rules, err := s.load(request)
	if err == nil {
		_, err = book.Write(&page, rules, request.words(rules)) // its warnings are marked on the page
	}
	if err != nil {
		refused := &refusal{status: http.StatusUnprocessableEntity}
		errors.As(err, &refused)
		http.Error(w, err.Error(), refused.status)
		return
	}
	w.Header().Set("Content-Security-Policy", bookPolicy)
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = page.WriteTo(w)
}
