// Package escape makes text from outside safe to print.
package escape

import (
	"strconv"
	"strings"
	"unicode"
)

// Text escapes the characters that would control a terminal, or that XML forbids. Use it
// on text that comes from a file, or from the name of one.
func Text(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		return text
	}
	var safe strings.Builder
	for _, r := range text {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Noncharacter_Code_Point) {
			safe.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}
