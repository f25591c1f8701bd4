package ruleset

import (
	"fmt"
	"slices"

	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/state"
)

func checkGenders(field *state.Field, genders section) {
	for value := range field.Genders.All {
		if known := field.ChoiceNames(); field.Choices != nil && !slices.Contains(known, value) {
			genders.errorf(value, "%s cannot be %q; %s", field.Name, value, fault.Hint(value, known))
		}
		genders.oneOf(value, "gender", []string{"m", "f", "n"})
	}
}

// gendered returns the entrants, each with the gender that its fields imply unless it was entered with one.
// So the very first words about an entrant agree with it, a refusal's included.
func gendered(sort *state.Sort, entrants []vm.Entrant) []vm.Entrant {
	entrants = slices.Clone(entrants)
	for i, entrant := range entrants {
		if gender := impliedGender(sort, entrant); gender != nil && entrant.Fields.Get("gender") == nil {
			entrants[i].Fields = entrant.Fields.Without("gender").Add("gender", gender)
		}
	}
	return entrants
}

func impliedGender(sort *state.Sort, entrant vm.Entrant) state.Value {
	kind, _ := sort.Kinds.Get(entrant.Kind).(*state.Record)
	for _, field := range sort.Declared() {
		if field.Genders.Names() == nil {
			continue
		}
		v := field.Default
		for _, source := range []*state.Record{kind, entrant.Fields} {
			if given := source.Get(field.Name); given != nil {
				v = given
			}
		}
		if gender := field.Genders.Get(fmt.Sprint(v)); gender != nil {
			return gender
		}
	}
	return nil
}
