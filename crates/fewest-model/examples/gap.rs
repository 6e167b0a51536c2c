//! Gap (POJ 2046) as a model. It reads the judge's input and prints its output:
//!
//!     cargo run --release --example gap < examples/gap.in

use std::error::Error;
use std::io;

use fewest_model::{Budget, Expr, Instance, Model, ModelBuilder, Move, Outcome, Solver};

/// The cells are numbered row by row, eight to a row. The aces never leave the first column.
const FIRST_COLUMN: i64 = 0x0101_0101;

/// The suit and the rank of each card that can move, in the order of the model's variables.
fn cards() -> impl Iterator<Item = (i64, i64)> {
    (1..=4).flat_map(|suit| (2..=7).map(move |rank| (suit, rank)))
}

fn model() -> Result<Model, fewest_model::Error> {
    let mut model = ModelBuilder::new("gap");
    let place = model.array("place", 24, 0..=31);
    // This has a bit for each cell that holds a card. The cell after the last counts as one of them.
    let taken =
        (0..24).fold(Expr::from(FIRST_COLUMN | 1 << 32), |taken, card| taken | 1 << place.at(card));
    let mut at_home = Vec::new();
    for (card, (suit, rank)) in cards().enumerate() {
        let first_cell = 8 * (suit - 1);
        let target = if rank == 2 { Expr::from(first_cell + 1) } else { place.at(card - 1) + 1 };
        let is_gap = (&taken >> &target & 1).eq(0);
        model.add_move(Move::new(format!("{suit}{rank}")).when(is_gap).set(place.at(card), target));
        at_home.push(place.at(card).eq(first_cell + rank - 1));
    }
    model.goal(Expr::all(at_home));
    model.build()
}

fn main() -> Result<(), Box<dyn Error>> {
    let solver = Solver::new(model()?)?;
    let budget = Budget::new();
    let input = io::read_to_string(io::stdin())?;
    let numbers =
        input.split_whitespace().skip(1).map(str::parse).collect::<Result<Vec<i64>, _>>()?;
    for deal in numbers.chunks(28) {
        let place_of = |(suit, rank)| {
            let (dealt, _) = (0..).zip(deal).find(|&(_, &card)| card == 10 * suit + rank)?;
            Some(dealt / 7 * 8 + dealt % 7 + 1)
        };
        let start: Vec<_> =
            cards().map(place_of).collect::<Option<_>>().ok_or("a card is missing")?;
        match solver.solve(&Instance::new(start), &budget)?.outcome {
            Outcome::Solved(moves) => println!("{moves}"),
            Outcome::Unsolvable => println!("-1"),
            Outcome::GaveUp(gave_up) => Err(gave_up)?,
        }
    }
    Ok(())
}
