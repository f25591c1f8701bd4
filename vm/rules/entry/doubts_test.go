package entry_test

import (
	"strings"
	"testing"

	"lanista/cmd/trial"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
)

// expect reads each file for a bundled ruleset, and wants the text in its entrants or its faults.
func expect(t *testing.T, name, mode string, wants map[string]string) {
	t.Helper()
	rules, err := ruleset.Open(trial.Files, name)
	if err != nil {
		t.Fatal(err)
	}
	for data, want := range wants {
		file := "e.csv"
		if strings.HasPrefix(data, "[") {
			file = "e.toml"
		}
		if got := readFor(rules, mode, file, data); !strings.Contains(got, want) || strings.Contains(got, "hush") {
			t.Errorf("%q gives %s, want %s", data, got, want)
		}
	}
}

func TestAGuessPublishesNothingPrivate(t *testing.T) {
	const stop = `" may be private`
	expect(t, "ludi-munera", "munera", map[string]string{
		"Tipo;Táctica;Descripción de la táctica\nsecutor;1;hush":                              "Descripción de la táctica" + stop,
		"Tipo;Tattica;Descrizione della strategia\nsecutor;1;hush":                            "Descrizione della strategia" + stop,
		"Type,E-mail address,Owner e-mail\nsecutor,a@b.org,hush@b.org":                        "Owner e-mail" + stop,
		"Type,Owner's phone\nsecutor,hush":                                                    "phone" + stop,
		"Type,Who is the owner?\nsecutor,hush@b.org":                                          "owner?" + stop,
		"Type,Description (only the referee will ever read this)\nsecutor,hush":               "this)" + stop,
		"Type,Real name\nsecutor,hush":                                                        "Real name" + stop,
		"Type,What is your name?\nsecutor,hush":                                               "name?" + stop,
		"Tipo,Nombre y apellidos\nsecutor,hush":                                               "apellidos" + stop,
		"Type,Secret votes\nsecutor,3":                                                        "Secret votes" + stop,
		"Type,Name,Gladiator name\nsecutor,hush,\nthraex,,Rex":                                "give them the same heading",
		"[[entrant]]\nkind = 'secutor'\ntactic = 1\n'tactic description' = 'hush'":            "could be description or tactic",
		"Type,Tactic,#Description of the tactic\nsecutor,1,hush":                              `secutor { tactic = "defensive" }`,
		"Type,Description,Description\nsecutor,,Tall":                                         `{ description = "Tall" }`,
		"Name of your gladiator,Type,A short description of your gladiator\nRex,secutor,Tall": `Rex secutor { description = "Tall" }`,
		"Nome del gladiatore,Gladiatore,Quanti voti ha preso?\nRex,secutor,3":                 "Rex secutor { votes = 3 }",
	})
	expect(t, "ludi-circenses", "games", map[string]string{
		"Name,Victim\nNix,veneta":                              "Victim" + stop,
		"Name,Faction,Faction to sabotage\nNix,,veneta":        "sabotage" + stop,
		"Name,What is your faction?\nNix,veneta":               "Nix veneta",
		"Name,Faction,Tactic,Driver's plan\nNix,veneta,1,hush": "plan" + stop,
	})
}

func TestWhoeverFilledInAFormIsNoEntrant(t *testing.T) {
	const row = "\n1,1/2/20,1/2/20,a@b.org,hush,"
	const want = `Rex secutor { email = "a@b.org" }`
	expect(t, "ludi-munera", "munera", map[string]string{
		"ID,Start time,Completion time,Email,Name,Name2,Type" + row + "Rex,secutor":                                             want,
		"Id,Start time,Completion time,Email,Name,Name,Type" + row + "Rex,secutor":                                              want,
		"Id.,Hora de inicio,Hora de finalización,Correo electrónico,Nombre,Nombre del gladiador,Tipo" + row + "Rex,secutor":     want,
		"ID,Ora di inizio,Ora di completamento,Posta elettronica,Nome,Ora ultima modifica,Nome1,Tipo" + row + ",Rex,secutor":    want,
		"ID,Start time,Completion time,Email,Name,Type,Your e-mail" + "\n1,,,anonymous,hush,secutor,a@b.org":                    `rename it "entrant name", or put #`,
		"ID,Start time,Completion time,Email,Entrant name,Type,Your e-mail" + "\n1,,,anonymous,Rex,secutor,a@b.org":             want,
		"Marca temporal,Nombre de usuario,Nombre,Tipo\n1/2/20,hush@b.org,Rex,secutor":                                           "Rex secutor {",
		"Name,Type,Completion time\nhush,secutor,1":                                                                             "is whoever filled in the form",
		"Marca temporal,Nombre de usuario,Tipo\n1/2/20,hush@b.org,secutor":                                                      "secutor secutor {",
		"Informazioni cronologiche,Nome utente,Indirizzo email,Nome del gladiatore,Tipo\n1/2/20,hush@b.org,a@b.org,Rex,secutor": want,
	})
}

func TestAColumnOfChoicesIsNotIgnored(t *testing.T) {
	const stop = "holds choices of tactic, which has no column"
	expect(t, "ludi-munera", "munera", map[string]string{
		"Tipo;Estrategia\nsecutor;defensiva\ntracio;ataque total": stop,
		"Type,Plan\nsecutor,1\nthraex,2\nlion,":                   stop,
		"Type,Notes\nsecutor,defensive\nthraex,no idea":           stop,
		"Type,,Name\nsecutor,defensive,Rex":                       "column 2 is not a field, but " + stop,
		"[[entrant]]\nkind = 'secutor'\nplan = 'defensive'":       stop,
		"Type,#Plan\nsecutor,defensive":                           "secutor secutor {",
		"Type,Tactic,Last year\nsecutor,3,defensive":              `"total_attack"`,
		"No.,Type,Paid\n1,secutor,1\n2,thraex,1":                  "thraex thraex {",
	})
}

func TestARefusalQuotesNoSecret(t *testing.T) {
	expect(t, "ludi-circenses", "games", map[string]string{
		"kind,tactic\nveneta,hush":        "e.csv:2: tactic cannot be what is given, which is secret and so not shown; write one of 1, 2,",
		"kind,semi_stake\nveneta,hush":    "write a whole number in digits alone, at least 0",
		"kind,semi_immunity\nveneta,hush": "write true or false",
	})
}

func TestArgumentsAreComposed(t *testing.T) {
	rows, err := entry.ParseArgs([]string{"yawl,name=Jose\u0301"})
	if err != nil || rows[0].Cells.Get("name") != "Jos\u00e9" {
		t.Error(rows, err)
	}
}
