package api

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"lanista/cmd/internal/author/book"
	"lanista/cmd/internal/author/ruletext"
	"lanista/cmd/internal/author/suite"
	"lanista/cmd/internal/play/story"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
)

func init() {
	quickCalls["rules"] = quick((*Service).describe)
	quickCalls["tried"] = quick((*Service).tried)
	quickCalls["book"] = quick((*Service).book)
}

// A reader is in every request: the languages that are wanted, best first.
type reader struct {
	Lang []string `json:"lang"`
}

// words are usable even if their files have faults, which describe reports.
func (r reader) words(rules *ruleset.Ruleset) *lang.Catalog {
	words, _ := rules.Words(r.Lang)
	return words.OnPage()
}

// A rulesRequest names a ruleset among the sources, and changes to it as --set takes them.
type rulesRequest struct {
	reader
	Rules string   `json:"rules"`
	Sets  []string `json:"sets"`
}

func (s *Service) load(request rulesRequest) (*source, *ruleset.Ruleset, error) {
	src, err := s.sources.find(request.Rules)
	if err != nil {
		return nil, nil, err
	}
	rules, err := src.load(request.Sets...)
	return src, rules, err
}

// A description is all that the pages know of a ruleset before a game starts.
type description struct {
	Run       string            `json:"run"`
	Book      string            `json:"book"`
	Opened    bool              `json:"opened"`    // the host was started with a ruleset
	Preferred string            `json:"preferred"` // and with a language
	Version   int               `json:"version"`
	Rulesets  []ruletext.Choice `json:"rulesets"`
	ID        string            `json:"id"`
	Own       bool              `json:"own"`    // its files can be written
	Single    bool              `json:"single"` // and it is one file, to which no other can be added
	Language  string            `json:"language"`
	Languages []string          `json:"languages"`
	Words     map[string]string `json:"words"`
	Faults    []problem         `json:"faults,omitempty"`
	RuleText  *ruletext.Rules   `json:"ruletext,omitempty"` // nil if the rules are broken
	Modes     []form            `json:"modes,omitempty"`
	Goldens   []ruletext.Choice `json:"goldens,omitempty"`
}

func (s *Service) describe(request rulesRequest) (any, error) {
	s.sources.refresh() // not every host or disk tells of saves
	src, err := s.sources.find(request.Rules)
	if err != nil {
		return nil, err
	}
	d := description{Run: s.run, Book: s.options.Book, Opened: s.options.Home != nil, Preferred: s.options.Language, ID: src.id, Own: src.own(), Single: src.home.Single}
	d.Version, _ = s.sources.now()
	d.Rulesets = s.sources.titles(request.reader)
	rules, broken := src.load()
	words, misspelt := rules.Words(request.Lang)
	d.Faults = append(problems(broken), problems(misspelt)...)
	d.Languages = lang.Tags(append(slices.Clone(rules.Lang()), lang.Builtin()))
	d.Language, d.Words = pageWords(rules, request.Lang)
	if broken == nil {
		d.RuleText = ruletext.New(rules, words)
		d.Modes = forms(rules, words, d.RuleText)
	}
	for _, golden := range goldens(rules) {
		d.Goldens = append(d.Goldens, ruletext.Choice{Value: golden.Name, Label: strings.TrimSuffix(path.Base(golden.Name), suite.Ending)})
	}
	return d, nil
}

func (s *stock) titles(r reader) []ruletext.Choice {
	var titles []ruletext.Choice
	for _, src := range s.all() {
		if src.home.Path == "" {
			titles = append(titles, ruletext.Choice{Value: src.id, Label: bundledTitle(src.home, r.Lang)})
			continue
		}
		rules, _ := src.load()
		title := story.GameTitle(rules, r.words(rules))
		if src.id != src.home.Base() || !strings.EqualFold(title, src.id) { // it may have its parent's title
			title = src.home.Base() + " (" + title + ")"
		}
		titles = append(titles, ruletext.Choice{Value: src.id, Label: title})
	}
	return titles
}

var titleLine = regexp.MustCompile(`(?m)^title = .*`)

// bundledTitle reads one line of each language. Loading all the games would add a second to the start of lanista.html.
func bundledTitle(home ruleset.Home, want []string) string {
	var layer lang.Layer
	names, _ := fs.Glob(home.Files, "lang/*.toml") // these files are built in, and sound
	for _, name := range names {
		text, _ := fs.ReadFile(home.Files, name)
		file, _ := lang.ParseFile(name, strings.TrimSuffix(path.Base(name), ".toml"), string(titleLine.Find(text)))
		layer = append(layer, file)
	}
	return story.Label(lang.New([]lang.Layer{layer}, want, "en"), "title", home.Name)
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
func (s *Service) tried(request rulesRequest) (any, error) {
	_, rules, err := s.load(request)
	if err != nil {
		return nil, err
	}
	return ruletext.New(rules, request.words(rules)), nil
}

// book returns the rulebook, as a page that needs no other file.
func (s *Service) book(request rulesRequest) (any, error) {
	src, rules, err := s.load(request)
	if err != nil {
		return nil, err
	}
	var page strings.Builder
	_, err = book.Write(&page, rules, request.words(rules)) // its warnings are marked on the page
	return Download{src.home.Base() + ".html", page.String()}, err
}
