//! Counting the shortest wins, for which no move may be left out that is on one.

use fewest::{Budget, Heuristic, Packed, Puzzle, Reason, Search};

use super::board::LARGE;
use super::deal::{Deal, Shift};
use super::layout::Layout;
use super::methods::fixed_games;
use super::position::{LargeKey, Position};
use super::pruned::Pruned;
use super::rules::Rules;
use crate::interface::ShortestSolutions;

/// A deal with all its moves, but none from a position that is shown to be lost. It keeps every win.
struct Hopeful(Pruned<LARGE>);

impl Puzzle for Hopeful {
    type State = Position<LARGE>;
    type Move = Shift;

    fn moves(&self, position: &Self::State, visit: impl FnMut(Shift, Self::State)) {
        let mut has_hope = false;
        self.0.moves(position, |_, _| has_hope = true);
        if has_hope {
            self.0.deal.moves(position, visit);
        }
    }
}

impl Heuristic for Hopeful {
    fn lower_bound(&self, position: &Self::State) -> u32 {
        self.0.lower_bound(position)
    }
}

impl Packed for Hopeful {
    type Key = LargeKey;

    fn pack(&self, position: &Self::State) -> LargeKey {
        self.0.pack(position)
    }

    fn unpack(&self, key: LargeKey) -> Self::State {
        self.0.unpack(key)
    }
}

/// Where twos are locked, each win belongs to just one fixed game: that of the suits it ends with.
pub(super) fn ways(
    layout: &Layout,
    length: u32,
    most: usize,
    budget: &Budget,
) -> Result<ShortestSolutions, Reason> {
    let deals = if layout.rules == Rules::Montana {
        vec![Deal::roaming(layout)]
    } else {
        fixed_games(layout).into_iter().map(|suits| Deal::fixed(layout, suits)).collect()
    };
    deals.into_iter().try_fold(ShortestSolutions::default(), |ways, deal| {
        let game = Hopeful(Pruned { deal, target: None, sleeps: false });
        let (deal, mut search) = (&game.0.deal, Search::packed().budget(budget.clone()));
        let wins = search.all_of_length(&game, [deal.start()], |&at| game.0.is_won(at), length)?;
        let name = |shift| layout.notation.step(deal.step(shift));
        Ok(ways.with(&game, &wins, most, |moves| moves.into_iter().map(name).collect()))
    })
}
