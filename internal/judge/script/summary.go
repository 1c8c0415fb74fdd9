package script

import (
	"iter"
	"regexp"
	"strings"

	"github.com/planfuzz/planfuzz/internal/engines/profile"
)

// summary is what the words of a statement show. One that builds data may be long,
// so it is not taken apart, and the summary errs on the side of doubt.
type summary struct {
	text string
	// defines is set for a [definition].
	defines bool
	// table is the name, in lower case, of the table that it creates.
	table string
	// draws is set if it may give other data each time.
	draws            bool
	floats, collates bool
	// numbersRows is set if it may give each new row a value that depends on the rows before it.
	numbersRows, hasKey bool
	// dropsOrder and anyScalarRow are set if it names the settings that leave more open than usual.
	dropsOrder, anyScalarRow bool
}

// maxHead is how far into a statement its kind is looked for.
const maxHead = 4096

// createStart matches a statement up to the kind of what it creates.
const createStart = `(?is)^(?:\s|--[^\n]*\n|/\*.*?\*/)*(?:CREATE\s+(?:\w+\s+){0,4}?`

var (
	definitionStart = regexp.MustCompile(createStart + `(?:VIEW|MACRO|FUNCTION)|PREPARE)\b`)
	tableStart      = regexp.MustCompile(createStart + `TABLE)\s+(?:IF\s+NOT\s+EXISTS\s+)?(?:\w+\.)*(\w+|"[^"]+")`)
)

var rowNumberers = words(`nextval autoincrement auto_increment serial smallserial bigserial identity trigger`)

// exactCalls give no float unless they are given one.
var exactCalls = words(`select from where and or not in exists any all as on using join lateral by having over filter
	values union except intersect distinct when then else between key unique references check decimal numeric
	varchar char cast try_cast count sum min max abs coalesce nullif range generate_series row_number rank`)

func summarize(text string, probing profile.Probing) summary {
	head := text[:min(len(text), maxHead)]
	s := summary{text: text, defines: definitionStart.MatchString(head)}
	if name := tableStart.FindStringSubmatch(head); name != nil {
		s.table = strings.ToLower(strings.Trim(name[1], `"`))
	}
	lower, previous := strings.ToLower(text), ""
	s.floats = strings.ContainsAny(lower, "/^") || strings.Contains(lower, "**")
	for word, called := range wordsOf(lower) {
		sample := word == "tablesample" || word == "sample" && previous == "using"
		s.draws = s.draws || called && (draws[word] || clocks[word]) || isBareClock(word) || sample
		s.floats = s.floats || mayBeFloat(word, previous, called)
		s.collates = s.collates || strings.Contains(word, "collat")
		s.numbersRows = s.numbersRows || rowNumberers[word]
		s.hasKey = s.hasKey || word == "primary"
		s.dropsOrder = s.dropsOrder || word == probing.OrderSetting
		s.anyScalarRow = s.anyScalarRow || word == probing.ScalarRowSetting
		previous = word
	}
	return s
}

// mayBeFloat reports whether a word may bring floats into a script: as a type, a literal, a file or a call.
func mayBeFloat(word, previous string, called bool) bool {
	switch word {
	case "double", "real", "float", "float4", "float8", "parquet", "csv", "json", "attach", "import":
		return true
	}
	if word[0] >= '0' && word[0] <= '9' {
		return strings.ContainsAny(word, "edf")
	}
	isTable := previous == "table" || previous == "into" || previous == "as"
	return called && !isTable && !exactCalls[word]
}

// wordsOf yields each run of letters and digits, and whether a bracket follows it.
func wordsOf(lower string) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		for start := 0; start < len(lower); start++ {
			end := start
			for end < len(lower) && isWordByte(lower[end]) {
				end++
			}
			if end == start {
				continue
			}
			called := strings.HasPrefix(strings.TrimLeft(lower[end:], " \t\r\n"), "(")
			if !yield(lower[start:end], called) {
				return
			}
			start = end
		}
	}
}

func isWordByte(c byte) bool {
	return c >= 'a' && c <= 'z' || c >= '0' && c <= '9' || c == '_' || c >= 0x80
}

// hasWord reports whether a lower-case name occurs in the text, and not as part of a longer one.
func hasWord(text, name string) bool {
	for rest := strings.ToLower(text); name != ""; {
		before, after, found := strings.Cut(rest, name)
		if !found {
			break
		}
		if (before == "" || !isWordByte(before[len(before)-1])) && (after == "" || !isWordByte(after[0])) {
			return true
		}
		rest = after
	}
	return false
}
