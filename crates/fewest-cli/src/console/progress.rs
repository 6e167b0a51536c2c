//! A line of progress on standard error. It is shown only on a terminal, and only in a long run.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use fewest::{Budget, Progress};
use indicatif::{HumanCount, ProgressBar, ProgressStyle};

const SHOWN_AFTER: Duration = Duration::from_millis(300);

/// A handle on the progress line, which its clones share. The default one is hidden and does
/// nothing. The line is cleared when the last handle is dropped.
#[derive(Clone, Default)]
pub struct ProgressLine(Option<Arc<LineState>>);

/// What the line shows, and the bar that draws it once [`SHOWN_AFTER`] has passed.
struct LineState {
    noun: &'static str,
    started: Instant,
    done: AtomicU64,
    /// This is 0 while the total is not known.
    total: AtomicU64,
    bar: OnceLock<ProgressBar>,
    stdout_is_terminal: bool,
}

impl ProgressLine {
    /// A line that counts things called `noun`, in the plural, up to `total` if that is not 0.
    pub fn counting(noun: &'static str, total: u64) -> Self {
        let state = || LineState {
            noun,
            started: Instant::now(),
            done: AtomicU64::new(0),
            total: AtomicU64::new(total),
            bar: OnceLock::new(),
            stdout_is_terminal: io::stdout().is_terminal(),
        };
        Self(io::stderr().is_terminal().then(|| Arc::new(state())))
    }

    /// A line that shows only the details of a search.
    pub fn without_count() -> Self {
        Self::counting("", 0)
    }

    pub fn is_hidden(&self) -> bool {
        self.0.is_none()
    }

    pub fn set_total(&self, total: u64) {
        if let Some(state) = &self.0 {
            state.total.store(total, Relaxed);
        }
    }

    pub fn advance(&self, count: u64) {
        if let Some(state) = &self.0 {
            state.done.fetch_add(count, Relaxed);
            state.draw("");
        }
    }

    /// Shows `detail` after the count.
    pub fn show(&self, detail: &str) {
        if let Some(state) = &self.0 {
            state.draw(detail);
        }
    }

    /// Makes the searches under `budget` show their progress here, in the words of `describe`.
    pub fn watch(
        &self,
        budget: Budget,
        describe: impl Fn(&Progress) -> String + Send + Sync + 'static,
    ) -> Budget {
        let Some(state) = self.0.clone() else { return budget };
        budget.observe(move |progress| state.draw(&describe(progress)))
    }

    /// Removes the line while `print` writes to standard output, and perhaps to standard error.
    pub fn suspend<T>(&self, uses_stderr: bool, print: impl FnOnce() -> T) -> T {
        let overlapping = self.0.as_ref().filter(|state| state.stdout_is_terminal || uses_stderr);
        match overlapping.and_then(|state| state.bar.get()) {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    pub fn clear(&self) {
        if let Some(bar) = self.0.as_ref().and_then(|state| state.bar.get()) {
            bar.finish_and_clear();
        }
    }
}

impl LineState {
    fn draw(&self, detail: &str) {
        if self.started.elapsed() < SHOWN_AFTER {
            return;
        }
        let (done, total) = (self.done.load(Relaxed), self.total.load(Relaxed));
        let bar = self.bar.get_or_init(|| {
            let indicator = if total > 0 { "{bar:24}" } else { "{spinner}" };
            let style =
                ProgressStyle::with_template(&format!("{indicator} {{elapsed}}  {{wide_msg}}"));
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
