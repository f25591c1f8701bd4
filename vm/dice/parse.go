package dice

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// Rules pasted from a book or a word processor bring these signs.
var plainSigns = strings.NewReplacer("−", "-", "–", "-", "×", "*", "…", "..")

// Parse reads dice notation. docs/formulas.md describes it.
func Parse(text string) (*Expr, error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return nil, errors.New("no dice are given; write them like 2d6+1")
	}
	if len(text) > MaxLength {
		return nil, fmt.Errorf("the dice are over %d characters long; split them into several rolls", MaxLength)
	}
	p := parser{rest: strings.ToLower(plainSigns.Replace(text)), expr: &Expr{text: text}}
	p.skip(0)
	root, err := p.sum()
	if err == nil && p.rest != "" {
		err = p.unexpected("+, - or *")
	}
	if err != nil {
		return nil, fmt.Errorf("dice %q: %w", text, err)
	}
	p.expr.root = root
	return p.expr, nil
}

type parser struct {
	rest string // never starts with a space
	expr *Expr
}

func (p *parser) skip(n int) { p.rest = strings.TrimLeftFunc(p.rest[n:], unicode.IsSpace) }

func (p *parser) at(word string) bool { return strings.HasPrefix(p.rest, word) }

func (p *parser) take(word string) bool {
	if !p.at(word) {
		return false
	}
	p.skip(len(word))
	return true
}

func (p *parser) atDigit() bool { return leadingDigits(p.rest) != "" }

func leadingDigits(text string) string {
	return text[:len(text)-len(strings.TrimLeft(text, "0123456789"))]
}

func (p *parser) unexpected(want string) error {
	switch {
	case p.rest == "":
		return fmt.Errorf("it ends too soon; add %s", want)
	case p.at("/"):
		return errors.New("dice cannot be divided, since rollers round differently; divide the total with floor or ceil, or write d3 for half a d6")
	case p.at("<"), p.at(">"), p.at("="):
		return errors.New("a comparison is no part of dice; roll them, then compare the total")
	case p.at("x"):
		return errors.New("rollers disagree on x; write * to multiply, or ! to explode")
	}
	return fmt.Errorf("%q stands where %s should; write dice like 2d6+1", p.rest, want)
}

func (p *parser) number(want string) (int, error) {
	digits := leadingDigits(p.rest)
	if digits == "" {
		return 0, p.unexpected(want)
	}
	p.skip(len(digits))
	n, err := strconv.Atoi(digits)
	if err != nil || n > MaxTotal {
		return 0, errTooLarge
	}
	return n, nil
}

var errTooLarge = fmt.Errorf("a number could pass %d; use smaller ones", MaxTotal)

func (p *parser) sum() (*node, error) { return p.chain("+-", p.product) }

func (p *parser) product() (*node, error) { return p.chain("*", p.operand) }

// chain reads parts joined by any of ops, which bind to the left.
func (p *parser) chain(ops string, part func() (*node, error)) (*node, error) {
	left, err := part()
	for err == nil && p.rest != "" && strings.IndexByte(ops, p.rest[0]) >= 0 {
		op := p.rest[0]
		p.skip(1)
		var right *node
		if right, err = part(); err == nil {
			left, err = join(left, op, right)
		}
	}
	return left, err
}

func join(left *node, op byte, right *node) (*node, error) {
	size := left.size + right.size
	if op == '*' {
		if right.size > 0 && left.size > MaxTotal/right.size {
			return nil, errTooLarge
		}
		size = left.size * right.size
	}
	if size > MaxTotal {
		return nil, errTooLarge
	}
	return &node{op: op, left: left, right: right, size: size}, nil
}

func (p *parser) operand() (*node, error) {
	switch {
	case p.take("+"):
		return p.operand()
	case p.take("-"):
		n, err := p.operand()
		if err != nil {
			return nil, err
		}
		return join(&node{}, '-', n)
	case p.take("("):
		n, err := p.sum()
		if err == nil && !p.take(")") {
			err = p.unexpected(`a closing ")"`)
		}
		return n, err
	case p.take("d"):
		return p.pool(1)
	}
	n, err := p.number("a number or a die")
	if err == nil && p.take("d") {
		return p.pool(n)
	}
	return &node{constant: n, size: n}, err
}
