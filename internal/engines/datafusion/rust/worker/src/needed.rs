//! Keeps on the rules without which a query cannot run at all.

use std::collections::BTreeMap;

use datafusion::logical_expr::LogicalPlan;
use datafusion::prelude::SessionContext;

use crate::failure::{Failure, Kind, Stage, attempt};
use crate::gate::{Control, Gates, Selection};
use crate::protocol::Names;
use crate::query::{Outcome, Query};

/// The rules that are most often needed. They are given back first.
const LIKELY: [&str; 5] = [
    "EnsureRequirements",
    "simplify_expressions",
    "join_selection",
    "single_distinct_aggregation_to_group_by",
    "eliminate_duplicated_expr",
];

/// Runs a query with as much left out as it allows. `rules` are all that the selection may leave out.
pub async fn run_without(query: &Query<'_>, selection: &Selection, rules: &Names) -> Outcome {
    let mut search = Search { query, selection, rules, outcomes: BTreeMap::new() };
    let kept = search.choose().await;
    match search.outcomes.remove(&kept) {
        Some(outcome) => outcome,
        None => query.rehearse(Selection { kept, ..selection.clone() }).await,
    }
}

/// Runs a statement that writes. It must succeed only once, so rules are given back but never taken again.
pub async fn change_without(
    context: &SessionContext,
    gates: &Gates,
    plan: &LogicalPlan,
    off: &Names,
) -> Result<(), Failure> {
    let mut outcome = Ok(());
    for kept in [Names::new(), LIKELY.map(String::from).into(), off.clone()] {
        *gates.control() =
            Control { selection: Selection { off: off.clone(), stop: None, kept }, ..Control::default() };
        let write = async { context.execute_logical_plan(plan.clone()).await?.collect().await.map(drop) };
        outcome = attempt(Stage::Planning, write).await;
        if off.is_empty() || !outcome.as_ref().is_err_and(may_lack_a_rule) {
            break;
        }
    }
    outcome
}

fn may_lack_a_rule(failure: &Failure) -> bool {
    matches!(failure.kind, Kind::Rejected | Kind::Crashed)
}

struct Search<'a> {
    query: &'a Query<'a>,
    selection: &'a Selection,
    rules: &'a Names,
    /// The outcome for each set of kept rules that was tried.
    outcomes: BTreeMap<Names, Outcome>,
}

impl Search<'_> {
    async fn choose(&mut self) -> Names {
        if self.rules.is_empty() || self.suffices(&Names::new()).await {
            return Names::new();
        }
        let likely: Vec<String> = LIKELY.into_iter().map(String::from).filter(|r| self.rules.contains(r)).collect();
        for rule in &likely {
            let kept = Names::from([rule.clone()]);
            if self.suffices(&kept).await {
                return kept;
            }
        }
        let mut kept = Names::from_iter(likely);
        if !self.suffices(&kept).await {
            kept = self.rules.clone();
        }
        self.narrow(kept).await
    }

    /// Leaves out again, by halves, those of the kept rules that the query can do without.
    async fn narrow(&mut self, mut kept: Names) -> Names {
        let all = Vec::from_iter(kept.clone());
        let mut groups = vec![all.as_slice()];
        while let Some(group) = groups.pop() {
            let fewer = kept.iter().filter(|rule| !group.contains(rule)).cloned().collect();
            if self.suffices(&fewer).await {
                kept = fewer;
            } else if group.len() > 1 {
                let (first, second) = group.split_at(group.len() / 2);
                groups.extend([second, first]);
            }
        }
        kept
    }

    /// Reports whether the query runs with these rules kept, or else fails just as it does with all of them.
    async fn suffices(&mut self, kept: &Names) -> bool {
        let Some(failure) = self.refusal(kept).await else {
            return true;
        };
        self.refusal(self.rules).await == Some(failure)
    }

    /// Returns the query's failure, if it is one that a missing rule could cause.
    async fn refusal(&mut self, kept: &Names) -> Option<Failure> {
        if !self.outcomes.contains_key(kept) {
            let outcome = self.query.rehearse(Selection { kept: kept.clone(), ..self.selection.clone() }).await;
            self.outcomes.insert(kept.clone(), outcome);
        }
        let failure = self.outcomes[kept].answers.as_ref().err()?;
        may_lack_a_rule(failure).then(|| failure.clone())
    }
}
