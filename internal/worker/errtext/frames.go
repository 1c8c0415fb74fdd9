package errtext

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ianlancetaylor/demangle"
)

// maxFrames is few, because callers further out differ with the query.
const maxFrames = 3

var (
	// frame matches a function in a stack as glibc, macOS, Java or Rust prints it.
	frame = regexp.MustCompile(`(?m)^\S[^(\n]*\((.+)\+0x[0-9a-f]+\) \[0x[0-9a-f]+\]$` +
		`|^\d+ +\S+ +(?:0x[0-9a-f]+ +)?(.+) \+ \d+$` +
		`|^\tat (?:[\w.@]+/+)?([^(\s]+)\(` +
		`|^ +\d+: +(?:0x[0-9a-f]+ - )?(\S.*::.*)$`)
	// plumbing matches the functions that raise an error, or check a pointer, an index or a cast for their caller.
	plumbing = regexp.MustCompile(`Exception|Errors?\b|[Aa]ssert|[Pp]anic|unwind|Throw` +
		`|^(std|core|alloc|__\w+|java|jdk|sun|scala|tokio|futures\w*)(::|\.)` +
		`|::(vector|unique_ptr|shared_ptr|optional_ptr|optional_idx)::|::(Cast|Verify\w*)$|Map\.(apply|default)$`)
	// driver matches the functions that call operators and rules in turn. What calls them says nothing of a crash.
	driver = regexp.MustCompile(`Pipeline\w*::|Task\w*::|Iterator::|Visitor::|RunOptimizer|RuleExecutor|\.trees\.`)
	// lambda matches what compilers add to the name of a function for those inside it.
	lambda = regexp.MustCompile(`\$adapted|\$+\d*$|::\{\{?(closure|lambda).*|::h[0-9a-f]{16}$`)
	// nesting matches what Scala puts between the parts of a name.
	nesting = regexp.MustCompile(`(\.?\$(anonfun|\d+)?)+\.?`)
	// failedRule matches the context of an error that a rule raised, in engines that keep no stack.
	failedRule   = regexp.MustCompile(`[Rr]ule '(\w+)' failed|^(\w+)\ncaused by\n`)
	crateVersion = regexp.MustCompile(`-\d+\.\d+\.\d+[^/]*$`)
)

func framesOf(message string) (frames []string) {
	if m := rustPanic.FindStringSubmatch(message); m != nil {
		frames = append(frames, inCrate(m[1])+":"+m[2])
	}
	// Java prints the innermost exception last.
	causes := strings.Split(message, "\nCaused by: ")
	for line := range strings.Lines(causes[len(causes)-1]) {
		m := frame.FindStringSubmatch(line)
		if m == nil {
			continue
		}
		name := function(strings.Join(m[1:], ""))
		if len(frames) == maxFrames || len(frames) > 0 && driver.MatchString(name) {
			break
		}
		if name != "" && !plumbing.MatchString(name) && !slices.Contains(frames, name) {
			frames = append(frames, name)
		}
	}
	if m := failedRule.FindStringSubmatch(message); m != nil && frames == nil {
		return []string{m[1] + m[2]}
	}
	return frames
}

// inCrate returns a source file's path from its crate on, without the crate's version.
func inCrate(path string) string {
	at := strings.LastIndex(path, "/src/")
	if at < 0 {
		return path
	}
	crate := path[strings.LastIndexByte(path[:at], '/')+1 : at]
	return crateVersion.ReplaceAllString(crate, "") + path[at:]
}

// function returns a symbol's qualified name, without types, arguments or the names of lambdas.
func function(symbol string) string {
	symbol = demangle.Filter(symbol, demangle.NoParams, demangle.NoTemplateParams, demangle.NoClones)
	if rest, ok := strings.CutPrefix(symbol, "<"); ok { // Rust's <Type as Trait>::method
		symbol = rest[:strings.IndexAny(rest+" ", " <>")] + symbol[strings.LastIndexByte(symbol, '>')+1:]
	}
	var name strings.Builder
	depth := 0
	for _, c := range strings.ReplaceAll(symbol, "(anonymous namespace)::", "") {
		if c == '(' && depth == 0 {
			break
		}
		switch {
		case c == '<':
			depth++
		case c == '>' && depth > 0:
			depth--
		case depth == 0:
			name.WriteRune(c)
		}
	}
	text := strings.TrimSpace(name.String())
	text = text[strings.LastIndexByte(text, ' ')+1:] // a template starts with its result's type
	return nesting.ReplaceAllString(lambda.ReplaceAllString(text, ""), ".")
}
