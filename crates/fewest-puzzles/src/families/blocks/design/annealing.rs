//! The search for a board whose cluster is deep enough. Its constants were tuned on Rush Hour.

use fewest::Budget;

use super::cluster::{self, Cluster, ClusterOptions};
use super::{change, minimal};
use crate::families::blocks::board::Board;
use crate::families::blocks::random;
use crate::families::blocks::rules::Rules;
use crate::interface::Requirements;
use crate::rng::Rng;

/// No cluster with more states than this is explored.
const MAX_STATES: usize = 200_000;
/// The same for a new board of Rush Hour. Most of the hardest have fewer, and the time goes into the large ones.
const MAX_STATES_OF_NEW_CARS: usize = 5000;
/// The chance in 100 of accepting a cluster that is one move less deep. It is a whole number so that a
/// seed gives the same boards on every machine.
const ACCEPTANCE: usize = 40;
/// Annealing ends after this many steps without a gain.
const STEPS_WITHOUT_GAIN: usize = 800;
/// The same, once it has a length in the range and is only aiming higher.
const STEPS_WITHOUT_GAIN_IN_RANGE: usize = 50;
/// How many changes are drawn for each step, since not all can be made.
const DRAWS: usize = 30;

/// A position of a wanted length, on a board that is reached by changing `start`.
pub(super) fn anneal(
    start: &Board,
    wanted: &Requirements,
    rng: &mut Rng,
    budget: &Budget,
) -> Option<Board> {
    let aim = wanted.random_length(rng)?;
    let has_new_cars = !wanted.keeps_pieces && start.setup.rules == Rules::RushHour;
    let most_states = if has_new_cars { MAX_STATES_OF_NEW_CARS } else { MAX_STATES };
    let options = ClusterOptions { most_states, is_unique: wanted.is_unique, budget };
    let mut current = first_cluster(start, wanted, options, rng)?;
    let mut length = current.depth().min(aim);
    let mut best = current.board_at(length, rng);
    let most_steps = |length| {
        if wanted.lengths.contains(&length) {
            STEPS_WITHOUT_GAIN_IN_RANGE
        } else {
            STEPS_WITHOUT_GAIN
        }
    };
    let mut steps_without_gain = 0;
    while length < aim && steps_without_gain < most_steps(length) {
        budget.check().ok()?;
        steps_without_gain += 1;
        // A change near the goal is less likely to make the board unsolvable.
        let distance = rng.below(current.depth() as usize / 2 + 1) as u32;
        let changed = changed(&current.board_at(distance, rng), wanted, rng);
        let Some(next) = changed.and_then(|board| cluster::of(board, options)) else { continue };
        if (next.depth()..current.depth()).all(|_| rng.below(100) < ACCEPTANCE) {
            current = next;
        }
        if current.depth() > length {
            length = current.depth().min(aim);
            best = current.board_at(length, rng);
            steps_without_gain = 0;
        }
    }
    if !wanted.lengths.contains(&length) {
        return None;
    }
    if !wanted.keeps_pieces {
        if wanted.is_minimal {
            best = minimal::without_spare_pieces(best, length, budget).ok()?;
        }
        random::name_in_order(&mut best);
    }
    Some(best)
}

fn changed(board: &Board, wanted: &Requirements, rng: &mut Rng) -> Option<Board> {
    (0..DRAWS).find_map(|_| change::random(board.clone(), wanted, rng))
}

/// The first cluster that has a goal and is small enough, in a few random changes from `start`.
fn first_cluster(
    start: &Board,
    wanted: &Requirements,
    options: ClusterOptions,
    rng: &mut Rng,
) -> Option<Box<dyn Cluster>> {
    let mut board = start.clone();
    for _ in 0..10 {
        board = changed(&board, wanted, rng)?;
        if let Some(cluster) = cluster::of(board.clone(), options) {
            return Some(cluster);
        }
    }
    None
}
