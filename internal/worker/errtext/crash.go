package errtext

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const crashWords = 16

var (
	// death is how planfuzz reports a worker's end. What the worker wrote to stderr follows.
	death = regexp.MustCompile(`^the worker died \((.*)\)`)
	// lastWords match the lines in which runtimes say why they gave up.
	lastWords = regexp.MustCompile(`(?m)^(SIG[A-Z]+: .*|Fatal Python error: .*|fatal (runtime )?error: .*|panic: .*` +
		`| +what\(\): .*|.*Assertion .* failed.*|memory allocation of .*|.*ERROR: \w+Sanitizer: [\w-]+)`)
	// rustPanic matches what Rust prints when a thread panics: the place, then the message.
	rustPanic = regexp.MustCompile(`panicked at (\S+?):(\d+):\d+(?::\n(.+))?`)
	// quotedPanic matches a panic that another thread caught and reported.
	quotedPanic = regexp.MustCompile(`(?:panicked with message |Panic\()("(?:[^"\\]|\\.)*")`)
	causedBy    = regexp.MustCompile(`\ncaused by\n|\nCaused by: `)
)

// IsDeath reports whether a message says that the worker ended.
func IsDeath(message string) bool { return death.MatchString(message) }

// IsFate reports whether a class from [Crash] says only how the worker ended.
func IsFate(class string) bool { return strings.HasPrefix(class, "the worker ") }

var flood = regexp.MustCompile(`the answer has more than \d+ rows`)

// IsFlood reports whether a message says that an answer passed the limit of rows.
func IsFlood(message string) bool { return flood.MatchString(message) }

// Cause returns the innermost line of a message that says what went wrong, for people to read.
func Cause(message string) string {
	line := innermost(message)
	if len(line) > maxLine {
		line = withoutBrackets(line, "...") // a whole plan, most likely, with the complaint after it
	}
	return Line(line)
}

// Crash returns what identifies a crash. Its class is the innermost message
// without names and numbers. Its frames say where it happened, innermost first:
// a panic's place, the top functions inside the engine, or else the failing rule.
func Crash(message string) (class string, frames []string) {
	line := withoutBrackets(aggregateName.ReplaceAllString(hint.ReplaceAllString(innermost(message), ""), " ("), "")
	if fate := fateOf(message); fate != "" {
		line = fate
	}
	line = arrowType.ReplaceAllString(quotedName.ReplaceAllString(line, " "), "$1")
	words := strings.Fields(names.ReplaceAllString(particulars.ReplaceAllString(line, " "), " "))
	words = slices.DeleteFunc(words, func(word string) bool { return word == "." || word == "," }) // these followed a name
	return strings.Join(words[:min(len(words), crashWords)], " "), framesOf(message)
}

// hint matches a guess at what was meant, which an engine makes only if some name is near.
var hint = regexp.MustCompile(` Did you mean .*`)

// aggregateName matches the start of a column's name that an engine has made of a common aggregate.
var aggregateName = regexp.MustCompile(` (count|min|max|sum|avg)\(`)

// quotedName matches a quoted name with its qualifier.
var quotedName = regexp.MustCompile(`\w+\."[^"]*"`)

// names match qualified names, one-letter names, an engine's own names, comparisons, and the types that [particulars] lacks.
var names = regexp.MustCompile(`\b[a-z_]\w*(\.[a-z_]\w*)+(\s|[.,]\s|\.?$)|(^|\s)[a-z]([\s,]|\.\s|\.?$)|\b__\w+|\b((Not|Gt|Lt)?Eq|[GL]t)\b` +
	`|\b(U?TINYINT|U(SMALL|BIG|HUGE)INT|UINTEGER|BIGNUM|FLOAT|REAL|WITH(OUT)? TIME ZONE|TIME(STAMP)?(TZ|_[A-Z]+)?|INTERVAL` +
	`|BLOB|BYTEA|(VAR)?BINARY|BIT|UUID|ENUM|JSON|GEOMETRY|STRUCT|LIST|ARRAY|MAP|VARIANT)\b`)

// arrowType matches those of Arrow's types that are ordinary words too, where a message says that they are types.
var arrowType = regexp.MustCompile(`(type:? |type [a-z ]+: |has |convert |to )((Large|FixedSize)?(Binary|List)(View)?|Struct|Map|Dictionary|Interval|Duration)\b`)

func innermost(message string) string {
	message = strings.TrimSpace(message)
	if m := rustPanic.FindStringSubmatch(message); m != nil && m[3] != "" {
		return "panic: " + m[3]
	}
	if m := quotedPanic.FindStringSubmatch(message); m != nil {
		text, err := strconv.Unquote(m[1])
		if err != nil { // Rust has escapes that Go lacks
			text = strings.Trim(m[1], `"`)
		}
		return "panic: " + firstLine(text)
	}
	if died := death.FindString(message); died != "" {
		if words := lastWords.FindString(message); words != "" {
			return died + ": " + strings.TrimSpace(words)
		}
		return died
	}
	causes := causedBy.Split(message, -1)
	return firstLine(causes[len(causes)-1])
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return line
}

// fateOf names the signal that ended a worker, whoever reported it: the kernel, a shell or Go's runtime.
func fateOf(message string) string {
	m := death.FindStringSubmatch(message)
	if m == nil || rustPanic.MatchString(message) {
		return ""
	}
	status := m[1]
	switch {
	case strings.Contains(status, "segmentation") || status == "exit status 139" || strings.Contains(message, "SIGSEGV"):
		return "the worker died of segmentation fault"
	case status == "signal: killed" || status == "exit status 137":
		return "the worker was killed, as for lack of memory"
	}
	return "the worker died: " + strings.TrimSuffix(status, " (core dumped)") + " " + lastWords.FindString(message)
}

// withoutBrackets replaces what stands in brackets of any depth. An error's code, such as [INTERNAL_ERROR], stays.
func withoutBrackets(line, filler string) string {
	var out strings.Builder
	out.WriteString(errorCode.FindString(line))
	depth, opened := 0, 0
	for i := out.Len(); i < len(line); i++ {
		switch c := line[i]; {
		case strings.IndexByte("([{", c) >= 0:
			if depth == 0 {
				opened = i
			}
			depth++
		case strings.IndexByte(")]}", c) >= 0 && depth > 0:
			depth--
			if depth == 0 && filler != "" {
				out.WriteString(line[opened:opened+1] + filler + line[i:i+1])
			}
		case depth == 0:
			out.WriteByte(c)
		}
	}
	return out.String()
}

var errorCode = regexp.MustCompile(`^\[[A-Z_.]+\]`)
