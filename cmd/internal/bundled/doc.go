// Package bundled holds the tests of the rulesets that are built in, beyond their own goldens.
package bundled
