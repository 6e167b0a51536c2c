//! `in_order` delivers results in order, however the threads are timed, and stops when it should.

use std::num::NonZeroUsize;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::mpsc;
use std::time::Duration;

use fewest::in_order;

fn threads(count: usize) -> NonZeroUsize {
    NonZeroUsize::new(count).unwrap()
}

/// Job 1 is slow enough for the other threads to fill the backlog.
fn slow_at_first(job: u32) -> u32 {
    if job == 1 {
        std::thread::sleep(Duration::from_millis(50));
    }
    job
}

#[test]
fn results_come_in_order_at_any_thread_count() {
    for count in [1, 2, 7] {
        let mut results = Vec::new();
        let flow = in_order(
            threads(count),
            0..10_000,
            || slow_at_first,
            |result| {
                results.push(result);
                Continue::<()>(())
            },
        );
        assert_eq!(flow, Continue(()));
        assert!(results.into_iter().eq(0..10_000));
    }
}

#[test]
fn a_break_ends_endless_jobs() {
    let stop_at_nine = |result| if result == 9 { Break("nine") } else { Continue(()) };
    assert_eq!(in_order(threads(3), 0.., || slow_at_first, stop_at_nine), Break("nine"));
}

#[test]
fn a_result_is_delivered_while_the_next_job_is_awaited() {
    let (send, jobs) = mpsc::channel();
    send.send(0).unwrap();
    let (mut send, mut last) = (Some(send), 0);
    let _ = in_order(
        threads(3),
        jobs,
        || |job: u32| job + 1,
        |result| {
            last = result;
            if result < 20 {
                send.as_ref().unwrap().send(result).unwrap();
            } else {
                send = None;
            }
            Continue::<()>(())
        },
    );
    assert_eq!(last, 20);
}

#[test]
fn a_panic_is_passed_on_and_strands_no_thread() {
    let fail_on_one = |job| assert_ne!(slow_at_first(job), 1);
    let run = || in_order(threads(3), 0.., || fail_on_one, |()| Continue::<()>(()));
    assert!(std::panic::catch_unwind(run).is_err());
}
