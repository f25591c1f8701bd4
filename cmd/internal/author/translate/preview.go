package translate

import (
	"slices"
	"strconv"
	"strings"

	"lanista/cmd/internal/author/speech"
	"lanista/cmd/internal/play/story"
	"lanista/vm"
	"lanista/vm/rules/lang"
	"lanista/vm/state"
)

// A Preview is one message in each of the ways that it can come out.
type Preview struct {
	ID    string   `json:"id"`
	Texts []string `json:"texts"`
}

// Previews fills in each translated message for each gender, each plural form and each of its other choices.
// Any other placeholder has a value from a real game, or else stays as it is written.
func (t *Translation) Previews() []Preview {
	all := []Preview{}
	for _, e := range t.phrases {
		message := t.file.Messages[e.ID]
		if known, needless := t.start(e); message == nil && !needless {
			message = known
		}
		if message != nil && !message.Empty() {
			all = append(all, Preview{e.ID, t.library.sampler(t.words, message).texts()})
		}
	}
	return all
}

type sampler struct {
	*library
	words   *lang.Catalog
	message *lang.Message
	uses    []lang.Use // in every language, which together tell a piece from a number
	named   bool       // entrants have names of their own
}

func (l *library) sampler(words *lang.Catalog, message *lang.Message) sampler {
	return sampler{library: l, words: words, message: message, uses: append(message.Uses(), l.uses(message.ID)...), named: strings.HasPrefix(message.ID, lang.Named)}
}

func (s sampler) texts() (texts []string) {
	add := func(values *state.Record) {
		if text := s.words.Text(s.message.ID, values); !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	numbers := lang.PluralSamples(s.words.Tag())
	for _, gender := range genders {
		if gender == "n" && !s.any("", func(use lang.Use) bool { return slices.Contains(use.Choices, "n") }) {
			continue
		}
		for _, n := range numbers {
			add(s.values(gender, n))
		}
	}
	for _, use := range s.message.Uses() {
		for _, key := range use.Choices {
			if isGender(key) || counts(use) && slices.Contains(lang.Categories, key) {
				continue
			}
			for _, n := range numbers {
				values := s.values("m", n)
				s.choose(values, use, key)
				add(values)
			}
		}
		if use.Form != "" && use.Form != "the" { // a name takes such a form in another way
			named := s
			named.named = true
			add(named.values("m", numbers[0]))
		}
	}
	return texts
}

// any reports whether some use of the named placeholder, or of any for "", is like that.
func (s sampler) any(name string, like func(lang.Use) bool) bool {
	return slices.ContainsFunc(s.uses, func(use lang.Use) bool { return (name == "" || use.Name == name) && like(use) })
}

func gendered(use lang.Use) bool { return use.Form != "" || slices.ContainsFunc(use.Choices, isGender) }

func (s sampler) values(gender string, n int) *state.Record {
	values, pieces := new(state.Record), 0
	for _, use := range s.message.Uses() {
		if values.Index(use.Name) >= 0 || use.Name == "via" {
			continue
		}
		switch holds := s.Holds(s.message.ID, use.Name); {
		case holds.Person || holds.Sample == nil && s.any(use.Name, gendered):
			var figures state.List
			for range s.howMany(use.Name, holds, n) {
				figures, pieces = append(figures, s.figure(gender, pieces)), pieces+1
			}
			if values.Add(use.Name, figures); len(figures) == 1 {
				values.Values[len(values.Values)-1] = figures[0]
			}
		case use.Name == "count" && s.counted() || s.any(use.Name, counts):
			if list, _ := holds.Sample.(state.List); len(list) > 0 {
				values.Add(use.Name, slices.Repeat(list, n)[:n])
			} else {
				values.Add(use.Name, n)
			}
		case holds.Sample != nil:
			values.Add(use.Name, s.thing(use.Name, holds, gender))
		case use.Choices != nil:
			s.choose(values.Add(use.Name, nil), use, use.Choices[0])
		case use.Name == "count":
			values.Add(use.Name, n)
		}
	}
	if values.Index("count") < 0 {
		values.Add("count", n)
	}
	return values
}

// counted reports whether the words depend on count.
func (s sampler) counted() bool { return s.message.Plural || s.any("count", counts) }

// howMany returns the length of a list of entrants, which is what the message counts if it counts anything.
func (s sampler) howMany(name string, holds speech.Holding, n int) int {
	heard, _ := holds.Sample.(state.List)
	winners := name == "who" && replacement.MatchString(s.message.ID) && strings.HasSuffix(s.message.ID, ".win")
	switch {
	case (holds.List || winners) && (s.counted() || s.any(name, counts)):
		return n
	case holds.List:
		return max(len(heard), 2)
	}
	return 1
}

// thing returns what a placeholder was heard to hold, or another of a gender if the words depend on that.
func (s sampler) thing(name string, holds speech.Holding, gender string) state.Value {
	if i := slices.IndexFunc(holds.Names, func(name string) bool { return s.gender(name) == gender }); i >= 0 && s.any(name, gendered) {
		return standIn(holds.Sample, holds.Names[i], "")
	}
	return holds.Sample
}

func (s sampler) gender(name string) string {
	if _, tag := s.words.Lookup(name + ".gender"); tag == s.words.Tag() {
		return s.words.Name(name + ".gender")
	}
	return "m"
}

// choose sets a value so that it takes the choice key.
func (s sampler) choose(values *state.Record, use lang.Use, key string) {
	i := values.Index(use.Name)
	if i < 0 {
		return
	}
	_, isFigure := values.Values[i].(vm.Identity)
	n, err := strconv.Atoi(key)
	switch {
	case isFigure && key == "other":
		values.Values[i] = vm.Identity{Name: sampleNames["m"][0]}
	case isFigure:
		values.Values[i] = vm.Identity{Kind: key}
	case err == nil:
		values.Values[i] = n
	case key != "other":
		values.Values[i] = key
	case values.Values[i] == nil || slices.Contains(use.Choices, story.ID(values.Values[i])):
		values.Values[i] = s.unlisted(use)
	}
}

// unlisted returns a value that none of a placeholder's choices is for.
func (s sampler) unlisted(use lang.Use) state.Value {
	for _, name := range s.Holds(s.message.ID, use.Name).Names {
		if !slices.Contains(use.Choices, name) {
			return name
		}
	}
	if _, err := strconv.Atoi(use.Choices[0]); err == nil {
		return len(use.Choices) + 1
	}
	return "{" + use.Name + "}"
}

var sampleNames = map[string][]string{"m": {"Marco", "Hugo", "Tito"}, "f": {"Livia", "Rosa", "Julia"}, "n": {"X", "Y", "Z"}}

// figure returns the nth piece of a message: of a kind that suits the gender, or else a person with a name.
func (s sampler) figure(gender string, nth int) vm.Identity {
	var suited []vm.Identity
	for _, kind := range s.Persons {
		_, tag := s.words.Lookup(kind)
		_, feminine := s.words.Lookup(kind + ".f")
		if tag == s.words.Tag() && (s.gender(kind) == gender || gender == "f" && feminine == tag) {
			if suited = append(suited, vm.Identity{Kind: kind, Gender: gender}); len(suited) > nth {
				break
			}
		}
	}
	if len(suited) == 0 || s.named {
		return vm.Identity{Name: sampleNames[gender][nth%len(sampleNames[gender])], Gender: gender}
	}
	return suited[nth%len(suited)]
}
