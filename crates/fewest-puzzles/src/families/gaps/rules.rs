//! The rule sets, which differ only in the first column.

use crate::text::choose;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Rules {
    /// Any two may fill the first column, and may move on to another row's.
    Montana,
    /// Any two may fill it, and is then locked.
    Aisleriot,
    /// A gap there takes only the two of its row's own suit. A two that was dealt into another
    /// row's first cell may stay, and that row is then won in the two's suit.
    Basic,
    /// Aces fill it. The two moons differ only in how they are dealt.
    BlueMoon,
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

    pub fn has_aces(self) -> bool {
        matches!(self, Self::BlueMoon | Self::RedMoon)
    }
}
