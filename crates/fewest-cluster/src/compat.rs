//! Deprecated names, which keep programs written against version 0.1.0 compiling.

/// Another name for [`MAX_PROCESSES`](crate::MAX_PROCESSES).
#[deprecated = "use `MAX_PROCESSES`"]
pub const MOST_PROCESSES: usize = crate::error::MAX_PROCESSES;
