//! One database, and the requests on it.

use std::mem;
use std::sync::Arc;

use datafusion::common::plan_datafusion_err;
use datafusion::error::Result;
use datafusion::execution::memory_pool::GreedyMemoryPool;
use datafusion::execution::runtime_env::RuntimeEnvBuilder;
use datafusion::execution::{FunctionRegistry, SessionState, SessionStateBuilder};
use datafusion::logical_expr::{LogicalPlan, SetVariable, Statement};
use datafusion::prelude::{SQLOptions, SessionConfig, SessionContext};
use datafusion::sql::parser::{DFParserBuilder, Statement as Parsed};
use datafusion::sql::sqlparser::dialect::dialect_from_str;

use crate::catalog::{self, Catalog};
use crate::failure::{Failure, Kind, Stage, attempt};
use crate::functions;
use crate::gate::{Control, Gates, Selection};
use crate::needed::{change_without, run_without};
use crate::protocol::{Info, Names, Reply, Request, Step};
use crate::query::Query;
use crate::trace::{PLANNER, Position};

const MEMORY_BYTES: usize = 2 << 30;
const PRESETS: [(&str, &str); 1] = [("datafusion.execution.target_partitions", "1")];

pub struct Session {
    context: SessionContext,
    gates: Gates,
    catalog: Catalog,
    statements: usize,
    /// The database may differ from what its setup built.
    dirty: bool,
}

impl Session {
    pub fn new() -> Result<Self> {
        let gates = Gates::default();
        let context = empty_database(&gates)?;
        let catalog = Catalog::read(&context.state());
        Ok(Self { context, gates, catalog, statements: 0, dirty: false })
    }

    pub fn describe(&self) -> Info {
        Info {
            name: "datafusion-rust",
            version: datafusion::DATAFUSION_VERSION,
            dialect: "datafusion",
            switches: self.catalog.switches().cloned().collect(),
            mandatory: self.catalog.mandatory.iter().cloned().collect(),
            knobs: self.catalog.knobs.clone(),
            functions: functions::list(&self.context.state()),
            presets: PRESETS.into(),
            restores: true,
        }
    }

    pub fn is_dirty(&self) -> bool {
        self.dirty
    }

    pub fn take_statements(&mut self) -> usize {
        mem::take(&mut self.statements)
    }

    pub async fn answer(&mut self, request: &Request) -> Result<Reply, Failure> {
        *self.gates.control() = Control::default(); // a timeout leaves its query's selection behind
        if let Some(setup) = &request.setup {
            attempt(Stage::Setup, self.load(setup)).await?;
        }
        attempt(Stage::Setup, self.extend(&request.more)).await?;
        let off = self.switched_off(request)?;
        let mut selection = Selection { off: &off & &self.catalog.rules, stop: stop_of(request)?, kept: Names::new() };
        let context = SessionContext::new_with_state(attempt(Stage::Setup, self.configure(request, &off)).await?);
        let (changes, last) = attempt(Stage::Binding, async { parse(&context, &request.sql) }).await?;
        // The steps of a request that starts with a change of rows are those of the change.
        let mut of_change = None;
        for (i, change) in changes.into_iter().enumerate() {
            self.statements += 1;
            self.dirty = true;
            let state = context.state();
            let plan = attempt(Stage::Binding, state.statement_to_plan(change)).await?;
            match plan {
                LogicalPlan::Statement(Statement::Prepare(_)) if request.steps => {
                    return Err(Failure::new(
                        Kind::Rejected,
                        "a prepared statement is optimized twice, and has no steps",
                    ));
                }
                LogicalPlan::Dml(_) if i == 0 => {
                    let query = Query::analyze(state, plan, &self.gates, request, 1).await?;
                    let (reply, failed) = self.reply(&query, request, &selection, &off).await;
                    if failed {
                        return Ok(reply);
                    }
                    (of_change, selection.stop) = (Some(reply), None);
                }
                _ => change_without(&context, &self.gates, &plan, &selection.off).await?,
            }
        }
        let (state, plan) = attempt(Stage::Binding, self.bind(&context, last)).await?;
        let query = Query::analyze(state, plan, &self.gates, request, request.repeat).await?;
        let (reply, _) = self.reply(&query, request, &selection, &off).await;
        let Some(mut change) = of_change else {
            return Ok(reply);
        };
        change.kept.get_or_insert_default().extend(reply.kept.into_iter().flatten());
        Ok(Reply { answers: reply.answers, error: reply.error, ..change })
    }

    /// Runs one statement. It also reports whether that failed, which a reply with steps does not say by an error.
    async fn reply(&self, query: &Query<'_>, request: &Request, selection: &Selection, off: &Names) -> (Reply, bool) {
        let left_out = if selection.stop.is_some() { &self.catalog.rules } else { &selection.off };
        let mut outcome = run_without(query, selection, left_out).await;
        let mut reply = Reply { plan: outcome.plan, kept: Some(&outcome.kept & off), ..Reply::default() };
        if request.trace {
            reply.fired = Some(fired(&outcome.steps));
        }
        if request.steps {
            self.mark_mandatory(&mut outcome.steps, query, selection).await;
            reply.steps = Some(outcome.steps);
        }
        if query.is_change() && outcome.answers.is_ok() {
            outcome.answers = query.perform(Selection { kept: outcome.kept, ..selection.clone() }).await.answers;
        }
        let failed = outcome.answers.is_err();
        match outcome.answers {
            Ok(answers) => reply.answers = answers,
            // The steps of a query that fails are wanted most of all.
            Err(_) if request.steps => reply.answers = vec![Vec::new(); request.repeat.max(1)],
            Err(failure) => reply.error = Some(failure),
        }
        (reply, failed)
    }

