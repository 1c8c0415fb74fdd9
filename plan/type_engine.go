package plan

import (
	"regexp"
	"strings"
)

const enginePrefix = "ENGINE("

// EngineType returns the type that an engine has under that name, such as INTERVAL.
// The plan knows only the order and the text of its values: see [Ranked].
func EngineType(name string) Type { return Type(enginePrefix + name + ")") }

// EngineName returns the name that [EngineType] was given, or "" for another type.
func (t Type) EngineName() string {
	if t.Kind() != KindRanked {
		return ""
	}
	return strings.TrimSuffix(string(t[len(enginePrefix):]), ")")
}

// engineName admits words, one list of parameters and an array's size, since the name is printed as it stands.
var engineName = regexp.MustCompile(`^[A-Za-z][\w ]*(\((\w+|'\w*')(, ?(\w+|'\w*'))*\))?[\w ]*(\[\d*\])?$`)

// Ranked returns a value of an [EngineType]. The engine reads it from text, and
// casts it to the same text. rank is its place in the engine's own order, which equal values share.
func Ranked(rank int64, text string) Value {
	return Value{tag: tag{kind: KindRanked}, n: rank, ref: &payload{text: text}}
}
