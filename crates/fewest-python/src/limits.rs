//! Running a search within the caller's limits, while Ctrl-C and other Python threads still work.

use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use fewest::{Budget, Cancel};
use pyo3::exceptions::{PyRuntimeError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::value_error;

/// The time between two looks at Python's signals, each of which also reports progress.
const POLL_INTERVAL: Duration = Duration::from_millis(100);
const LIMIT_NAMES: &str = "max_cost, max_states, time_limit, memory, threads and progress";

/// Searches that have no limit on memory share this budget's pool, and so know of each other.
static UNLIMITED: LazyLock<Budget> = LazyLock::new(Budget::new);

pub fn all_cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// After a large block is freed, the GNU allocator serves later ones from the heap of each thread and
/// keeps them when they are freed, which can double the peak. A fixed threshold turns that off.
fn return_freed_tables_to_the_system() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[expect(unsafe_code)]
    // SAFETY: the setting only steers later allocations, and the allocator takes its lock to change it.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 256 << 10);
    }
}

/// How far a call has come.
#[pyclass(frozen, get_all, module = "fewest")]
pub struct Progress {
    /// The states that the current search has handled.
    states: u64,
    /// The current search has proved that no solution costs less than this.
    lower_bound: u32,
    /// The number of instances that `solve_many` has answered.
    answered: usize,
    /// The time since the call began.
    seconds: f64,
}

#[pymethods]
impl Progress {
    fn __repr__(&self) -> String {
        let Self { states, lower_bound, answered, seconds } = self;
        format!(
            "Progress(states={states}, lower_bound={lower_bound}, answered={answered}, seconds={seconds:.1})"
        )
    }
}

/// The limits of one call.
pub struct Limits {
    pub budget: Budget,
    pub threads: NonZeroUsize,
    monitor: Arc<Monitor>,
}

/// What a running search has to do with Python.
struct Monitor {
    started: Instant,
    callback: Option<Py<PyAny>>,
    answered: AtomicUsize,
    cancel: Cancel,
    polling: Mutex<Polling>,
}

/// The part of a [`Monitor`] that changes.
struct Polling {
    next_poll: Duration,
    /// The exception that has stopped the search.
    exception: Option<PyErr>,
}

impl Limits {
    /// Reads keyword arguments. `threads` is the number to use if they give none.
    pub fn new(keywords: &Bound<PyDict>, mut threads: NonZeroUsize) -> PyResult<Self> {
        let (mut budget, mut callback) = (UNLIMITED.clone(), None);
        for (name, value) in keywords {
            let name: String = name.extract()?;
            let wrong =
                |wanted: &str| value_error(format!("{name} must be {wanted}, and is {value:?}"));
            let not_whole = |_| wrong("a whole number that is not negative");
            match name.as_str() {
                "max_cost" | "max_states" | "time_limit" | "memory" | "threads" | "progress"
                    if value.is_none() => {}
                "max_cost" => {
                    let cost: u64 = value.extract().map_err(not_whole)?;
                    budget = budget.max_moves(cost.try_into().unwrap_or(u32::MAX));
                }
                "max_states" => budget = budget.max_states(value.extract().map_err(not_whole)?),
                "memory" => {
                    return_freed_tables_to_the_system();
                    budget = budget
                        .memory(value.extract().map_err(|_| wrong("a whole number of bytes"))?);
                }
                "time_limit" => {
                    let seconds = value.extract::<f64>().ok().filter(|&seconds| seconds >= 0.0);
                    let seconds = seconds.ok_or_else(|| wrong("a number of seconds"))?;
                    budget =
                        budget.time(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
                }
                "threads" => {
                    let count =
                        value.extract::<NonZeroUsize>().ok().filter(|count| count.get() <= 1024);
                    threads = count.ok_or_else(|| wrong("from 1 to 1024"))?;
                }
                "progress" if value.is_callable() => callback = Some(value.unbind()),
                "progress" => return Err(wrong("a function, such as print")),
                _ => {
                    let message = format!(
                        "unexpected keyword argument '{name}'; the limits are {LIMIT_NAMES}"
                    );
                    return Err(PyTypeError::new_err(message));
                }
            }
        }
        let monitor = Arc::new(Monitor {
            started: Instant::now(),
            callback,
            answered: AtomicUsize::new(0),
            cancel: Cancel::new(),
            polling: Mutex::new(Polling { next_poll: POLL_INTERVAL, exception: None }),
        });
        let budget = budget.threads(threads).cancel(monitor.cancel.clone());
        Ok(Self { budget, threads, monitor })
    }

    /// Runs `search` on this thread with the interpreter released. Its meters poll Python.
    pub fn run<T: Send>(
        &self,
        py: Python,
        search: impl FnOnce(&Budget) -> T + Send,
    ) -> PyResult<T> {
        let budget = self.polling_budget();
        py.detach(|| self.guard(|| search(&budget)))
    }

    /// Runs `search` on another thread while this one polls Python, which handles signals only on its
    /// main thread. This suits work that may leave its own thread waiting for others.
    pub fn run_in_background<T: Send>(
        &self,
        py: Python,
        search: impl FnOnce(&Budget) -> T + Send,
    ) -> PyResult<T> {
        let supervise = || {
            thread::scope(|scope| {
                let (sender, ended) = mpsc::channel::<()>();
                let worker = scope.spawn(|| {
                    // Dropping the sender, even in a panic, wakes the thread that polls.
                    let _sender = sender;
                    search(&self.budget)
                });
                while ended.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    self.monitor.poll(0, 0);
                }
                worker.join().unwrap_or_else(|panic| resume_unwind(panic))
            })
        };
        py.detach(|| self.guard(supervise))
    }

