package sqlread

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/planfuzz/planfuzz/internal/sqlread/bind"
	"github.com/planfuzz/planfuzz/plan"
)

// maxVariantPaths bounds the distinct members and list positions in one column.
const maxVariantPaths = 200

// loadVariants fills in one column of the rows. The driver cannot scan a
// variant, and JSON would lose its types, so each path is read by a query.
func (c *catalog) loadVariants(source string, rows []plan.Row, column int) error {
	r := variantReader{catalog: c, source: source, rows: len(rows)}
	values, err := r.read(fmt.Sprintf("#%d", column+1))
	for i, v := range values {
		rows[i][column] = plan.Wrap(v)
	}
	return err
}

type variantReader struct {
	catalog     *catalog
	source      string
	rows, paths int
}

// read returns the value of a variant expression in each row.
func (r *variantReader) read(path string) ([]plan.Value, error) {
	if r.paths++; r.paths > maxVariantPaths || r.paths*r.rows > MaxValues {
		return nil, bind.Unsupportedf("variants with more than %d paths or %d values", maxVariantPaths, MaxValues)
	}
	host := r.catalog.front.sql
	rows, err := r.catalog.rows(host.Variants(path, r.source))
	if err != nil {
		return nil, err
	}
	if len(rows) != r.rows {
		return nil, bind.Unsupportedf("rows that change between two scans")
	}
	values, below := make([]plan.Value, len(rows)), map[string][]plan.Value{}
	for i, row := range rows {
		var names, steps []string
		for _, key := range row[2].Items() {
			names, steps = append(names, key.Text()), append(steps, host.Text(key.Text()))
		}
		for n := range min(row[3].Int(), maxVariantPaths) {
			steps = append(steps, strconv.FormatInt(n+1, 10))
		}
		items := make([]plan.Value, len(steps))
		for j, step := range steps {
			if below[step] == nil {
				if below[step], err = r.read(host.VariantMember(path, step)); err != nil {
					return nil, err
				}
			}
			items[j] = below[step][i]
		}
		switch kind, _, _ := strings.Cut(row[0].Text(), "("); kind {
		case "OBJECT":
			values[i] = plan.Struct(names, items)
		case "ARRAY":
			values[i] = plan.List(items...)
		default:
			if values[i], err = host.VariantScalar(kind, row[1].Text()); err != nil || values[i].Kind() == plan.KindOpaque {
				return nil, bind.Unsupportedf("a variant that holds the %s %s", kind, row[1])
			}
		}
	}
	return values, nil
}