    async fn load(&mut self, setup: &[String]) -> Result<()> {
        self.context = empty_database(&self.gates)?;
        self.dirty = false;
        self.extend(setup).await
    }

    async fn extend(&mut self, setup: &[String]) -> Result<()> {
        for statement in setup {
            self.statements += 1;
            self.context.sql(statement).await?.collect().await?;
        }
        Ok(())
    }

    fn switched_off(&self, request: &Request) -> Result<Names, Failure> {
        let switches: Names = self.catalog.switches().cloned().collect();
        if let Some(unknown) = request.off.difference(&switches).next() {
            return Err(Failure::new(Kind::Setup, format!("this DataFusion has no switch {unknown:?}")));
        }
        Ok(if request.unoptimized { switches } else { request.off.clone() })
    }

    /// Returns a copy of the session with the request's settings. It shares the tables.
    async fn configure(&mut self, request: &Request, off: &Names) -> Result<SessionState> {
        let (runtime, settings): (Vec<_>, Vec<_>) =
            request.settings.iter().partition(|(name, _)| name.starts_with("datafusion.runtime."));
        for (name, value) in runtime {
            self.dirty = true; // the runtime is the whole session's, and only SET can change it
            let set = SetVariable { variable: name.clone(), value: value.clone() };
            self.context.execute_logical_plan(LogicalPlan::Statement(Statement::SetVariable(set))).await?;
        }
        let mut state = self.context.state();
        let off_values = self.catalog.off_values.iter().filter(|(name, _)| off.contains(*name));
        for (name, value) in settings.into_iter().chain(off_values) {
            state.config_mut().options_mut().set(name, value)?;
        }
        if !request.settings.is_empty() {
            refresh_functions(&mut state)?;
        }
        Ok(state)
    }

    async fn bind(&mut self, context: &SessionContext, query: Parsed) -> Result<(SessionState, LogicalPlan)> {
        self.statements += 1;
        let state = context.state();
        let plan = state.statement_to_plan(query).await?;
        let read_only = SQLOptions::new().with_allow_ddl(false).with_allow_dml(false).with_allow_statements(false);
        if read_only.verify_plan(&plan).is_ok() {
            return Ok((state, plan));
        }
        self.dirty = true;
        Ok(context.execute_logical_plan(plan).await?.into_parts())
    }

    /// Marks the steps that are taken even after an earlier stop. Which they are depends on the query.
    async fn mark_mandatory(&self, steps: &mut [Step], query: &Query<'_>, selection: &Selection) {
        let mut needed = Names::from([PLANNER.to_owned()]);
        for stop in [Position::Logical(0), Position::Physical(0)] {
            let stopped = Selection { stop: Some(stop), ..selection.clone() };
            needed.extend(run_without(query, &stopped, &self.catalog.rules).await.kept);
        }
        for step in steps {
            step.mandatory = catalog::is_mandatory(&step.rule) || needed.contains(&step.rule);
        }
    }
}

fn empty_database(gates: &Gates) -> Result<SessionContext> {
    let mut config = SessionConfig::new().with_information_schema(true);
    for (name, value) in PRESETS {
        config.options_mut().set(name, value)?;
    }
    let runtime =
        RuntimeEnvBuilder::new().with_memory_pool(Arc::new(GreedyMemoryPool::new(MEMORY_BYTES))).build_arc()?;
    let builder = SessionStateBuilder::new().with_config(config).with_runtime_env(runtime).with_default_features();
    // A file's name stands for a table, as in DataFusion's own shell.
    Ok(SessionContext::new_with_state(gates.install(builder).build()).enable_url_table())
}

/// Splits a request's text into its query, and the statements before it that change the database.
fn parse(context: &SessionContext, sql: &str) -> Result<(Vec<Parsed>, Parsed)> {
    let config = context.copied_config();
    let options = &config.options().sql_parser;
    let dialect = dialect_from_str(options.dialect).ok_or_else(|| plan_datafusion_err!("no such SQL dialect"))?;
    let parser =
        DFParserBuilder::new(sql).with_dialect(dialect.as_ref()).with_recursion_limit(options.recursion_limit.get());
    let mut statements = parser.build()?.parse_statements()?;
    let query = statements.pop_back().ok_or_else(|| plan_datafusion_err!("the text holds no statement"))?;
    Ok((statements.into(), query))
}

/// Some functions hold a copy of a setting, such as the time zone. SET renews them too.
fn refresh_functions(state: &mut SessionState) -> Result<()> {
    let functions = state.scalar_functions().values();
    let renewed: Vec<_> = functions.filter_map(|f| f.inner().with_updated_config(state.config_options())).collect();
    for function in renewed {
        state.register_udf(Arc::new(function))?;
    }
    Ok(())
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
