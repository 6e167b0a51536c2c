use super::{board::LARGE, deal::Deal, position::Position};
pub(super) fn cost(deal: &Deal<LARGE>, position: Position<LARGE>) -> u32 {
    100 - deal.sorted(position) as u32
}
