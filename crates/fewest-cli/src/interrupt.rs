//! Ctrl-C. It cancels work that can wind down, and otherwise ends the process at once.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use fewest::Cancel;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::failure::{Failure, INTERRUPTED};

struct State {
    cancel: Cancel,
    cancelled: Arc<AtomicBool>,
    /// Whether a signal should end the process from inside its handler.
    at_once: Arc<AtomicBool>,
    counts: Mutex<Counts>,
}

#[derive(Default)]
struct Counts {
    winding: isize,
    blocked: isize,
}

static STATE: LazyLock<State> = LazyLock::new(|| {
    let (cancelled, at_once) = (Arc::new(AtomicBool::new(false)), Arc::new(AtomicBool::new(true)));
    for signal in [SIGINT, SIGTERM] {
        // Without a handler the signal still ends the process, only less tidily.
        let _ = flag::register(signal, Arc::clone(&cancelled));
        let _ = flag::register_conditional_shutdown(signal, INTERRUPTED, Arc::clone(&at_once));
    }
    State { cancel: Arc::clone(&cancelled).into(), cancelled, at_once, counts: Mutex::default() }
});

/// Treats a closed terminal and Ctrl-\ like Ctrl-C, for commands that have children to end. Under
/// `nohup` there is no terminal, and a hang-up stays ignored.
pub fn also_on_hang_up() {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGQUIT};
        use std::io::{IsTerminal, stderr, stdin};
        let hang_up = (stdin().is_terminal() || stderr().is_terminal()).then_some(SIGHUP);
        for signal in hang_up.into_iter().chain([SIGQUIT]) {
            let _ = flag::register(signal, Arc::clone(&STATE.cancelled));
        }
    }
}

/// The flag that Ctrl-C sets.
pub fn cancel() -> Cancel {
    STATE.cancel.clone()
}

pub fn check() -> Result<(), Failure> {
    if STATE.cancel.is_cancelled() { Err(Failure::interrupted()) } else { Ok(()) }
}

/// While one of these lives, Ctrl-C only sets the flag. Its holder must [`check`] after dropping it.
pub struct Patience(());

impl Patience {
    pub fn new() -> Self {
        adjust(1, 0);
        Self(())
    }
}

impl Drop for Patience {
    fn drop(&mut self) {
        adjust(-1, 0);
    }
}

/// Runs something that could block for ever, such as a write to a full pipe, with no patience.
pub fn impatiently<T>(action: impl FnOnce() -> T) -> T {
    adjust(0, 1);
    let result = action();
    adjust(0, -1);
    result
}

fn adjust(winding: isize, blocked: isize) {
    let mut counts = STATE.counts.lock().unwrap_or_else(PoisonError::into_inner);
    counts.winding += winding;
    counts.blocked += blocked;
    STATE.at_once.store(counts.winding == 0 || counts.blocked > 0, Ordering::SeqCst);
}
