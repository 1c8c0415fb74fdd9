//! Answers the requests on one database.

use std::mem;

use datafusion::common::plan_datafusion_err;
use datafusion::error::Result;
use datafusion::prelude::SessionContext;
use datafusion::sql::parser::{DFParserBuilder, Statement as Parsed};
use datafusion::sql::sqlparser::dialect::dialect_from_str;

use crate::catalog::{self, Catalog};
use crate::database::{Database, PRESETS};
use crate::failure::{Failure, Kind, Stage, attempt};
use crate::functions;
use crate::gate::Selection;
use crate::needed::{Run, run_without};
use crate::protocol::{Info, Names, Reply, Request, Step};
use crate::query::Query;
use crate::script::Script;
use crate::trace::{PLANNER, Position};

pub struct Session {
    database: Database,
    catalog: Catalog,
}

impl Session {
    pub fn new() -> Result<Self> {
        let database = Database::new()?;
        Ok(Self { catalog: Catalog::read(&database.state()), database })
    }

    pub fn describe(&self) -> Info {
        Info {
            name: "datafusion-rust",
            version: datafusion::DATAFUSION_VERSION,
            dialect: "datafusion",
            switches: self.catalog.switches().cloned().collect(),
            mandatory: self.catalog.mandatory.iter().cloned().collect(),
            knobs: self.catalog.knobs.clone(),
            functions: functions::list(&self.database.state()),
            presets: PRESETS.into(),
            restores: true,
        }
    }

    pub fn is_dirty(&self) -> bool {
        self.database.dirty
    }

    pub fn take_statements(&mut self) -> usize {
        mem::take(&mut self.database.statements)
    }

    pub async fn answer(&mut self, request: &Request) -> Result<Reply, Failure> {
        let Self { database, catalog } = self;
        if let Some(setup) = &request.setup {
            attempt(Stage::Setup, database.load(setup)).await?;
        }
        attempt(Stage::Setup, database.extend(&request.more)).await?;
        let off = switched_off(catalog, request)?;
        let off_values = catalog.off_values.iter().filter(|(name, _)| off.contains(*name));
        let settings: Vec<_> = request.settings.iter().chain(off_values).collect();
        let session = attempt(Stage::Setup, database.configured(&settings)).await?;
        let mut statements = attempt(Stage::Binding, async { parse(&session, &request.sql) }).await?;
        if statements.len() > 1 {
            let script = Script::new(statements, &settings, request)?;
            return reply(catalog, request, &off, &mut async |selection| script.run(database, selection).await).await;
        }
        let (state, plan) = database.bind(&session, statements.remove(0), Stage::Binding).await?;
        let query = Query::analyze(state, plan, database.gates.clone(), request).await?;
        reply(catalog, request, &off, &mut async |selection| query.run(selection, request.repeat).await).await
    }
}

async fn reply(catalog: &Catalog, request: &Request, off: &Names, run: &mut impl Run) -> Result<Reply, Failure> {
    let selection = Selection { off: off & &catalog.rules, stop: stop_of(request)?, kept: Names::new() };
    let left_out = if selection.stop.is_some() { &catalog.rules } else { &selection.off };
    let mut outcome = run_without(run, &selection, left_out).await;
    let mut reply = Reply { plan: outcome.plan, kept: Some(&outcome.kept & off), ..Reply::default() };
    if request.trace {
        reply.fired = Some(fired(&outcome.steps));
    }
    if request.steps {
        mark_mandatory(catalog, &mut outcome.steps, run, &selection).await;
        reply.steps = Some(outcome.steps);
    }
    match outcome.answers {
        Ok(answers) => reply.answers = answers,
        // The steps of a query that fails are wanted most of all.
        Err(_) if reply.steps.as_ref().is_some_and(|steps| !steps.is_empty()) => {
            reply.answers = vec![Vec::new(); request.repeat.max(1)];
        }
        Err(failure) => reply.error = Some(failure),
    }
    Ok(reply)
}

fn switched_off(catalog: &Catalog, request: &Request) -> Result<Names, Failure> {
    let switches: Names = catalog.switches().cloned().collect();
    if let Some(unknown) = request.off.difference(&switches).next() {
        return Err(Failure::new(Kind::Setup, format!("this DataFusion has no switch {unknown:?}")));
    }
    Ok(if request.unoptimized { switches } else { request.off.clone() })
}

/// Marks the steps that are taken even after an earlier stop. Which they are depends on the query.
async fn mark_mandatory(catalog: &Catalog, steps: &mut [Step], run: &mut impl Run, selection: &Selection) {
    let mut needed = Names::from([PLANNER.to_owned()]);
    for stop in [Position::Logical(0), Position::Physical(0)] {
        let stopped = Selection { stop: Some(stop), ..selection.clone() };
        needed.extend(run_without(run, &stopped, &catalog.rules).await.kept);
    }
    for step in steps {
        step.mandatory = catalog::is_mandatory(&step.rule) || needed.contains(&step.rule);
    }
}

/// Splits a request's text into its statements, of which there is one at least.
fn parse(context: &SessionContext, sql: &str) -> Result<Vec<Parsed>> {
    let config = context.copied_config();
    let options = &config.options().sql_parser;
    let dialect = dialect_from_str(options.dialect).ok_or_else(|| plan_datafusion_err!("no such SQL dialect"))?;
    let parser =
        DFParserBuilder::new(sql).with_dialect(dialect.as_ref()).with_recursion_limit(options.recursion_limit.get());
    let statements = parser.build()?.parse_statements()?;
    if statements.is_empty() {
        return Err(plan_datafusion_err!("the text holds no statement"));
    }
    Ok(statements.into())
}

fn stop_of(request: &Request) -> Result<Option<Position>, Failure> {
    if request.stop.is_empty() {
        return Ok(None);
    }
    let unknown = || Failure::new(Kind::Setup, format!("this DataFusion has no step {:?} to stop at", request.stop));
    Position::parse(&request.stop).map(Some).ok_or_else(unknown)
}

/// Returns each rule that changed the plan, once.
fn fired(steps: &[Step]) -> Vec<String> {
    let mut seen = Names::from([String::new(), PLANNER.to_owned()]);
    steps.iter().map(|step| step.rule.clone()).filter(|rule| seen.insert(rule.clone())).collect()
}
