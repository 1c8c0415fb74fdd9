package scan

import (
	"slices"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/variant"

	"github.com/planfuzz/planfuzz/plan"
)

// The fields of a stored variant. Each shredded member is a field of
// typed_value, with a value (its residual) and a typed_value of its own.
const (
	metadataField = "metadata"
	valueField    = "value"
	typedField    = "typed_value"
)

// shreddingOf returns the members of a column that have typed columns.
func shreddingOf(f *plan.File, c plan.Field) []plan.Shredding {
	var members []plan.Shredding
	for _, s := range f.Shredded {
		if used, ok := f.Shredding(c.Name, s.Member); ok && c.Type == plan.Variant && !shreds(members, s.Member) {
			members = append(members, used)
		}
	}
	return members
}

func shreds(shredded []plan.Shredding, member string) bool {
	return slices.ContainsFunc(shredded, func(s plan.Shredding) bool { return s.Member == member })
}

func shreddedNode(shredded []plan.Shredding) (parquet.Node, error) {
	members := parquet.Group{}
	for _, s := range shredded {
		members[s.Member] = nodeOf(s.Type)
	}
	return parquet.ShreddedVariant(members)
}

// shred returns a variant as the struct that stores it, with bytes as text.
func shred(v plan.Value, shredded []plan.Shredding) (plan.Value, error) {
	var enc encoder
	var residual, typed plan.Value
	if v = v.Unwrap(); v.Kind() == plan.KindStruct && len(shredded) > 0 {
		residual, typed = shredObject(&enc, v, shredded)
	} else {
		residual = enc.encode(v)
	}
	metadata := enc.metadata()
	return plan.Struct([]string{metadataField, valueField, typedField}, []plan.Value{metadata, residual, typed}), enc.err
}

func shredObject(enc *encoder, object plan.Value, shredded []plan.Shredding) (residual, typed plan.Value) {
	names, members := make([]string, len(shredded)), make([]plan.Value, len(shredded))
	for i, s := range shredded {
		// A missing member has neither part; a NULL one has an encoded null.
		parts := make([]plan.Value, 2)
		if v := object.Member(s.Member); s.Fits(v) {
			parts[1] = v
		} else if slices.Contains(object.Names(), s.Member) {
			parts[0] = enc.encode(v)
		}
		names[i], members[i] = s.Member, plan.Struct([]string{valueField, typedField}, parts)
	}
	// The format wants every name in the metadata, shredded or not.
	for _, name := range object.Names() {
		enc.names.Add(name)
	}
	if rest := selectMembers(object, func(name string) bool { return !shreds(shredded, name) }); !rest.IsNull() {
		residual = enc.encode(rest)
	}
	return residual, plan.Struct(names, members)
}

// selectMembers returns an object with some members only, or NULL if none is left.
func selectMembers(object plan.Value, keep func(name string) bool) plan.Value {
	var names []string
	var items []plan.Value
	for i, name := range object.Names() {
		if keep(name) {
			names, items = append(names, name), append(items, object.Items()[i])
		}
	}
	if names == nil {
		return plan.Null()
	}
	return plan.Struct(names, items)
}

// unshred rebuilds a variant from the parts that were read. If members are
// given, it keeps only those.
func unshred(stored plan.Value, members []string) (plan.Value, error) {
	metadata, err := variant.DecodeMetadata([]byte(stored.Member(metadataField).Text()))
	if err != nil {
		return plan.Null(), err
	}
	v, err := decodeBytes(metadata, stored.Member(valueField))
	if err != nil {
		return v, err
	}
	if typed := stored.Member(typedField); !typed.IsNull() {
		names, items := slices.Clone(v.Names()), slices.Clone(v.Items())
		for i, parts := range typed.Items() {
			item, residual := parts.Member(typedField), parts.Member(valueField)
			if !residual.IsNull() {
				if item, err = decodeBytes(metadata, residual); err != nil {
					return item, err
				}
			} else if item.IsNull() {
				continue
			}
			names, items = append(names, typed.Names()[i]), append(items, item)
		}
		v = plan.Struct(names, items)
	}
	if len(members) > 0 {
		v = selectMembers(v, func(name string) bool { return slices.Contains(members, name) })
	}
	return plan.Wrap(v), nil
}
