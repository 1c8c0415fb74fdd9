// Package host is the part of the registry that builds without cgo.
package host

// Name is the embedded engine that parses scripts and gives second opinions.
// Cases of planfuzz's own rules are printed in its dialect.
const Name = "duckdb"
