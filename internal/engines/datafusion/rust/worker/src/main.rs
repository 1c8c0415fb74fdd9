//! A planfuzz worker that links DataFusion. docs/engines.md describes the protocol.

mod catalog;
mod failure;
mod functions;
mod gate;
mod needed;
mod protocol;
mod query;
mod session;
mod trace;

use std::io::{self, BufRead};
use std::time::{Duration, Instant};
use std::{env, thread};

use failure::{Failure, Kind};
use protocol::{Reply, Request};
use session::Session;

/// The frames of a debug build are large.
const STACK_BYTES: usize = 64 << 20;

fn main() -> io::Result<()> {
    if let Some(folder) = env::var_os("PLANFUZZ_SCRATCH") {
        env::set_current_dir(folder)?;
    }
    failure::record_panics();
    let server = thread::Builder::new().stack_size(STACK_BYTES).spawn(serve)?;
    server.join().map_err(|_| io::Error::other(failure::take_panic().unwrap_or_default()))?
}

fn serve() -> io::Result<()> {
    // On one thread, partitions take turns in a repeatable order.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    let mut session = Session::new().map_err(io::Error::other)?;
    protocol::greet(&session.describe())?;
    for line in io::stdin().lock().lines() {
        let request: Request = serde_json::from_str(&line?)?;
        let began = Instant::now();
        let mut reply = runtime.block_on(answer_in_time(&mut session, &request)).unwrap_or_else(Reply::failed);
        reply.statements = session.take_statements();
        reply.dirty = session.is_dirty();
        reply.busy = began.elapsed().as_secs_f64();
        reply.send()?;
    }
    Ok(())
}

/// A query that never yields outlives the timer. planfuzz kills the process then.
async fn answer_in_time(session: &mut Session, request: &Request) -> Result<Reply, Failure> {
    if request.timeout <= 0.0 {
        return session.answer(request).await;
    }
    let limit = Duration::from_secs_f64(request.timeout);
    let answer = tokio::time::timeout(limit, session.answer(request)).await;
    answer.unwrap_or_else(|_| Err(Failure::new(Kind::Timeout, "the engine did not answer in time")))
}
