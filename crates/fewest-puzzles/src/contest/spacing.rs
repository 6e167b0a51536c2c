//! The spaces in the lines of a valid input.

/// The spaces before, between and after the values of a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Spacing {
    pub before: &'static str,
    pub between: &'static str,
    pub after: &'static str,
}

impl Spacing {
    /// The spacing of every input that Fewest writes.
    pub const SINGLE: Self = Self { before: "", between: " ", after: "" };

    /// Rewrites `text`, which has single spaces and LF, with this spacing and with `line_end`.
    pub(super) fn apply(self, text: String, line_end: &str) -> String {
        if self == Self::SINGLE && line_end == "\n" {
            return text;
        }
        let Self { before, between, after } = self;
        text.lines()
            .map(|line| [before, &line.replace(' ', between), after, line_end].concat())
            .collect()
    }
}
