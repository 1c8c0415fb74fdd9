//! Reads the crate's rules and settings. The switches have the names that the Python worker gives them.

use std::collections::BTreeMap;

use datafusion::execution::SessionState;

use crate::protocol::{Knob, Names};

/// It changes no plan, and refuses one whose operators lack the order or the partitions that they need.
pub const SANITY_CHECK: &str = "SanityCheckPlan";

const MANDATORY: [&str; 7] = [
    // They lower constructs that have no physical operator, and touch nothing else.
    "replace_distinct_aggregate",
    "decorrelate_predicate_subquery",
    "scalar_subquery_to_join",
    "decorrelate_lateral_join",
    "rewrite_set_comparison",
    // It tells the other physical rules of the query's ORDER BY, which they would be free to drop.
    "OutputRequirements",
    SANITY_CHECK,
];

/// Flags outside `datafusion.optimizer` that turn an optimization on.
const OTHER_FLAGS: [&str; 8] = [
    "sql_parser.enable_subquery_sort_elimination",
    "execution.split_file_groups_by_statistics",
    "execution.parquet.pruning",
    "execution.parquet.enable_page_index",
    "execution.parquet.bloom_filter_on_read",
    "execution.parquet.pushdown_filters",
    "execution.parquet.reorder_filters",
    "execution.parquet.force_filter_selections",
];

/// Flags that change what a query means or which operator runs it, or that only set other flags.
const NO_SWITCH: [&str; 7] = [
    "skip_failed_rules",
    "expand_views_at_output",
    "allow_symmetric_joins",
    "top_down_join_key",
    "prefer_hash_join",
    "uncorrelated_scalar_subquery",
    "enable_dynamic_filter_pushdown",
];

/// Sizes and thresholds, moved so that tiny tables take the paths meant for large ones.
const TUNING: [(&str, &[&str]); 9] = [
    ("execution.target_partitions", &["2", "4"]),
    ("execution.batch_size", &["1", "2", "3"]),
    ("execution.perfect_hash_join_small_build_threshold", &["0"]),
    ("execution.skip_partial_aggregation_probe_rows_threshold", &["1"]),
    ("execution.sort_in_place_threshold_bytes", &["0"]),
    ("optimizer.prefer_hash_join", &["false"]),
    ("optimizer.hash_join_single_partition_threshold", &["0"]),
    ("optimizer.hash_join_inlist_pushdown_max_distinct_values", &["0"]),
    ("optimizer.repartition_file_min_size", &["1"]),
];

pub fn is_mandatory(rule: &str) -> bool {
    MANDATORY.contains(&rule)
}

/// What can be turned off, and what cannot.
#[derive(Default)]
pub struct Catalog {
    /// The logical and physical rules that are switches.
    pub rules: Names,
    pub mandatory: Names,
    /// The settings that are switches, each with the value that turns it off.
    pub off_values: BTreeMap<String, String>,
    pub knobs: Vec<Knob>,
}

impl Catalog {
    pub fn read(state: &SessionState) -> Self {
        let mut catalog = Self::default();
        let logical = state.optimizers().iter().map(|rule| rule.name().to_owned());
        let physical = state.physical_optimizers().iter().map(|rule| rule.name().to_owned());
        (catalog.mandatory, catalog.rules) = logical.chain(physical).partition(|rule| is_mandatory(rule));
        catalog.mandatory.extend(state.analyzer().rules.iter().map(|rule| rule.name().to_owned()));
        for entry in state.config_options().entries() {
            if let Some(default) = entry.value {
                catalog.add_setting(entry.key, default);
            }
        }
        catalog
    }

    fn add_setting(&mut self, name: String, default: String) {
        let short = name.trim_start_matches("datafusion.");
        if let Some((_, values)) = TUNING.iter().find(|(tuned, _)| *tuned == short) {
            self.knobs.push(Knob { name: name.clone(), values });
            self.off_values.insert(name, default);
            return;
        }
        let is_flag = default == "true" || default == "false";
        let optimizes = short.starts_with("optimizer.") || OTHER_FLAGS.contains(&short);
        if !is_flag || !optimizes || NO_SWITCH.iter().any(|part| short.contains(part)) {
            return;
        }
        if default == "false" {
            self.knobs.push(Knob { name: name.clone(), values: &["true"] });
        }
        self.off_values.insert(name, "false".into());
    }

    pub fn switches(&self) -> impl Iterator<Item = &String> {
        self.rules.iter().chain(self.off_values.keys())
    }
}
