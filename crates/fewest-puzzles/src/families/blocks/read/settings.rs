//! The settings that say outright what a board's marks mean.

use crate::grid::Size;
use crate::interface::Setting;
use crate::text::{choose, is_label, quoted};

const LONGEST_NAME: usize = 16;

pub(super) const TARGET: Setting = Setting::notation(
    "target",
    "NAME",
    "the piece that has to get out [default: the car in the exit row, or the large square]",
    check_mark,
);
pub(super) const EMPTY: Setting = Setting::notation(
    "empty",
    "MARK",
    "the mark of an empty cell, besides a dot [default: o, or the mark that the board suggests]",
    check_mark,
);
pub(super) const WALL: Setting =
    Setting::notation("wall", "MARK", "the mark of a wall, besides # [default: x]", check_mark);
pub(super) const GATE: Setting = Setting::notation(
    "gate",
    "MARK",
    "the mark of a cell that only the target may enter",
    check_mark,
);
pub(super) const SEPARATE: Setting = Setting::notation(
    "separate",
    "MARK",
    "a mark whose cells are each a piece of their own",
    check_mark,
);
pub(super) const SIZE: Setting = Setting::notation(
    "size",
    "ROWSxCOLS",
    "the size of a board that is written on one line, or as a list of cars",
    |text| Size::parse(text).map(drop),
);

pub(super) const INTERCHANGEABLE: Setting = Setting::rule_switch(
    "interchangeable",
    "any piece of the right shape may fill a place in the goal",
);
pub(super) const NOTATION: Setting = Setting::notation(
    "notation",
    "NAME",
    "gnome, to read GNOME Klotski's layouts, in which a space is an empty cell",
    |name| choose(name, &["gnome"], |name| name, "a notation").map(drop),
);

/// Checks that `mark` can stand in a cell, and so can be printed and read back.
pub(super) fn check_mark(mark: &str) -> Result<(), String> {
    let quoted = quoted(mark);
    if !mark.chars().all(is_label) {
        Err(format!("{quoted} has a character that cannot name a piece"))
    } else if (1..=LONGEST_NAME).contains(&mark.chars().count()) {
        Ok(())
    } else {
        Err(format!("{quoted} cannot name a piece: a name has 1 to {LONGEST_NAME} characters"))
    }
}
