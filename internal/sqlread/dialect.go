package sqlread

import (
	"github.com/planfuzz/planfuzz/internal/engines"
	"github.com/planfuzz/planfuzz/internal/engines/profile"
)

// Dialect is the SQL in which a script is written.
type Dialect struct {
	Name string
	profile.Reading
}

// DialectOf returns the dialect of that name. One that no engine has is read by the standard's rules.
func DialectOf(name string) Dialect {
	d := Dialect{Name: name}
	if p := engines.Named(name); p != nil {
		d.Reading = p.Reading
	}
	return d
}

// IsHost reports whether this is the host's own dialect.
func (d Dialect) IsHost() bool { return d.Host != nil }

func (d Dialect) String() string { return d.Name }

// tunesPlans reports whether a setting is known to do no more than steer the plan.
func (d Dialect) tunesPlans(setting string) bool {
	return d.Settings.TunePlans != nil && d.Settings.TunePlans.MatchString(setting)
}
