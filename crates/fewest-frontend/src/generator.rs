//! New positions of a wanted kind: random deals, numbered deals, scrambles, or new boards.

use std::ops::RangeInclusive;
use std::time::Duration;

use fewest::census::Census;
use fewest::{Budget, HeuristicCache};
use fewest_puzzles::puzzle::{
    Family, Position, Prospect, Request, Requirements, Scope, Setting, SettingError, Settings,
};

/// A deal is skipped if a search of this many states does not decide it. A time limit would make
/// the output depend on the machine.
const STATES_PER_SEARCH: u64 = 1_000_000;
const DEFAULT_LENGTHS: RangeInclusive<u32> = 1..=30;
const ANY_LENGTH: RangeInclusive<u32> = 0..=u32::MAX;
/// The time for the census that looks for the greatest length.
const CENSUS_TIME: Duration = Duration::from_secs(1);
/// That census may take the memory limit divided by this. The allocator may keep the small blocks
/// that the census frees, and those would add to the memory of the later searches.
const CENSUS_MEMORY_DIVISOR: usize = 8;
/// How many candidates to try for each position, by default.
pub const DEFAULT_TRIES: u64 = 1000;

/// What a new position has to be like. Each field means what the option of that name does.
#[derive(Default)]
pub struct Conditions {
    /// The lengths that a shortest solution may have.
    pub length: Option<RangeInclusive<u32>>,
    /// Whether it must have a solution.
    pub winnable: bool,
    /// Whether it must have no solution.
    pub unsolvable: bool,
    /// Whether it is drawn uniformly from all those that can be solved.
    pub uniform: bool,
    /// Whether it must have a single shortest solution.
    pub unique: bool,
    /// Whether every piece must be needed.
    pub minimal: bool,
    /// The most walls that it may have.
    pub walls: usize,
}

impl Conditions {
    /// Whether some deals are left out. If none are, a seed gives all its deals even if one repeats,
    /// since a survey numbers them in the same way.
    fn choose_among_deals(&self) -> bool {
        self.length.is_some() || self.winnable || self.unsolvable || self.unique
    }
}

/// A new position that meets the conditions.
pub struct Candidate {
    /// Its position file.
    pub text: String,
    /// What it has in common with any position that would repeat it, unless it may be repeated.
    pub canonical_form: Option<String>,
}

/// A numbered sequence of candidate positions, and the conditions that they have to meet.
pub struct PositionGenerator {
    /// The puzzle to make positions of.
    pub puzzle: Family,
    /// The puzzle's settings, such as the size of its board.
    pub settings: Settings,
    /// The position to scramble, if the user gave one.
    pub to_scramble: Option<Position>,
    /// The seed of the random choices.
    pub seed: u64,
    /// The first of `PySolFC`'s game numbers to take, in place of random deals.
    pub pysol: Option<String>,
    /// What a position has to be like.
    pub conditions: Conditions,
    /// The limits of the searches that test the candidates.
    pub budget: Budget,
    /// The heuristics that those searches share, so that each is built only once.
    pub heuristics: HeuristicCache,
}

impl PositionGenerator {
    /// Refuses a setting or a condition that would otherwise be ignored, or that cannot be met.
    ///
    /// # Errors
    /// If there is one, or if the puzzle has no such settings.
    pub fn check(&self) -> Result<(), String> {
        let has_file = self.to_scramble.is_some();
        for Setting { name, is_for_new_positions, .. } in self.puzzle.settings() {
            if !is_for_new_positions && !has_file && self.settings.value(name).is_some() {
                return Err(format!("--{name} says how to read a file, and no file was given"));
            }
        }
        let sample = match self.start(0).map_err(|error| error.to_string())? {
            Some(start) => start,
            None => {
                self.puzzle.random(self.seed, 0, &self.settings).map_err(|it| it.to_string())?
            }
        };
        let Conditions { length, unsolvable, uniform, unique, minimal, walls, .. } =
            &self.conditions;
        let refusal = if (*minimal || *walls > 0) && !sample.can_change_pieces() {
            "--minimal and --walls are for blocks"
        } else if *walls > 0 && has_file {
            "--walls is for new boards: a file keeps its own walls"
        } else if *uniform && sample.shuffled(0, 0).is_none() {
            "--uniform is for tiles"
        } else if sample.redeals_left() > 0 && (length.is_some() || *unsolvable || *unique) {
            "with --redeals no length and no loss is proved, so only --winnable can be asked for"
        } else {
            return Ok(());
        };
        Err(refusal.into())
    }

