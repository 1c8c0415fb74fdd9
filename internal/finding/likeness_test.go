package finding

import "testing"

func TestWhichKnownCaseIsNearer(t *testing.T) {
	found := inStepOf("r", wrongValues, "filter struct union_all")
	for _, test := range []struct {
		why       string
		near, far Cause
	}{
		{"the constructs count for more than the step", failing(inStepOf("s", wrongValues, "struct union_all"), "x"), inStepOf("r", wrongValues, "aggregate filter total")},
		{"the step decides among equals", inStepOf("r", wrongValues, "struct"), inStepOf("s", wrongValues, "struct")},
		{"a rare construct of its own sets a case apart", inStepOf("r", wrongValues, "struct sort"), inStepOf("r", wrongValues, "struct offset")},
	} {
		if near, far := found.likeness(&test.near), found.likeness(&test.far); near <= far {
			t.Errorf("%s: got %v and %v", test.why, near, far)
		}
	}
	other := inStepOf("s", wrongValues, "window")
	if same, unrelated := found.likeness(&found), found.likeness(&other); same != 1 || unrelated != 0 {
		t.Errorf("got %v for itself, and %v for a case with only its symptom", same, unrelated)
	}
}