    /// The budget, with an observer that polls Python.
    pub fn polling_budget(&self) -> Budget {
        // A solver may keep a budget, which must not keep the callback alive.
        let monitor = Arc::downgrade(&self.monitor);
        // One call may make many short searches, so it is the monitor that spaces the polls.
        self.budget.clone().report_every(Duration::ZERO).observe(move |progress| {
            if let Some(monitor) = monitor.upgrade() {
                monitor.poll(progress.states, progress.lower_bound);
            }
        })
    }

    /// Runs `search`, and raises the exception that stopped it, or one for its panic.
    pub fn guard<T>(&self, search: impl FnOnce() -> T) -> PyResult<T> {
        let result = catch_unwind(AssertUnwindSafe(search));
        if let Some(exception) = self.monitor.polling().exception.take() {
            return Err(exception);
        }
        result.map_err(|panic| {
            let message = panic.downcast_ref::<String>().map(String::as_str);
            let message = message.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
            PyRuntimeError::new_err(format!("this is a fault in Fewest: {message}"))
        })
    }

    /// Stops the search, which then raises `exception`.
    pub fn stop_with(&self, exception: PyErr) {
        self.monitor.stop_with(exception);
    }

    pub fn is_stopped(&self) -> bool {
        self.monitor.cancel.is_cancelled()
    }

    pub fn count_answer(&self) {
        self.monitor.answered.fetch_add(1, Relaxed);
    }
}

impl Monitor {
    fn polling(&self) -> MutexGuard<'_, Polling> {
        self.polling.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn stop_with(&self, exception: PyErr) {
        self.polling().exception.get_or_insert(exception);
        self.cancel.cancel();
    }

    /// Runs Python's signal handlers and the progress callback, if they are due.
    fn poll(&self, states: u64, lower_bound: u32) {
        let elapsed = self.started.elapsed();
        let mut polling = self.polling();
        if elapsed < polling.next_poll || polling.exception.is_some() {
            return;
        }
        polling.next_poll = elapsed + POLL_INTERVAL;
        drop(polling);
        let (answered, seconds) = (self.answered.load(Relaxed), elapsed.as_secs_f64());
        let polled = Python::try_attach(|py| {
            py.check_signals()?;
            let progress = Progress { states, lower_bound, answered, seconds };
            self.callback
                .as_ref()
                .map(|callback| callback.call1(py, (progress,)))
                .transpose()
                .map(drop)
        });
        if let Some(Err(exception)) = polled {
            self.stop_with(exception);
        }
    }
}

/// Lets a test see what becomes of a panic.
#[pyfunction]
pub fn panic_in_a_search(py: Python) -> PyResult<()> {
    Limits::new(&PyDict::new(py), NonZeroUsize::MIN)?.run_in_background(py, |_| panic!("a test"))
}
