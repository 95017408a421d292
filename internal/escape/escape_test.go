package escape

import "testing"

func TestText(t *testing.T) {
	for text, want := range map[string]string{
		"": "", "é '♛'": "é '♛'", "\x1b[2J\n": `\x1b[2J\n`, "a\u202eb": `a\u202eb`, "\uffff": `\uffff`,
	} {
		if got := Text(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
