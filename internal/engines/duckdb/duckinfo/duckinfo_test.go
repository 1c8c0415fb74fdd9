package duckinfo

import (
	"testing"

	"github.com/planfuzz/planfuzz/engine"
)

func TestKind(t *testing.T) {
	for message, want := range map[string]engine.ErrorKind{
		"Invalid Error: vector::_M_range_check":                                         engine.Crashed,
		"Data Corruption Error: bad block":                                              engine.Crashed,
		"Invalid Input Error: bad date":                                                 engine.Failed,
		"Invalid Input Error: closed pending query result\nError: INTERNAL Error: oops": engine.Crashed,
		"Binder Error: no column \"INTERNAL Error: \"":                                  engine.Rejected,
	} {
		if got := Kind(message); got != want {
			t.Errorf("%q: got %s, want %s", message, got, want)
		}
	}
}
