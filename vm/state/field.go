package state

import (
	"fmt"
	"math"
	"slices"

	"lanista/vm/fault"
	"lanista/vm/hex"
)

// A Type is what a field may hold.
type Type string

// The types. Hex and piece fields may also hold nothing.
const (
	NumberType  Type = "number"
	BooleanType Type = "boolean"
	TextType    Type = "text"
	ListType    Type = "list"
	PieceType   Type = "piece"
	HexType     Type = "hex"
	FacingType  Type = "facing"
	AnyType     Type = "any" // a record's field whose kinds disagree, or that holds a table or a fraction
)

// TypeOf returns the type of field that holds v.
func TypeOf(v Value) Type {
	switch v.(type) {
	case int:
		return NumberType
	case bool:
		return BooleanType
	case string:
		return TextType
	case List:
		return ListType
	case Piece:
		return PieceType
	case hex.Hex:
		return HexType
	}
	return AnyType
}

// A Field is one declared value of a piece, or an option.
type Field struct {
	Name     string
	Type     Type
	Default  Value
	Choices  List
	Min, Max *int
	Aliases  *Record // other spellings accepted at entry, each with the value that it means
	Genders  *Record // the gender that each of these values gives an entrant who is entered with none
	Secret   bool    // only its piece and the referee may see it
	FaceDown bool    // it is a Secret list, but everyone may see its Backs
	Keep     bool    // an inner game does not reset it
	Lasting  bool    // a roster carries it from one event to the next
	Sheet    bool    // it is shown on the piece's sheet
	Column   bool    // a blank entry sheet has a column for it
	OfPlay   bool    // play keeps it for itself, so no form asks for it
	Link     bool    // a board draws a line to the piece that it holds
	Fixed    bool    // hooks cannot write it
	Place    fault.Place
}

// Back is what others see of each item of a list that lies face down.
const Back = "?"

// Backs returns a list as it looks face down.
func Backs(list Value) List {
	items, _ := list.(List)
	return slices.Repeat(List{Back}, len(items))
}

// Check says why the field cannot hold v, if it cannot.
func (f *Field) Check(v Value) error {
	if want := f.wants(v); want != nil {
		return fault.Say("ui.value.type", "field", fault.Fields(f.Name), "wanted", want, "value", shown(v))
	}
	if x, ok := fraction(v); ok {
		return fault.Say("ui.value.fraction", "field", fault.Fields(f.Name), "value", x)
	}
	if f.Choices != nil && f.Choices.Index(v) < 0 {
		return fault.Say("ui.value.choice", "field", fault.Fields(f.Name), "value", shown(v), "hint", fault.Words(f.ChoiceNames()...).Hint(fmt.Sprint(v)))
	}
	n, isNumber := v.(int)
	if isNumber && f.Min != nil && n < *f.Min {
		return fault.Say("ui.value.least", "field", fault.Fields(f.Name), "least", *f.Min, "value", n)
	}
	if isNumber && f.Max != nil && n > *f.Max {
		return fault.Say("ui.value.most", "field", fault.Fields(f.Name), "most", *f.Max, "value", n)
	}
	return nil
}

// Nearest returns what the field holds in place of a value that it cannot: a bound, or else its default.
func (f *Field) Nearest(v Value) Value {
	n, isNumber := v.(int)
	switch {
	case isNumber && f.Min != nil && n < *f.Min:
		return *f.Min
	case isNumber && f.Max != nil && n > *f.Max:
		return *f.Max
	}
	return f.Default
}

// ChoiceNames returns the choices as they are typed.
func (f *Field) ChoiceNames() []string {
	names := make([]string, len(f.Choices))
	for i, choice := range f.Choices {
		names[i] = fmt.Sprint(choice)
	}
	return names
}

// wants names the field's type if v is not of it.
func (f *Field) wants(v Value) error {
	_, isFraction := v.(float64)
	n, isNumber := v.(int)
	switch {
	case f.Type == AnyType, f.Type == TypeOf(v), f.Type == NumberType && isFraction:
		return nil
	case v == nil && (f.Type == HexType || f.Type == PieceType):
		return nil
	case f.Type == FacingType && isNumber && 0 <= n && n <= 5:
		return nil
	case f.Choices != nil:
		return fault.Say("ui.value.one_of", "names", fault.Words(f.ChoiceNames()...))
	}
	return fault.Say("ui.value." + string(f.Type))
}

// shown is Describe, for a message.
func shown(v Value) any {
	if _, isList := v.(List); isList {
		return fault.Say("ui.value.list")
	}
	return Describe(v)
}

func fraction(v Value) (float64, bool) {
	if list, ok := v.(List); ok {
		for _, item := range list {
			if x, ok := fraction(item); ok {
				return x, true
			}
		}
	}
	x, ok := v.(float64)
	return x, ok
}