    /// Candidate number `index`, if it meets the conditions.
    ///
    /// # Errors
    /// If the puzzle has no such settings, or no such numbered game.
    pub fn candidate(&self, index: u64) -> Result<Option<Candidate>, SettingError> {
        let Self { puzzle, settings, seed, conditions, .. } = self;
        let numbered = |kind| format!("seed {seed}, {kind} {}", index + 1);
        let mut may_repeat = false;
        let (position, origin) = match (&self.pysol, self.start(index)?) {
            (Some(first), _) => {
                let (number, deal) = puzzle.pysol(first, index, settings)?;
                may_repeat = !conditions.choose_among_deals();
                (self.if_wanted(deal), format!("PySolFC game {number}"))
            }
            (None, Some(start)) if conditions.uniform => {
                let is_wanted = |shuffled: &Position| {
                    let is_any_wanted = conditions.length.is_none() && !conditions.unique;
                    is_any_wanted || shuffled.meets(&self.requirements(ANY_LENGTH), &self.budget)
                };
                (start.shuffled(*seed, index).filter(is_wanted), numbered("shuffle"))
            }
            (None, Some(start)) if !conditions.unsolvable => {
                let mut wanted = self.requirements(DEFAULT_LENGTHS);
                wanted.keeps_pieces = self.keeps_pieces_of(&start);
                let kind = if wanted.keeps_pieces { "scramble" } else { "board" };
                (start.design(*seed, index, &wanted, &self.budget), numbered(kind))
            }
            (None, _) => {
                may_repeat = !conditions.choose_among_deals();
                (self.if_wanted(puzzle.random(*seed, index, settings)?), numbered("deal"))
            }
        };
        Ok(position.map(|position| Candidate {
            text: format!("; {}, {origin}\n{position}", position.rules()),
            canonical_form: (!may_repeat).then(|| position.canonical_form()),
        }))
    }

    /// Why no position has a length in the range, if a census of at most a second shows that.
    pub fn why_too_long(&self) -> Option<String> {
        let least = *self.conditions.length.as_ref()?.start();
        let start = self.start(0).ok()?.filter(|start| self.keeps_pieces_of(start))?;
        let mut scope = Scope::default();
        scope.from_goals = true;
        let mut budget = self.budget.clone().within(CENSUS_TIME);
        // The census has a limit of its own, so its share is reserved from the limit of the whole run.
        let mut share = self.budget.reservation();
        if let Some(limit) = self.budget.memory_limit() {
            share.grow_to(limit / CENSUS_MEMORY_DIVISOR).ok()?;
            budget = budget.memory(limit / CENSUS_MEMORY_DIVISOR);
        }
        let census = Census::new().budget(budget);
        let counts = start.census(census, scope).ok().filter(|counts| counts.gave_up.is_none())?;
        let pieces =
            if start.rules() == "rush-hour" { "these cars in these lanes" } else { "these pieces" };
        match counts.depths.len().checked_sub(1) {
            None => Some(format!("there is none: no position with {pieces} can be solved")),
            Some(most) if most >= least as usize => None,
            Some(most) if start.has_costs() => {
                Some(format!("there is none: no position costs more than {most}"))
            }
            Some(most) => Some(format!(
                "there is none: no position with {pieces} needs more than {most} moves"
            )),
        }
    }

    /// The position that candidate number `index` is made from. Dealt games have none.
    fn start(&self, index: u64) -> Result<Option<Position>, SettingError> {
        let start = match &self.to_scramble {
            Some(given) => Some(given.clone()),
            None => self.puzzle.scramble_start(self.seed, index, &self.settings)?,
        };
        Ok(start.map(|start| start.with_heuristics(&self.heuristics)))
    }

    fn keeps_pieces_of(&self, start: &Position) -> bool {
        self.to_scramble.is_some() || !start.can_change_pieces()
    }

    fn requirements(&self, default_lengths: RangeInclusive<u32>) -> Requirements {
        let mut wanted =
            Requirements::new(self.conditions.length.clone().unwrap_or(default_lengths));
        wanted.is_unique = self.conditions.unique;
        wanted.is_minimal = self.conditions.minimal;
        wanted.walls = self.conditions.walls;
        wanted
    }

    /// Returns `deal` if it meets the conditions.
    fn if_wanted(&self, deal: Position) -> Option<Position> {
        let deal = deal.with_heuristics(&self.heuristics);
        let Conditions { length, winnable, unsolvable, unique, .. } = &self.conditions;
        let mut request = Request::default();
        request.budget = self.budget.clone().max_states(STATES_PER_SEARCH);
        request.any = true;
        let is_wanted = if length.is_some() || *unique {
            deal.meets(&self.requirements(ANY_LENGTH), &request.budget)
        } else if *winnable {
            deal.solve(&request).prospect() == Prospect::Winning
        } else if *unsolvable {
            deal.solve(&request).prospect() == Prospect::Losing
        } else {
            true
        };
        is_wanted.then_some(deal)
    }
}

/// Reads one length, or a range `A..B` that includes both ends. Either end may be left out.
///
/// # Errors
/// If `text` is not such a range, or the range is empty.
pub fn parse_lengths(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    const MALFORMED: &str = "expected a range such as 28..30";
    if text.is_empty() || text.starts_with('-') {
        return Err(MALFORMED);
    }
    let ends = ["..=", "..", "-"].iter().find_map(|separator| text.split_once(separator));
    let (low, high) = ends.unwrap_or((text, text));
    let parse = |end: &str, default| if end.is_empty() { Ok(default) } else { end.trim().parse() };
    match (parse(low, 0), parse(high, u32::MAX)) {
        (Ok(low), Ok(high)) if low <= high => Ok(low..=high),
        (Ok(_), Ok(_)) => Err("the range is empty: put the smaller number first"),
        _ => Err(MALFORMED),
    }
}
