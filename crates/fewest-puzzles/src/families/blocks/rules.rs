//! Which way pieces may go, and how much of that is one move.

use crate::grid::Size;
use crate::interface::Setting;
use crate::text::choose;

pub(super) const KLOTSKI_BOX: Size = Size { rows: 5, columns: 4 };
/// The anchor of Klotski's largest piece when it is at the bottom centre.
pub(super) const KLOTSKI_EXIT: usize = 13;
pub(super) const CAR_PARK: Size = Size { rows: 6, columns: 6 };

/// The row, from 0, in which a Rush Hour board with so many rows usually has its exit.
pub(super) fn exit_row(rows: usize) -> usize {
    (rows - 1) / 2
}

pub(super) const RULES: Setting = Setting::new(
    "rules",
    "NAME",
    "klotski, or rush-hour to move pieces only along their length [default: from the board]",
    |name| Rules::parse(name).map(drop),
);
pub(super) const METRIC: Setting = Setting::new(
    "metric",
    "NAME",
    "a move is one cell, a slide in a line, or any path [default: path; for rush-hour, slide]",
    |name| Metric::parse(name).map(drop),
);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rules {
    Klotski,
    RushHour,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Metric {
    Cell,
    Slide,
    Path,
}

impl Rules {
    pub fn name(self) -> &'static str {
        ["klotski", "rush-hour"][self as usize]
    }

    pub fn parse(name: &str) -> Result<Self, String> {
        choose(name, &[Self::Klotski, Self::RushHour], Self::name, "a rule set of blocks")
    }

    pub fn usual_metric(self) -> Metric {
        if self == Self::Klotski { Metric::Path } else { Metric::Slide }
    }
}

impl Metric {
    pub fn name(self) -> &'static str {
        ["cell", "slide", "path"][self as usize]
    }

    pub fn parse(name: &str) -> Result<Self, String> {
        choose(name, &[Self::Cell, Self::Slide, Self::Path], Self::name, "a metric")
    }
}
