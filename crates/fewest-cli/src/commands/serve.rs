//! `fewest serve`: the web page.

use std::net::{Ipv4Addr, TcpListener};
use std::time::Duration;

use clap::Args;
use fewest_frontend::cache;
use fewest_web::SearchQueue;

use crate::args::limits::ThreadsArg;
use crate::args::values;
use crate::console::print::print;
use crate::process::allocator;
use crate::process::failure::Failure;

const DEFAULT_PORT: u16 = 8131;

/// Serve a web page on this machine, on which you can see, play and solve the puzzles
#[derive(Args)]
#[command(after_help = "\
The server prints its address and runs until you press Ctrl-C. It listens only on 127.0.0.1.

Example:
  fewest serve --port 8000")]
pub struct Serve {
    /// Listen on port N, or on any free port if N is 0 [default: 8131, or any if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Give up on a search after this many seconds
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = values::seconds)]
    time_limit: Duration,
    /// Limit the memory of all the requests together to SIZE
    #[arg(long, value_name = "SIZE", default_value = "2G", value_parser = values::size)]
    memory: u64,
    #[command(flatten)]
    threads: ThreadsArg,
}

impl Serve {
    pub fn run(self) -> Result<(), Failure> {
        let port = self.port.unwrap_or(DEFAULT_PORT);
        let failure = |error| Failure::input(format!("cannot listen on port {port}: {error}"));
        let listener = match TcpListener::bind((Ipv4Addr::LOCALHOST, port)) {
            Err(_) if self.port.is_none() => TcpListener::bind((Ipv4Addr::LOCALHOST, 0)),
            bound => bound,
        };
        let listener = listener.map_err(failure)?;
        print(format!("http://{}/\n", listener.local_addr().map_err(failure)?))?;
        // The queue sets aside up to an eighth more than it is given, for drawing moves.
        let budget = allocator::budget_within(self.memory / 9 * 8).threads(self.threads.count());
        let queue = SearchQueue::new(budget, self.time_limit, cache::tables());
        fewest_web::serve(listener, queue).map_err(failure)
    }
}
