package shrink

import (
	"iter"
	"slices"
)

// changed returns a copy of what old points to, after a change.
func changed[T any](old *T, change func(*T)) *T {
	fresh := *old
	change(&fresh)
	return &fresh
}

func pick[T any](s []T, at []int) []T {
	out := make([]T, len(at))
	for i, j := range at {
		out[i] = s[j]
	}
	return out
}

func indexes[T any](s []T, keep func(T) bool) []int {
	at := []int{}
	for i, v := range s {
		if keep(v) {
			at = append(at, i)
		}
	}
	return at
}

// with returns a copy of s that has v at i.
func with[T any](s []T, i int, v T) []T {
	out := slices.Clone(s)
	out[i] = v
	return out
}

// shorter yields s without all its elements, then without each half, each
// quarter and so on, down to single elements.
func shorter[T any](s []T) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		for chunk := len(s); chunk > 0; chunk = (chunk + 1) / 2 * min(1, chunk-1) {
			for from := 0; from < len(s); from += chunk {
				if !yield(slices.Concat(s[:from], s[min(from+chunk, len(s)):])) {
					return
				}
			}
		}
	}
}

func each[T, U any](s []T, f func(T) U) []U {
	out := make([]U, len(s))
	for i, v := range s {
		out[i] = f(v)
	}
	return out
}

// until calls f for each element, and stops early once done is set.
func until[T any](done *bool, seq iter.Seq[T], f func(T)) {
	for v := range seq {
		if *done {
			return
		}
		f(v)
	}
}
