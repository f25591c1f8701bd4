package worded_test

import (
	"reflect"
	"testing"

	"lanista/cmd/internal/play/worded"
	"lanista/vm"
	"lanista/vm/state"
)

func TestNoFieldOrMethodLeadsToAGamesState(t *testing.T) {
	routes := map[reflect.Type]string{}
	follow(routes, reflect.TypeFor[worded.Game](), "Game")
	for _, secret := range []any{vm.Game{}, vm.Lineup{}, state.Values{}, state.Access{}} {
		if route, found := routes[reflect.TypeOf(secret)]; found {
			t.Errorf("%s is a %T", route, secret)
		}
	}
	if _, found := routes[reflect.TypeFor[vm.Sheet]()]; !found {
		t.Error("not even a sheet was found")
	}
}

// follow notes a route to each type that another package can get at from a value of one.
func follow(routes map[reflect.Type]string, from reflect.Type, route string) {
	if _, seen := routes[from]; seen {
		return
	}
	routes[from] = route
	for method := range from.Methods() {
		follow(routes, method.Type, route+"."+method.Name)
	}
	switch from.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		follow(routes, from.Elem(), route)
	case reflect.Func:
		for result := range from.Outs() {
			follow(routes, result, route+"()")
		}
	case reflect.Struct:
		for field := range from.Fields() {
			if field.IsExported() || field.Anonymous {
				follow(routes, field.Type, route+"."+field.Name)
			}
		}
	}
}
