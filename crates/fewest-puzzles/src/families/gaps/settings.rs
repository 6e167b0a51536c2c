//! The settings of Gaps.

use super::layout::{Layout, MAX_RANKS};
use super::redeals::GameWithRedeals;
use super::rules::Rules;
use crate::interface::{Position, Setting, Settings};
use crate::text::quoted;

const MAX_REDEALS: u32 = 99;

pub(super) const RULES: Setting = Setting::new(
    "rules",
    "NAME",
    "montana, aisleriot, basic, blue-moon or red-moon [default: by the first column]",
    |name| Rules::parse(name).map(drop),
);
pub(super) const RANKS: Setting =
    Setting::new("ranks", "N", "the number of ranks in each suit [default: 13]", |text| {
        parse_ranks(text).map(drop)
    })
    .for_new_positions();
pub(super) const REDEALS: Setting = Setting::new(
    "redeals",
    "N",
    "the number of redeals that are left; a new game of PySolFC or AisleRiot has 2 [default: 0]",
    |text| parse_redeals(text).map(drop),
);
pub(super) const SEED: Setting =
    Setting::notation("seed", "N", "the seed of the redeals' shuffles [default: 0]", |text| {
        parse_seed(text).map(drop)
    });

fn parse_ranks(text: &str) -> Result<usize, String> {
    let ranks = text.parse().ok().filter(|ranks| (2..=MAX_RANKS).contains(ranks));
    ranks.ok_or_else(|| format!("a pack has 2 to {MAX_RANKS} ranks, not {}", quoted(text)))
}

fn parse_redeals(text: &str) -> Result<u32, String> {
    let redeals = text.parse().ok().filter(|&redeals| redeals <= MAX_REDEALS);
    redeals.ok_or_else(|| format!("a game has 0 to {MAX_REDEALS} redeals, not {}", quoted(text)))
}

fn parse_seed(text: &str) -> Result<u64, String> {
    text.parse().map_err(|_| format!("{} is not a seed: give a whole number", quoted(text)))
}

/// The rule set that the settings name, if they name one.
pub(super) fn rules(settings: &Settings) -> Option<Rules> {
    settings.get(&RULES, Rules::parse)
}

pub(super) fn ranks(settings: &Settings) -> usize {
    settings.get(&RANKS, parse_ranks).unwrap_or(MAX_RANKS)
}

/// The position of `layout` with the redeals that `settings` give it.
pub(super) fn position(layout: Layout, settings: &Settings, default_seed: u64) -> Position {
    let seed = settings.get(&SEED, parse_seed).unwrap_or(default_seed);
    match settings.get(&REDEALS, parse_redeals) {
        None | Some(0) => Position::new(layout),
        Some(redeals) => Position::new(GameWithRedeals { layout, redeals, seed }),
    }
}
