//! What counts as one move of sliding tiles.

use crate::text::choose;

/// How many tiles may slide in one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Metric {
    /// One tile. The literature calls this the single-tile metric.
    Tile,
    /// A tile and all those between it and the blank. This is the multi-tile metric.
    Slide,
}

impl Metric {
    pub fn name(self) -> &'static str {
        ["tile", "slide"][self as usize]
    }

    pub fn parse(name: &str) -> Result<Self, String> {
        choose(name, &[Self::Tile, Self::Slide], Self::name, "a metric of tiles")
    }

    /// The most tiles that one move slides.
    pub fn longest_line(self) -> usize {
        if self == Self::Tile { 1 } else { usize::MAX }
    }
}
