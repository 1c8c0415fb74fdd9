package sqlread

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/planfuzz/planfuzz/internal/sqlread/bind"
	"github.com/planfuzz/planfuzz/internal/worker/canon"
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
	rows, err := r.catalog.rows(fmt.Sprintf("SELECT variant_typeof(%[1]s), CAST(%[1]s AS VARCHAR), variant_keys(%[1]s), variant_array_length(%[1]s) FROM %s", path, r.source))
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
			names, steps = append(names, key.Text()), append(steps, textValue(key.Text()))
		}
		for n := range min(row[3].Int(), maxVariantPaths) {
			steps = append(steps, strconv.FormatInt(n+1, 10))
		}
		items := make([]plan.Value, len(steps))
		for j, step := range steps {
			if below[step] == nil {
				if below[step], err = r.read("variant_extract(" + path + ", " + step + ")"); err != nil {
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
			if values[i], err = variantScalar(kind, row[1].Text()); err != nil || values[i].Kind() == plan.KindOpaque {
				return nil, bind.Unsupportedf("a variant that holds the %s %s", kind, row[1])
			}
		}
	}
	return values, nil
}

func variantScalar(kind, text string) (plan.Value, error) {
	switch strings.TrimRight(kind, "0123456789") {
	case "", "VARIANT_NULL":
		return plan.Null(), nil
	case "BOOL_TRUE", "BOOL_FALSE":
		return plan.Bool(kind == "BOOL_TRUE"), nil
	case "INT", "UINT":
		n, err := strconv.ParseInt(text, 10, 64)
		return plan.Int(n), err
	case "DECIMAL":
		return canon.ParseDecimal(text)
	case "DOUBLE":
		f, err := strconv.ParseFloat(strings.Replace(text, "-nan", "nan", 1), 64)
		return plan.Float(f), err
	case "VARCHAR":
		return plan.Text(text), nil
	case "DATE":
		t, err := time.Parse(time.DateOnly, text)
		return canon.Date(t), err
	case "TIMESTAMP_MICROS":
		t, err := time.Parse(time.DateTime, text)
		return canon.Timestamp(t), err
	}
	return plan.Opaque(text), nil
}
