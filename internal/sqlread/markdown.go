package sqlread

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	mdtext "github.com/yuin/goldmark/text"
)

// otherLanguages tag the blocks whose code may start with one of SQL's words, as in Python's `from`.
var otherLanguages = []string{"python", "py", "python3", "r", "rust", "rs", "java", "scala", "go", "js", "cpp", "c++"}

// codeBlock is a block of a Markdown text.
type codeBlock struct {
	// offset is where its code starts.
	offset         int
	language, code string
	fenced         bool
}

// unwrap returns the SQL of a report as people paste it, each piece on the line where it stood.
func (d Dialect) unwrap(name, text string) string {
	blocks, isMarkdown := d.markdown(name, text)
	if !isMarkdown {
		return d.typed(text)
	}
	var out strings.Builder
	lines, at, written := 0, 0, 0
	for _, block := range blocks {
		sql := d.typed(block.code)
		if slices.Contains(otherLanguages, block.language) || !startsStatement(firstCode(sql)) {
			continue
		}
		lines, at = lines+strings.Count(text[at:block.offset], "\n"), block.offset
		out.WriteString(strings.Repeat("\n", max(0, lines-written)))
		// The end of a block ends a statement too.
		sql = strings.TrimRight(sql, "\n") + "\n;"
		out.WriteString(sql)
		written = max(lines, written) + strings.Count(sql, "\n")
	}
	return out.String()
}

// markdown returns the code blocks of text, if it is Markdown and no script.
func (d Dialect) markdown(name, text string) (blocks []codeBlock, ok bool) {
	named := slices.Contains([]string{".md", ".markdown"}, strings.ToLower(filepath.Ext(name)))
	if !named && !strings.Contains(text, "```") && !strings.Contains(text, "~~~") {
		return nil, false
	}
	blocks = codeBlocks([]byte(text))
	if named {
		return blocks, true
	}
	blocks = slices.DeleteFunc(blocks, func(b codeBlock) bool { return !b.fenced })
	return blocks, len(blocks) > 0 && !d.quotes(text, blocks[0].offset)
}

// quotes reports whether text is a script that has a string or a comment at the offset.
func (d Dialect) quotes(text string, offset int) bool {
	tokens, err := d.Tokens(text)
	return err == nil && startsStatement(firstCode(text)) && slices.ContainsFunc(tokens, func(t Token) bool {
		return (t.Kind == String || t.Kind == Comment) && t.Offset < offset && offset < t.End()
	})
}

func codeBlocks(source []byte) (blocks []codeBlock) {
	visit := func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		fence, fenced := n.(*ast.FencedCodeBlock)
		if !entering || !fenced && n.Kind() != ast.KindCodeBlock || n.Lines().Len() == 0 {
			return ast.WalkContinue, nil
		}
		block := codeBlock{offset: n.Lines().At(0).Start, code: string(n.Lines().Value(source)), fenced: fenced}
		if fenced {
			block.language = strings.ToLower(string(fence.Language(source)))
		}
		blocks = append(blocks, block)
		return ast.WalkSkipChildren, nil
	}
	_ = ast.Walk(goldmark.DefaultParser().Parse(mdtext.NewReader(source)), visit) // visit never fails
	return blocks
}

// firstCode returns text from its first token that is no comment and no command of a shell.
func firstCode(text string) string {
	for {
		text = strings.TrimLeftFunc(text, isSpace)
		switch {
		case strings.HasPrefix(text, "--"), strings.HasPrefix(text, "."):
			_, text, _ = strings.Cut(text, "\n")
		case strings.HasPrefix(text, "/*"):
			_, text, _ = strings.Cut(text, "*/")
		default:
			return text
		}
	}
}
