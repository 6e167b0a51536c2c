//! The Cubic Eight-Puzzle (POJ 3131) as a model. It reads the judge's input and prints its output:
//!
//!     cargo run --release --example cubic < examples/cubic.in

use std::error::Error;
use std::io;

use fewest_model::{Budget, Expr, Instance, Model, ModelBuilder, Move, Outcome, Reason, Solver};

/// What a cell can hold: nothing, or a cube with these colours on its top, front and side.
const CONTENTS: [&str; 7] = ["EEE", "WRB", "WBR", "RWB", "RBW", "BWR", "BRW"];
const MAX_MOVES: u32 = 30;

fn number_of(contents: &[u8]) -> i64 {
    (0..)
        .zip(CONTENTS)
        .find(|(_, known)| known.as_bytes() == contents)
        .map_or(0, |(number, _)| number)
}

fn model() -> Result<Model, fewest_model::Error> {
    let mut model = ModelBuilder::new("cubic");
    let hole = model.variable("hole", 0..=8);
    let cell = model.array("cell", 9, 0..=6);
    let wanted = model.parameter_table("wanted", 9, 0..=255);
    let top = model.table("top", CONTENTS.map(|colours| colours.as_bytes()[0].into()));

    // A roll exchanges a cube's top with its front, or with its side.
    let rolled = |face: usize| {
        CONTENTS.map(|colours| {
            let mut colours = colours.as_bytes().to_vec();
            colours.swap(0, face);
            number_of(&colours)
        })
    };
    let (in_column, in_row) =
        (model.table("in_column", rolled(1)), model.table("in_row", rolled(2)));
    let directions = [
        ("U", 3, hole.lt(6), in_column),
        ("D", -3, hole.ge(3), in_column),
        ("L", 1, (&hole % 3).lt(2), in_row),
        ("R", -1, (&hole % 3).gt(0), in_row),
    ];
    for (name, offset, has_cube, roll) in directions {
        let cube = &hole + offset;
        let step = Move::new(name).when(has_cube).set(cell.at(&hole), roll.at(cell.at(&cube)));
        model.add_move(step.set(cell.at(&cube), 0).set(&hole, &cube));
    }
    model.goal(Expr::all((0..9).map(|at| top.at(cell.at(at)).eq(wanted.at(at)))));
    model.build()
}

fn main() -> Result<(), Box<dyn Error>> {
    let solver = Solver::new(model()?)?;
    let budget = Budget::new().max_moves(MAX_MOVES);
    let input = io::read_to_string(io::stdin())?;
    let words: Vec<_> = input.split_whitespace().collect();
    for [column, row, tops @ ..] in words.as_chunks::<11>().0 {
        let hole = (row.parse::<i64>()? - 1) * 3 + column.parse::<i64>()? - 1;
        let cells = (0..9).map(|at| i64::from(at != hole));
        let wanted = tops.iter().map(|top| top.as_bytes()[0].into());
        let instance = Instance::new([hole].into_iter().chain(cells)).parameter("wanted", wanted);
        match solver.solve(&instance, &budget)?.outcome {
            Outcome::Solved(moves) => println!("{moves}"),
            Outcome::GaveUp(gave_up) if gave_up.reason != Reason::MaxMoves => Err(gave_up)?,
            _ => println!("-1"),
        }
    }
    Ok(())
}
