package sqlread

import (
	"path"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/internal/sqlread/bind"
	"github.com/planfuzz/planfuzz/internal/sqlread/syntax"
	"github.com/planfuzz/planfuzz/plan"
)

// maxFiles is the most Parquet files whose layout is kept. More become a memory table.
const maxFiles = 100

// file reads FROM 'name.parquet' and the like.
func (c *catalog) file(name string) (*bind.Relation, error) {
	base, _, _ := strings.Cut(path.Base(name), ".")
	if !strings.Contains(name, ".") {
		return nil, bind.Unsupportedf("the table %s, which the setup does not create", name)
	}
	var files string
	if strings.EqualFold(path.Ext(name), ".parquet") {
		files = c.front.sql.Text(name)
	}
	return c.external(base, quoteName(name), files)
}

// Call implements [bind.Catalog].
func (c *catalog) Call(call *syntax.TableCall) (*bind.Relation, error) {
	name, files := call.Expr.Function(), ""
	switch name {
	case "read_parquet", "parquet_scan":
		files = c.fileList(call.Expr.Args())
	case "range", "generate_series", "read_csv", "read_csv_auto", "read_json", "read_json_auto":
	default:
		return nil, bind.Unsupportedf("the table function %s", name)
	}
	printed, err := c.front.ask(c.ctx, c.front.sql.PrintCall(call.JSON))
	if err != nil {
		return nil, err
	}
	return c.external(strings.TrimPrefix(name, "read_"), "("+printed[0][0].Text()+")", files)
}

// fileList spells the first argument, if it is a string or a list of strings.
func (c *catalog) fileList(args []*syntax.Expr) string {
	if len(args) == 0 {
		return ""
	}
	if args = args[:1]; args[0].Function() == "list_value" {
		args = args[0].Args()
	}
	names := make([]string, len(args))
	for i, a := range args {
		if names[i] = c.front.sql.Text(a.Literal.Text); a.Literal.Kind != "STRING" {
			return ""
		}
	}
	return "[" + strings.Join(names, ", ") + "]"
}

// external reads rows that no table holds. If files is set, it names Parquet files.
func (c *catalog) external(name, source, files string) (*bind.Relation, error) {
	return c.use(source, func() (*bind.Relation, error) {
		r, err := c.loadAll(name, source)
		if err != nil {
			return nil, err
		}
		for r.Table.Name == "" || c.find(r.Table.Name) != nil {
			r.Table.Name += "_rows"
		}
		if files != "" {
			r.Table, err = c.withFiles(r.Table, files)
		}
		return r, err
	})
}

func (c *catalog) loadAll(name, source string) (*bind.Relation, error) {
	columns, err := c.describe("FROM " + source)
	if err != nil {
		return nil, err
	}
	return c.load(name, source, columns)
}

// withFiles returns t stored as its Parquet files, each with its own schema.
// Where those do not give the rows that the host read, it returns t as it is.
func (c *catalog) withFiles(t *plan.Table, list string) (*plan.Table, error) {
	names, err := c.rows(c.front.sql.ParquetFiles(list))
	if err != nil || len(names) > maxFiles {
		return t, err
	}
	layout := *t
	layout.Columns = slices.Clone(t.Columns)
	var files []plan.File
	rest := t.Rows
	for _, name := range names {
		file, err := c.parquetFile(name[0].Text())
		if err != nil || len(file.Rows) > len(rest) {
			return t, unlessUnsupported(err)
		}
		for i, column := range layout.Columns {
			switch {
			case len(file.Rows) == 0 || slices.ContainsFunc(file.Columns, func(f plan.Field) bool { return f.Name == column.Name }):
			case strings.Contains("/"+name[0].Text(), "/"+column.Name+"="):
				file.Partition = append(file.Partition, plan.PartitionValue{Column: column.Name, Value: rest[0][i]})
			default:
				layout.Columns[i].Default = rest[0][i]
			}
		}
		files, rest = append(files, file), rest[len(file.Rows):]
	}
	if layout.Files = files; plan.Validate(&plan.Case{Tables: []*plan.Table{&layout}, SQL: c.script.SQL}) == nil {
		return &layout, nil
	}
	return t, nil
}

func (c *catalog) parquetFile(name string) (plan.File, error) {
	var file plan.File
	r, err := c.loadAll(name, c.front.sql.ParquetRows(name))
	if err != nil {
		return file, err
	}
	file.Rows = r.Table.Rows
	for _, column := range r.Table.Columns {
		file.Columns = append(file.Columns, plan.Field{Name: column.Name, Type: column.Type})
	}
	groups, err := c.rows(c.front.sql.ParquetGroups(name))
	if err != nil {
		return file, err
	}
	if groups[0][0].Int() > 0 {
		file.RowGroup = int(groups[0][1].Int())
	}
	file.NoStatistics = len(file.Rows) > 0 && groups[0][2].Int() == 0
	return file, nil
}
