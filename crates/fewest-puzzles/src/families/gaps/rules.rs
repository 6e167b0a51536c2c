//! The rule sets of Gaps, which differ only in what may happen in the first column.

use crate::text::choose;

/// The name of the move that redeals.
pub(super) const REDEAL: &str = "redeal";

/// A rule set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Rules {
    /// Any two may fill a gap in the first column, and may later move to the start of another row.
    Montana,
    /// Any two may fill a gap in the first column, and can never move again.
    Aisleriot,
    /// A gap in the first column takes only the two of its row's suit. A two dealt into another
    /// row's first cell may stay, and that row is then won in the two's suit.
    Basic,
    /// The aces stay in the game, and hold the first column.
    BlueMoon,
    /// The same rules of play as Blue Moon, with another way of dealing.
    RedMoon,
}

impl Rules {
    const ALL: [Self; 5] =
        [Self::Montana, Self::Aisleriot, Self::Basic, Self::BlueMoon, Self::RedMoon];

    pub fn name(self) -> &'static str {
        ["montana", "aisleriot", "basic", "blue-moon", "red-moon"][self as usize]
    }

    pub fn parse(name: &str) -> Result<Self, String> {
        choose(name, &Self::ALL, Self::name, "a rule set of gaps")
    }

    /// Whether the aces are in play.
    pub fn has_aces(self) -> bool {
        matches!(self, Self::BlueMoon | Self::RedMoon)
    }
}
