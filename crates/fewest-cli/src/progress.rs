//! A line of progress on standard error, shown only on a terminal and only once a run is long.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{BinaryBytes, HumanCount, ProgressBar, ProgressStyle};

const SHOWN_AFTER: Duration = Duration::from_millis(300);

/// Clones share one line.
#[derive(Clone)]
pub struct Progress(Option<Arc<Line>>);

struct Line {
    noun: &'static str,
    started: Instant,
    done: AtomicU64,
    /// 0 while it is not known.
    total: AtomicU64,
    bar: OnceLock<ProgressBar>,
    shares_screen: bool,
}

impl Progress {
    /// Counts things called `noun`, in the plural.
    pub fn new(noun: &'static str) -> Self {
        Self(io::stderr().is_terminal().then(|| {
            Arc::new(Line {
                noun,
                started: Instant::now(),
                done: AtomicU64::new(0),
                total: AtomicU64::new(0),
                bar: OnceLock::new(),
                shares_screen: io::stdout().is_terminal(),
            })
        }))
    }

    /// A line that has only remarks.
    pub fn unnumbered() -> Self {
        Self::new("")
    }

    pub fn hidden() -> Self {
        Self(None)
    }

    pub fn is_hidden(&self) -> bool {
        self.0.is_none()
    }

    pub fn set_total(&self, total: u64) {
        if let Some(line) = &self.0 {
            line.total.store(total, Relaxed);
        }
    }

    pub fn advance(&self, count: u64) {
        if let Some(line) = &self.0 {
            line.done.fetch_add(count, Relaxed);
            line.draw("");
        }
    }

    /// Shows how far one long search has come.
    pub fn searching(&self, search: &fewest::Progress) {
        let (states, memory) = (HumanCount(search.states), BinaryBytes(search.bytes as u64));
        self.remark(&format!("at least {} moves, {states} states, {memory}", search.lower_bound));
    }

    /// Shows `detail` after the count.
    pub fn remark(&self, detail: &str) {
        if let Some(line) = &self.0 {
            line.draw(detail);
        }
    }

    /// Takes the line away while `print` writes to standard output, and perhaps to standard error.
    pub fn around<T>(&self, uses_stderr: bool, print: impl FnOnce() -> T) -> T {
        let in_the_way = self.0.as_ref().filter(|line| line.shares_screen || uses_stderr);
        match in_the_way.and_then(|line| line.bar.get()) {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    pub fn clear(&self) {
        if let Some(bar) = self.0.as_ref().and_then(|line| line.bar.get()) {
            bar.finish_and_clear();
        }
    }
}

impl Line {
    fn draw(&self, detail: &str) {
        if self.started.elapsed() < SHOWN_AFTER {
            return;
        }
        let (done, total) = (self.done.load(Relaxed), self.total.load(Relaxed));
        let bar = self.bar.get_or_init(|| {
            let gauge = if total > 0 { "{bar:24}" } else { "{spinner}" };
            let style = ProgressStyle::with_template(&format!("{gauge} {{elapsed}}  {{wide_msg}}"));
            ProgressBar::new(total)
                .with_style(style.expect("the template is well formed"))
                .with_elapsed(self.started.elapsed())
        });
        let of_total = if total > 0 { format!(" of {}", HumanCount(total)) } else { String::new() };
        bar.set_position(done);
        let count = format!("{}{of_total} {}", HumanCount(done), self.noun);
        bar.set_message(match (self.noun, detail) {
            ("", _) => detail.into(),
            (_, "") => count,
            _ => format!("{count}; {detail}"),
        });
    }
}
