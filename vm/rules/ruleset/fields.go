package ruleset

import (
	"fmt"
	"regexp"
	"slices"

	"lanista/vm/fault"
	"lanista/vm/state"
)

// The keys of an option, and of a field of the state.
var (
	OptionKeys = []string{"default", "choices", "min", "max"}
	FieldKeys  = []string{"default", "type", "choices", "min", "max", "aliases", "genders", "secret", "face_down", "keep", "lasting", "sheet", "entry", "link"}
)

// FieldTypes lists what a field's type may be.
var FieldTypes = []string{"number", "boolean", "text", "list", "piece", "hex", "facing"}

var emptyValues = map[state.Type]state.Value{
	state.NumberType: 0, state.BooleanType: false, state.TextType: "", state.ListType: state.List{}, state.FacingType: 0,
}

var identifier = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)

// checkName refuses a name that Lua and formulas could not spell.
func (s section) checkName(key string) {
	if !identifier.MatchString(key) {
		s.errorf(key, "a name here takes only the letters a-z, digits and _; put the wording that people read in lang/")
	}
}

func (l *loader) readOptions(options section) {
	l.Options = &state.Record{Path: "options"}
	for key := range options.node.All {
		if len(l.OptionFields) == MaxOptions {
			options.errorf(key, "there are more than %d options; keep some of them in a table", MaxOptions)
			break
		}
		field := readField(options, key, OptionKeys)
		l.OptionFields = append(l.OptionFields, field)
		l.Options.Add(key, field.Default)
		l.Options.Places = append(l.Options.Places, field.Place)
	}
	l.checkOptionTypes(options)
}

func (l *loader) readState(sorts section) {
	l.declared = map[string][]state.Field{}
	for sort, fields := range sorts.tables {
		kernel := state.NewSort(sort)
		for key := range fields.node.All {
			field := readField(fields, key, FieldKeys)
			if !kernel.Declare(field) {
				fields.errorf(key, "the engine supplies this field; delete the line, or choose another name")
				continue
			}
			l.declared[sort] = append(l.declared[sort], field)
		}
	}
}

func readField(fields section, key string, keys []string) state.Field {
	fields.checkName(key)
	value, s := fields.long(key, "default")
	s.only(keys...)
	field := state.Field{
		Name: key, Place: fields.node.Get(key).Place, Type: state.Type(s.oneOf("type", "type", FieldTypes)),
		Secret: s.flag("secret", false), Keep: s.flag("keep", false), Lasting: s.flag("lasting", false),
		Sheet: s.flag("sheet", true), Column: s.flag("entry", s.flag("sheet", true)), Link: s.flag("link", false),
		Min: s.bound("min"), Max: s.bound("max"),
	}
	field.OfPlay = !field.Column
	field.Aliases, _ = s.table("aliases").node.Data("").(*state.Record)
	field.Genders, _ = s.table("genders").node.Data("").(*state.Record)
	if choices := s.node.Get("choices"); choices != nil {
		if field.Choices, _ = choices.Data("").(state.List); len(field.Choices) == 0 {
			s.wants("choices", `a list, such as ["a", "b"]`)
			field.Choices = nil
		}
	}
	switch {
	case value != nil:
		field.Default, field.Place = value.Data(""), value.Place
	case field.Type != "":
		field.Default = emptyValues[field.Type]
	default:
		fields.errorf(key, "this has no default; write %s = { default = ... }", key)
	}
	settleType(&field, s, keys)
	if s.flag("face_down", false) {
		if field.FaceDown, field.Secret = !field.Secret, true; field.Type != state.ListType {
			s.errorf("face_down", "only a list can lie face down; write default = [], or else secret = true")
		}
	}
	checkGenders(&field, s.table("genders"))
	return field
}

func settleType(field *state.Field, s section, keys []string) {
	if field.Type == "" {
		field.Type = state.TypeOf(field.Default)
		_, fraction := field.Default.(float64)
		mixed := slices.ContainsFunc(field.Choices, func(v state.Value) bool { return state.TypeOf(v) != field.Type })
		if fraction && !slices.Contains(keys, "type") {
			return // an option is never stored, so it may be a fraction
		} else if mixed {
			field.Type = state.AnyType
		}
	}
	if field.Default == nil {
		return
	}
	if err := field.Check(field.Default); err != nil {
		s.faults.Add(refusedValue(field.Place, s.path, err))
	}
	for alias, meant := range field.Aliases.All {
		if err := field.Check(meant); err != nil {
			s.table("aliases").errorf(alias, "%v", err)
		}
	}
}

// refusedValue is told in a player's language if the value is the player's own, and in English if it is the rules'.
func refusedValue(at fault.Place, path string, err error) error {
	if at == SetPlace {
		return at.Wrap(fmt.Errorf("%s: %w", path, err))
	}
	return at.Errorf("%s: %v", path, err)
}

// checkOptionTypes holds a changed option to the type that it was declared with.
func (l *loader) checkOptionTypes(options section) {
	for _, field := range l.OptionFields {
		value, _ := options.long(field.Name, "default")
		if value == nil || value.Replaced == nil || field.Choices != nil {
			continue
		}
		was := state.Field{Name: field.Name, Type: state.TypeOf(value.Replaced.Data(""))}
		if _, isNumber := state.Float(field.Default); was.Type == state.AnyType && isNumber {
			continue
		}
		if err := was.Check(field.Default); err != nil {
			l.faults.Add(refusedValue(field.Place, "options."+field.Name, err))
		}
	}
}

func (s section) bound(key string) *int {
	if s.node.Get(key) == nil {
		return nil
	}
	return new(s.number(key, 0))
}

// sort returns a sort with its declared fields and those of its kinds' records.
func (l *loader) sort(name, kinds string) *state.Sort {
	sort := state.NewSort(name)
	for _, field := range l.declared[name] {
		sort.Declare(field)
	}
	sort.Kinds, _ = l.Tables.Get(kinds).(*state.Record)
	for _, field := range recordFields(sort.Kinds) {
		sort.Declare(field) // where the name is taken, the records only give that field its first value
	}
	l.checkRecords(sort)
	return sort
}

// recordFields returns a field for each key that any of the records has. A kind that lacks one has false, [] or nothing.
func recordFields(kinds *state.Record) []state.Field {
	var fields []state.Field
	index := map[string]int{}
	for _, v := range kinds.All {
		record, _ := v.(*state.Record)
		for key, cell := range record.All {
			kind := state.TypeOf(cell)
			if i, seen := index[key]; !seen {
				index[key] = len(fields)
				fields = append(fields, state.Field{Name: key, Type: kind, Sheet: true, Place: record.Places[record.Index(key)]})
			} else if fields[i].Type != kind {
				fields[i].Type = state.AnyType
			}
		}
	}
	for i, field := range fields {
		if field.Type == state.BooleanType || field.Type == state.ListType {
			fields[i].Default = emptyValues[field.Type]
		}
	}
	return fields
}

// checkRecords holds the records' cells to the fields that the ruleset or the engine declares.
func (l *loader) checkRecords(sort *state.Sort) {
	for _, v := range sort.Kinds.All {
		record, _ := v.(*state.Record)
		for key, cell := range record.All {
			if field := sort.Field(key); field.Type != state.AnyType && field.Type != state.ListType {
				if err := field.Check(cell); err != nil {
					l.faults.Addf(record.Places[record.Index(key)], "%s.%s: %v", record.Path, key, err)
				}
			}
		}
	}
}