// The kernel's own fields come first in every piece, at these offsets.
const (
	Name = iota
	Kind
	Seat
	Team
	Gender
	InPlay
	Place
	Won
	Master
)

// The kernel's own fields of the game.
const (
	Round = iota
	Over
	Mode
	Entrants
)

// A ruleset may take these names for fields of its own, since it need not know of them.
var yielding = map[string]bool{"place": true, "won": true, "master": true, "mode": true, "entrants": true}

// A Sort is what pieces with the same fields have in common: "game", "entrant", or one that a ruleset adds.
type Sort struct {
	Name        string
	Fields      []Field
	Kinds       *Record // the records that its pieces are drawn from, if any
	own         int     // how many of Fields are the kernel's
	index       map[string]int
	hex, facing int        // the offsets of the first such fields
	quick       [256]uint8 // the offset that a name with this Glance is likely to have
}

// NewSort returns a sort with the kernel's own fields.
func NewSort(name string) *Sort {
	fields := []Field{
		Name:   {Name: "name", Type: TextType, Default: "", Keep: true},
		Kind:   {Name: "kind", Type: TextType, Default: "", Keep: true, Fixed: true},
		Seat:   {Name: "seat", Type: NumberType, Default: 0, Keep: true, Fixed: true},
		Team:   {Name: "team", Type: TextType, Default: "", Keep: true},
		Gender: {Name: "gender", Type: TextType, Default: "", Keep: true, Choices: List{"", "m", "f", "n"}},
		InPlay: {Name: "in_play", Type: BooleanType, Default: true},
		Place:  {Name: "place", Type: NumberType, Default: 0},
		Won:    {Name: "won", Type: BooleanType, Default: false, Fixed: true},
		Master: {Name: "master", Type: PieceType, Keep: true},
	}
	if name == "game" {
		fields = []Field{
			Round:    {Name: "round", Type: NumberType, Default: 0, Fixed: true},
			Over:     {Name: "over", Type: BooleanType, Default: false, Fixed: true},
			Mode:     {Name: "mode", Type: TextType, Default: "", Fixed: true},
			Entrants: {Name: "entrants", Type: ListType, Default: List{}, Fixed: true},
		}
	}
	sort := &Sort{Name: name, Fields: fields, own: len(fields), index: map[string]int{}}
	for i, field := range fields {
		sort.place(field.Name, i)
	}
	return sort
}

func (s *Sort) place(name string, offset int) {
	s.index[name], s.quick[Glance(name)] = offset, uint8(min(offset, math.MaxUint8))
}

// Glance is a hash that takes no time, and tells most names apart.
func Glance(name string) uint8 {
	if name == "" {
		return 0
	}
	return uint8(len(name))*29 + name[0]*7 + name[len(name)/2]*19 + name[len(name)-1]*3
}

// Declare adds a field. It reports false if the name is taken.
func (s *Sort) Declare(field Field) bool {
	if i, taken := s.index[field.Name]; taken && (i >= s.own || !yielding[field.Name]) {
		return false
	}
	if s.place(field.Name, len(s.Fields)); field.Type == HexType && s.hex == 0 {
		s.hex = len(s.Fields)
	} else if field.Type == FacingType && s.facing == 0 {
		s.facing = len(s.Fields)
	}
	s.Fields = append(s.Fields, field)
	return true
}

// First returns the offset of the first field of HexType, or of FacingType. It is 0 if there is none.
func (s *Sort) First(want Type) int {
	if want == HexType {
		return s.hex
	}
	return s.facing
}

// Declared returns the fields that the ruleset added.
func (s *Sort) Declared() []Field { return s.Fields[s.own:] }

// Offset returns the position of the named field in a piece.
func (s *Sort) Offset(name string) (int, error) {
	if i := int(s.quick[Glance(name)]); s.Fields[i].Name == name {
		return i, nil
	} else if i, ok := s.index[name]; ok {
		return i, nil
	}
	advice := "declare it under [state." + s.Name + "]"
	if near := fault.Nearest(name, s.Names()); near != "" {
		advice = fmt.Sprintf("did you mean %q? If not, %s", near, advice)
	}
	return 0, fmt.Errorf("%s has no field %q; %s", s.Name, name, advice)
}

// Field returns the named field, or nil.
func (s *Sort) Field(name string) *Field {
	if i, ok := s.index[name]; ok {
		return &s.Fields[i]
	}
	return nil
}

// Names returns the names of all fields.
func (s *Sort) Names() []string {
	var names []string
	for i, field := range s.Fields {
		if s.index[field.Name] == i {
			names = append(names, field.Name)
		}
	}
	return names
}
