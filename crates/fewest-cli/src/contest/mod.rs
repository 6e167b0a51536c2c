//! The parts of the tools for contest problems: checkers, test sets, and testing others' programs.

pub mod convention;
pub mod kattis_package;
pub mod program;
pub mod reference;
pub mod stress;
pub mod test_set;
pub mod testlib;
