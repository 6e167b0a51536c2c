//! The rule sets and the metrics, and the sizes of the classic boards.

use crate::grid::Size;
use crate::interface::Setting;
use crate::text::choose;

pub(super) const KLOTSKI_BOX: Size = Size { rows: 5, columns: 4 };
/// The anchor of Klotski's largest piece when it is at the bottom centre.
pub(super) const KLOTSKI_EXIT: usize = 13;
pub(super) const RUSH_HOUR_GRID: Size = Size { rows: 6, columns: 6 };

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

/// The directions in which pieces may move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rules {
    /// Any piece may move in any direction.
    Klotski,
    /// A piece may move only along its length.
    RushHour,
}

/// How much movement of one piece counts as one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Metric {
    /// A step of one cell.
    Cell,
    /// Any distance in a straight line.
    Slide,
    /// Any path, even around corners.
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
