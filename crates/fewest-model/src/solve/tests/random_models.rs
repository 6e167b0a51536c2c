//! Small random models of several kinds, each with a start.

use std::fmt::Write;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::formats::{Definition, Format, Metric, MoveChoice};
use crate::model::Model;
use crate::model::builder::ModelBuilder;
use crate::model::expr::{Array, Expr};
use crate::model::instance::Instance;
use crate::model::moves::Move;
use crate::model::operator::Operator;

/// A seeded source of random choices.
pub struct Random(ChaCha8Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    fn between(&mut self, min: i64, max: i64) -> i64 {
        min + i64::from(self.0.next_u32()) % (max - min + 1)
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    fn permutation(&mut self, len: usize) -> Vec<usize> {
        let mut items: Vec<_> = (0..len).collect();
        (1..len).for_each(|last| items.swap(last, self.below(last + 1)));
        items
    }

    pub fn state(&mut self, model: &Model) -> Vec<i64> {
        model.domains().iter().map(|domain| self.between(*domain.start(), *domain.end())).collect()
    }

    /// The same values as `state` has, in another order.
    pub fn shuffled(&mut self, state: &[i64]) -> Vec<i64> {
        self.permutation(state.len()).into_iter().map(|place| state[place]).collect()
    }

    /// Rewriting rules, many of them one-way, with free moves and several partial goals.
    pub fn rules(&mut self) -> (Model, Vec<Instance>) {
        let (len, size, has_costs) = (3 + self.below(3), 2 + self.below(3), self.below(2) == 0);
        let mut text = format!("{len} {}\n", format!("{size} ").repeat(len));
        let side = |random: &mut Self, words: &[&str]| {
            (0..len).map(|_| random.pick(words)).collect::<Vec<_>>().join(" ")
        };
        for _ in 0..3 + self.below(10) {
            let left = side(self, &["-", "-", "-", "-", "-", "0", "1", "x", "y"]);
            let right = side(self, &["-", "-", "-", "-", "-", "-", "0", "1", "x", "y"]);
            let cost = if has_costs { self.pick(&[0, 1, 1, 2, 3, 7]) } else { 1 };
            let _ = writeln!(text, "{left} => {right} LABEL m{} COST {cost}", self.below(4));
        }
        for _ in 0..=self.below(3) {
            let _ = writeln!(text, "GOAL {}", side(self, &["-", "0", "1", "1", "1", "x"]));
        }
        let model = read(Format::Psvn, &text, &MoveChoice::default());
        let starts = (0..3).map(|_| Instance::new(self.state(&model))).collect();
        (model, starts)
    }

    /// A twisty puzzle, perhaps with identical pieces, ignored orientations and an illegal place.
    pub fn twisty(&mut self) -> (Model, Vec<Instance>) {
        let (corners, edges, twists) = (3 + self.below(2), 2 + self.below(2), 1 + self.below(3));
        let join = |numbers: Vec<usize>| {
            numbers.iter().map(usize::to_string).collect::<Vec<_>>().join(" ")
        };
        let pieces =
            join((0..corners).map(|piece| if self.below(5) == 0 { 0 } else { piece }).collect());
        let ignored = if self.below(4) == 0 && !pieces.ends_with('0') { "?" } else { "0" };
        let orientations = "0 ".repeat(corners - 1) + ignored;
        let mut text = format!(
            "Set C {corners} {twists}\nSet E {edges} 1\nStartState\nC\n{pieces}\n{orientations}\nEnd\n"
        );
        for name in ["A", "B"] {
            let twisted = join((0..corners).map(|_| self.below(twists) * self.below(2)).collect());
            let (corners, edges) = (join(self.permutation(corners)), join(self.permutation(edges)));
            let _ = writeln!(
                text,
                "MoveTransformation {name}\nC\n{corners}\n{twisted}\nE\n{edges}\nEnd"
            );
        }
        if self.below(3) == 0 {
            text += "Illegal E 1 2\n";
        }
        let metric = Some(self.pick(&[Metric::HalfTurn, Metric::QuarterTurn]));
        let model = read(Format::Tws, &text, &MoveChoice { moves: None, metric });
        let goal = crate::solve::Solver::new(model.clone())
            .unwrap()
            .goal_state(&Instance::default(), |_| 0)
            .unwrap();
        let start = |_| {
            Instance::new(
                [self.shuffled(&goal[..corners]), self.shuffled(&goal[corners..])].concat(),
            )
        };
        let starts = (0..3).map(start).collect();
        (model, starts)
    }

    /// Tiles that slide on a ring with chords, written with an index, where the goal is an instance's.
    pub fn sliding(&mut self) -> (Model, Vec<Instance>) {
        let len = 4 + self.below(3);
        let mut model = ModelBuilder::new("sliding");
        let hole = model.variable("hole", 0..=i64::from(len as u8) - 1);
        let cell = model.array("cell", len, 0..=i64::from(len as u8) - 1);
        let chord = self.permutation(len).into_iter().map(|to| i64::from(to as u8));
        let chord = model.table("chord", chord);
        let mut neighbours = vec![(&hole + 1) % len, (&hole - 1) % len];
        neighbours.extend((self.below(3) > 0).then(|| chord.at(&hole)));
        let has_costs = self.below(3) == 0;
        for (index, tile) in neighbours.into_iter().enumerate() {
            let step = Move::new(format!("slide {index}")).when(tile.ne(&hole)).set(&hole, &tile);
            let step = step.set(cell.at(&hole), cell.at(&tile)).set(cell.at(&tile), 0);
            model.add_move(if has_costs { step.cost(cell.at(&tile) % 3 + 1) } else { step });
        }
        let tiles: Vec<_> = (0..i64::from(len as u8)).collect();
        let mut state = || {
            let cells = self.shuffled(&tiles);
            let hole = (0..).zip(&cells).find(|(_, tile)| **tile == 0).unwrap().0;
            [vec![hole], cells].concat()
        };
        let goal = state();
        (
            model.build().unwrap(),
            (0..3).map(|_| Instance::new(state()).goal(goal.clone())).collect(),
        )
    }

    /// Any expressions at all, many of which cannot be evaluated in some states. With a long `array`,
    /// a key has several words.
    pub fn expressions(&mut self, array_len: usize) -> (Model, Vec<Instance>) {
        let mut model = ModelBuilder::new("expressions");
        let scalars = vec![
            model.variable("a", -2..=2),
            model.variable("b", 0..=3),
            model.parameter("p", -1..=3),
        ];
        let array = model.array("cell", array_len, -1..=self.between(-1, 3));
        let arrays =
            vec![array, model.table("table", [3, -1, 0, 2]), model.parameter_table("q", 3, 0..=2)];
        let parts = Parts { scalars, arrays };
        let is_careful = self.below(3) > 0;
        for index in 0..=self.below(5) {
            let mut step = Move::new(format!("m{index}")).when(self.expression(&parts, 2));
            for _ in 0..=self.below(2) {
                let element = array.at(self.expression(&parts, 2) % array_len);
                let target = self.pick(&[
                    parts.scalars[0].clone(),
                    parts.scalars[1].clone(),
                    element,
                    array.at(0),
                ]);
                let value = self.expression(&parts, 3);
                step = step.set(target, if is_careful { value % 2 } else { value });
            }
            model.add_move(if self.below(2) == 0 {
                step.cost(self.expression(&parts, 1) % 4)
            } else {
                step
            });
        }
        model.goal(self.expression(&parts, 2).and(parts.scalars[1].eq(1)));
        let model = model.build().unwrap();
        let mut instance = |_| {
            let table = [0, 1, 2].map(|_| self.between(0, 2));
            Instance::new(self.state(&model))
                .parameter("p", [self.between(-1, 3)])
                .parameter("q", table)
        };
        let starts = (0..3).map(&mut instance).collect();
        (model, starts)
    }

    fn expression(&mut self, parts: &Parts, depth: u32) -> Expr {
        use Operator::*;
        const OPERATORS: [Operator; 20] = [
            Or,
            And,
            Equal,
            NotEqual,
            Less,
            LessOrEqual,
            Greater,
            GreaterOrEqual,
            BitOr,
            BitXor,
            BitAnd,
            ShiftLeft,
            ShiftRight,
            Add,
            Subtract,
            Multiply,
            Divide,
            Remainder,
            Min,
            Max,
        ];
        let part = |random: &mut Self| random.expression(parts, depth - 1);
        match self.below(if depth == 0 { 3 } else { 10 }) {
            0 => self.between(-2, 3).into(),
            1 | 2 => self.pick(&parts.scalars),
            3 => self.pick(&parts.arrays).at(part(self)),
            4 => self.pick(&parts.arrays).at(part(self) % 2),
            5 => part(self).select(part(self), part(self)),
            _ => match self.pick(&OPERATORS) {
                ShiftLeft => part(self) << part(self).min(3),
                operator => part(self).combine(operator, part(self)),
            },
        }
    }
}

/// What a random expression can read.
struct Parts {
    scalars: Vec<Expr>,
    arrays: Vec<Array>,
}

fn read(format: Format, text: &str, choice: &MoveChoice) -> Model {
    Definition::read(format, text.as_bytes(), choice).expect(text).model().clone()
}
