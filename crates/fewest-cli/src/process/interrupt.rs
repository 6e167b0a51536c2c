//! Ctrl-C. It ends the process at once, unless some work has deferred that in order to stop cleanly.
//! On Unix the process still ends within a second.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use fewest::Cancel;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::failure::{Failure, INTERRUPTED};

/// The flags that the signal handlers share with the rest of the program.
struct Signals {
    /// Set by a signal.
    cancelled: Arc<AtomicBool>,
    /// Whether a signal ends the process from inside its handler.
    exits_at_once: Arc<AtomicBool>,
    counts: Mutex<GuardCounts>,
}

/// How many [`DeferredExit`] guards exist, and how many threads are inside [`while_blocking`].
#[derive(Default)]
struct GuardCounts {
    deferring: usize,
    blocking: usize,
}

static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
    let cancelled = Arc::new(AtomicBool::new(false));
    let exits_at_once = Arc::new(AtomicBool::new(true));
    for signal in [SIGINT, SIGTERM] {
        // If a handler cannot be set, the signal still ends the process, only less tidily.
        let _ = flag::register(signal, Arc::clone(&cancelled));
        let _ = flag::register_conditional_shutdown(signal, INTERRUPTED, exits_at_once.clone());
    }
    #[cfg(unix)]
    let _ = limit_delay(&cancelled);
    Signals { cancelled, exits_at_once, counts: Mutex::default() }
});

/// Has the first signal start a timer that ends the process. This bounds the wait for a step that
/// cannot be interrupted, such as growing a table of many gigabytes. A thread could do the same, but
/// starting one would add to the time of every small run.
#[cfg(unix)]
fn limit_delay(cancelled: &Arc<AtomicBool>) -> std::io::Result<()> {
    const DELAY_MICROSECONDS: libc::suseconds_t = 700_000;
    static HAS_STARTED: AtomicBool = AtomicBool::new(false);

    fn start_timer() {
        if !HAS_STARTED.swap(true, Ordering::SeqCst) {
            let timer = libc::itimerval {
                it_interval: libc::timeval { tv_sec: 0, tv_usec: 0 },
                it_value: libc::timeval { tv_sec: 0, tv_usec: DELAY_MICROSECONDS },
            };
            #[expect(unsafe_code)]
            // SAFETY: the call only reads `timer`.
            unsafe {
                libc::setitimer(libc::ITIMER_REAL, &raw const timer, std::ptr::null_mut());
            }
        }
    }

    flag::register_conditional_shutdown(libc::SIGALRM, INTERRUPTED, Arc::clone(cancelled))?;
    flag::register_conditional_default(libc::SIGALRM, Arc::new(AtomicBool::new(true)))?;
    for signal in [SIGINT, SIGTERM] {
        #[expect(unsafe_code)]
        // SAFETY: the handler makes one atomic swap and one system call, so it cannot block or allocate.
        unsafe { signal_hook::low_level::register(signal, start_timer) }?;
    }
    Ok(())
}

/// Treats a closed terminal and Ctrl-\ like Ctrl-C, for commands that have child processes to end.
/// Under `nohup` there is no terminal, and a hang-up stays ignored.
pub fn also_on_hang_up() {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGQUIT};
        use std::io::{IsTerminal, stderr, stdin};
        let _ = flag::register(SIGQUIT, Arc::clone(&SIGNALS.cancelled));
        if stdin().is_terminal() || stderr().is_terminal() {
            let _ = flag::register(SIGHUP, Arc::clone(&SIGNALS.cancelled));
        }
    }
}

/// The flag that Ctrl-C sets, for a search to watch.
pub fn cancel() -> Cancel {
    Arc::clone(&SIGNALS.cancelled).into()
}

/// Fails if Ctrl-C has been pressed.
pub fn check() -> Result<(), Failure> {
    if SIGNALS.cancelled.load(Ordering::Relaxed) { Err(Failure::interrupted()) } else { Ok(()) }
}

/// While one of these guards exists, Ctrl-C only sets the flag. Call [`check`] after dropping it.
pub struct DeferredExit(());

impl DeferredExit {
    pub fn new() -> Self {
        update(|counts| counts.deferring += 1);
        Self(())
    }
}

impl Drop for DeferredExit {
    fn drop(&mut self) {
        update(|counts| counts.deferring -= 1);
    }
}

/// Runs something that could block for ever, such as a write to a full pipe. Meanwhile Ctrl-C ends
/// the process at once, even if a [`DeferredExit`] exists.
pub fn while_blocking<T>(action: impl FnOnce() -> T) -> T {
    update(|counts| counts.blocking += 1);
    let result = action();
    update(|counts| counts.blocking -= 1);
    result
}

fn update(change: impl FnOnce(&mut GuardCounts)) {
    let mut counts = SIGNALS.counts.lock().unwrap_or_else(PoisonError::into_inner);
    change(&mut counts);
    SIGNALS.exits_at_once.store(counts.deferring == 0 || counts.blocking > 0, Ordering::SeqCst);
}
