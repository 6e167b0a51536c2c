//! The rule sets, which differ only in the first column.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Rules {
    /// Any two may fill the first column, and may move on to another row's.
    Montana,
    /// Any two may fill it, and is then locked.
    Aisleriot,
    /// Each row takes only the two of its own suit.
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
        let letters = |name: &str| name.to_ascii_lowercase().replace(['-', '_', ' '], "");
        Self::ALL.into_iter().find(|rules| letters(rules.name()) == letters(name)).ok_or_else(
            || {
                let names = Self::ALL.map(Self::name).join(", ");
                format!(
                    "{} is not a rule set of gaps: they are {names}",
                    crate::text::quoted(name.as_bytes())
                )
            },
        )
    }

    pub fn has_aces(self) -> bool {
        matches!(self, Self::BlueMoon | Self::RedMoon)
    }
}
