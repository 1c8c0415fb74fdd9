package errtext

import "testing"

func TestGistAndClass(t *testing.T) {
	for _, tt := range []struct{ message, gist, class string }{
		{"", "", ""},
		{"Could not find b in [col1,a]\n\tat line 3", "Could not find b in", "Could not find in"},
		{`The 2nd argument of "f" must be a constant INTEGER`, "The argument of must be a constant", "The argument of must be constant"},
		{"No field named t.total", "No field named t.total", "No field named"},
	} {
		if gist, class := Gist(tt.message), Class(tt.message); gist != tt.gist || class != tt.class {
			t.Errorf("%q: got %q and %q, want %q and %q", tt.message, gist, class, tt.gist, tt.class)
		}
	}
}
