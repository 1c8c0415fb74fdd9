//! Lists the crate's deterministic scalar functions, by the signatures that planfuzz has types for.

use std::collections::BTreeSet;

use datafusion::arrow::datatypes::{DataType, Field, Schema};
use datafusion::common::DFSchema;
use datafusion::execution::SessionState;
use datafusion::logical_expr::{ExprSchemable, ScalarUDF, Volatility, col};

use crate::protocol::Function;

const MAX_PARAMS: usize = 4;

/// They read the session or the plan, can ask for a huge result, or have a syntax of their own.
fn is_unsafe(name: &str) -> bool {
    let named = ["now", "today", "version", "repeat", "lpad", "rpad", "position", "overlay", "trim"];
    named.contains(&name) || name.starts_with("arrow_") || name.starts_with("current_") || name.ends_with("_resize")
}

fn sql_type(data_type: &DataType) -> Option<&'static str> {
    match data_type {
        DataType::Utf8 | DataType::Utf8View | DataType::LargeUtf8 => Some("VARCHAR"),
        DataType::Boolean => Some("BOOLEAN"),
        DataType::Int32 => Some("INTEGER"),
        DataType::Int64 => Some("BIGINT"),
        DataType::Float64 => Some("DOUBLE"),
        DataType::Date32 => Some("DATE"),
        _ => None,
    }
}

pub fn list(state: &SessionState) -> Vec<Function> {
    let mut found = Vec::new();
    for (name, function) in state.scalar_functions() {
        if function.signature().volatility != Volatility::Immutable || is_unsafe(name) {
            continue;
        }
        let mut seen = BTreeSet::new();
        for types in function.signature().type_signature.get_example_types() {
            let Some(params) = types.iter().map(sql_type).collect::<Option<Vec<_>>>() else {
                continue;
            };
            if params.is_empty() || params.len() > MAX_PARAMS || !seen.insert(params.clone()) {
                continue;
            }
            if let Some(result) = result_type(function, types) {
                found.push(Function { name: name.clone(), params, result });
            }
        }
    }
    found.sort_by(|a, b| (&a.name, &a.params).cmp(&(&b.name, &b.params)));
    found
}

/// Returns None if the function wants a constant, or other types after all.
fn result_type(function: &ScalarUDF, params: Vec<DataType>) -> Option<&'static str> {
    let fields: Vec<_> = params.into_iter().enumerate().map(|(i, t)| Field::new(format!("c{i}"), t, true)).collect();
    let call = function.call(fields.iter().map(|field| col(field.name())).collect());
    let schema = DFSchema::try_from(Schema::new(fields)).ok()?;
    sql_type(&call.get_type(&schema).ok()?)
}
