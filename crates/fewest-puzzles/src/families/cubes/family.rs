//! Rolling cubes behind the interface that all puzzles share.

use std::time::Duration;

use fewest::census::{Census, Counts};
use fewest::{Budget, HeuristicCache, Reason};

use super::faces::{ANY, Faces};
use super::layout::{Layout, Spot};
use super::tray::{MAX_CELLS, MAX_WORDS, Tray};
use super::{census, methods, read};
use crate::grid::{Direction, Size};
use crate::interface::Answer;
use crate::interface::scene::{Look, Piece, Stage};
use crate::interface::{
    CensusError, FamilyDescription, Playable, Position, Positions, Reading, Request, Scope,
    Setting, Settings, ShortestSolutions, random_walk,
};
use crate::position_file;
use crate::rng::Rng;
use crate::text::Lines;

pub(crate) struct Cubes;

const SIZE: Setting =
    Setting::new("size", "ROWSxCOLS", "the tray [default: 3x3]", |it| size(it).map(drop))
        .for_new_positions();
const CUBE: Setting = Setting::new("cube", "LABELS", "each cube's faces [default: WRB]", |it| {
    Faces::parse(it).map(drop)
})
.for_new_positions();

fn size(text: &str) -> Result<Size, String> {
    let size = Size::parse(text)?;
    if size.cells() <= MAX_CELLS {
        Ok(size)
    } else {
        Err(format!("a tray has at most {MAX_CELLS} cells"))
    }
}

/// Cubes that are all alike and upright, and a goal that wants the same tops.
fn solved(settings: &Settings) -> Layout {
    let size = settings.get(&SIZE, size).unwrap_or(Size { rows: 3, columns: 3 });
    let cube = settings.get(&CUBE, Faces::parse).unwrap_or(Faces(['W', 'R', 'B', 'W', 'R', 'B']));
    let top = Faces([cube.0[0], ANY, ANY, ANY, ANY, ANY]);
    let hole = size.rows / 2 * size.columns + size.columns / 2;
    let [spots, goal] = [cube, top].map(|faces| {
        (0..size.cells())
            .map(|cell| if cell == hole { Spot::Hole } else { Spot::Cube(faces) })
            .collect()
    });
    Layout { size, spots, goal }
}

fn cubes(size: Size, spots: &[Spot]) -> Vec<Piece> {
    let piece = |(cell, spot): (usize, &Spot)| {
        Some(Piece::new(size.locate(cell), String::from_iter(spot.cube()?.0), None))
    };
    spots.iter().enumerate().filter_map(piece).collect()
}

impl FamilyDescription for Cubes {
    fn name(&self) -> &'static str {
        "cubes"
    }

    fn settings(&self) -> &'static [Setting] {
        &[SIZE, CUBE]
    }

    fn default_time_limit(&self) -> Option<Duration> {
        Some(Duration::from_mins(1))
    }

    fn read<'a>(&self, lines: Lines<'a>, settings: &Settings) -> Positions<'a> {
        position_file::read::<read::CubesFormat>(lines, settings)
    }

    /// The cubes turned at random, and a goal that wants each wholly upright.
    fn random(&self, rng: &mut Rng, settings: &Settings) -> Position {
        let mut layout = solved(settings);
        layout.goal.clone_from(&layout.spots);
        let looks = layout.looks();
        for spot in layout.spots.iter_mut().filter(|spot| spot.cube().is_some()) {
            *spot = Spot::Cube(looks.samples[rng.below(looks.count())]);
        }
        rng.shuffle(&mut layout.spots);
        Position::new(layout)
    }

    fn scramble_start(&self, _: &mut Rng, settings: &Settings) -> Option<Position> {
        Some(Position::new(solved(settings)))
    }
}

impl Playable for Layout {
    fn legal_moves(&self) -> Vec<String> {
        let legal = Direction::ALL.into_iter().filter(|&it| self.roller(it).is_some());
        legal.map(|direction| direction.to_string()).collect()
    }

    fn stage(&self) -> Stage {
        Stage::new(
            Look::Cubes,
            self.size,
            |cell| self.spots[cell] == Spot::Wall,
            cubes(self.size, &self.goal),
        )
    }

    fn pieces(&self) -> Vec<Piece> {
        cubes(self.size, &self.spots)
    }

    fn solve(&self, request: &Request, _: &HeuristicCache) -> Answer {
        methods::plan(self).map_or_else(Answer::impossible, |plan| plan.solve(request))
    }

    fn shortest_solutions(
        &self,
        length: u32,
        most: usize,
        budget: &Budget,
        _: &HeuristicCache,
    ) -> Result<ShortestSolutions, Reason> {
        methods::plan(self).map_or(Ok(ShortestSolutions::default()), |plan| {
            plan.shortest_solutions(length, most, budget)
        })
    }

    fn walk_randomly(&mut self, distance: u32, rng: &mut Rng) {
        let looks = self.looks();
        let tray = Tray::<MAX_WORDS>::new(self.floor(), &looks);
        let end = random_walk(&tray, self.packed(&tray, &looks), distance, rng);
        *self = self.showing(end, &tray, &looks);
    }

    fn census(&self, census: Census, scope: Scope) -> Result<Counts<Position>, CensusError> {
        Ok(census::count(self, census, scope)?.map(Position::new))
    }

    fn reading(&self) -> Reading {
        let mut wanted = self.goal.iter().filter_map(|spot| spot.cube());
        let wants_only_tops = wanted.all(|faces| faces.0[1..].iter().all(|&label| label == ANY));
        let goal = if wants_only_tops { "the top faces as drawn" } else { "the faces as drawn" };
        Reading::new("cubes", "roll", goal)
    }
}
