//! `fewest serve`: the web page.

use std::net::Ipv4Addr;
use std::time::Duration;

use clap::Args;
use fewest::Budget;
use tokio::net::TcpListener;

use crate::args::{self, Threads};
use crate::failure::{Failure, print};
use crate::interrupt;
use crate::web::{self, Searches};

const USUAL_PORT: u16 = 8131;

/// Start a web page on this machine, to see, play and solve the puzzles
#[derive(Args)]
#[command(after_help = "\
It listens on 127.0.0.1 only, until Ctrl-C.

Example:
  fewest serve --port 8000")]
pub struct Serve {
    /// The port; 0 is any that is free [default: 8131, or any if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Time for each search
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = args::seconds)]
    time_limit: Duration,
    /// Memory for all the searches together
    #[arg(long, value_name = "SIZE", default_value = "2G", value_parser = args::size)]
    memory: u64,
    #[command(flatten)]
    threads: Threads,
}

impl Serve {
    pub fn run(self) -> Result<(), Failure> {
        // This has Ctrl-C end the process with the usual status.
        interrupt::check()?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        runtime.map_err(Failure::input)?.block_on(self.serve())
    }

    async fn serve(self) -> Result<(), Failure> {
        let port = self.port.unwrap_or(USUAL_PORT);
        let failure = |error| Failure::input(format!("cannot listen on port {port}: {error}"));
        let listener = match TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await {
            Err(_) if self.port.is_none() => TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await,
            bound => bound,
        };
        let listener = listener.map_err(failure)?;
        let address = listener.local_addr().map_err(failure)?;
        print(format!("http://{address}/\n"))?;
        let budget = Budget::new().memory(self.memory.try_into().unwrap_or(usize::MAX));
        let searches = Searches::new(budget.threads(self.threads.count()), self.time_limit);
        axum::serve(listener, web::router(address.port(), searches)).await.map_err(failure)
    }
}
