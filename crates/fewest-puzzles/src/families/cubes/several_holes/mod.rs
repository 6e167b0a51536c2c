//! Trays that have more than one hole. The parity of the cubes' order no longer matters there, and
//! rolls into different holes commute, so they have a [`space`] and [`methods`] of their own.

mod methods;
mod space;

pub(super) use methods::{census, prepare, random_walk};
