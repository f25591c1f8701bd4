package toml_test

import _ "lanista/vm/rules/lang" // for the English of the errors that players can meet too
