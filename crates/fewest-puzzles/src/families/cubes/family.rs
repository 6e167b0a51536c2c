//! Rolling cubes as an implementation of the interface that all families of puzzles share.

use std::time::Duration;

use fewest::census::{Census, Counts};
use fewest::{Budget, HeuristicCache, Reason};

use super::faces::{ANY, Faces};
use super::layout::{Content, Layout};
use super::tray::{MAX_CELLS, MAX_WORDS, Tray};
use super::{census, methods, read, several_holes};
use crate::grid::{Size, Symmetry, renumbered};
use crate::interface::scene::{Look, Piece, Stage};
use crate::interface::{
    Answer, CensusError, CountRequest, FamilyDescription, Playable, Position, Positions, Reading,
    Request, Scope, Setting, Settings, ShortestSolutions, random_walk,
};
use crate::position_file;
use crate::rng::Rng;
use crate::text::{Lines, quoted};

/// The family of rolling cubes.
pub(crate) struct Cubes;

const SIZE: Setting =
    Setting::new("size", "ROWSxCOLS", "the size of a new tray [default: 3x3]", |text| {
        size(text).map(drop)
    })
    .for_new_positions();
const CUBE: Setting =
    Setting::new("cube", "LABELS", "the labels on the faces of each cube [default: WRB]", |text| {
        Faces::parse(text).map(drop)
    })
    .for_new_positions();
const HOLES: Setting = Setting::new(
    "holes",
    "N",
    "the number of holes in a new tray, which keeps at least one cube [default: 1]",
    |text| holes(text).map(drop),
)
.for_new_positions();

fn holes(text: &str) -> Result<usize, String> {
    let holes = text.parse().ok().filter(|holes| (1..MAX_CELLS).contains(holes));
    holes.ok_or_else(|| format!("a tray has 1 to {} holes, not {}", MAX_CELLS - 1, quoted(text)))
}

fn size(text: &str) -> Result<Size, String> {
    let size = Size::parse(text)?;
    if size.cells() <= MAX_CELLS {
        Ok(size)
    } else {
        Err(format!("a tray has at most {MAX_CELLS} cells"))
    }
}

/// A solved layout: the cubes are all alike and upright, and the goal asks for their tops.
fn solved(settings: &Settings) -> Layout {
    let size = settings.get(&SIZE, size).unwrap_or(Size { rows: 3, columns: 3 });
    let cube = settings.get(&CUBE, Faces::parse).unwrap_or(Faces(['W', 'R', 'B', 'W', 'R', 'B']));
    let top = Faces([cube.0[0], ANY, ANY, ANY, ANY, ANY]);
    let centre = size.rows / 2 * size.columns + size.columns / 2;
    let mut holes_at: Vec<_> = (0..size.cells()).collect();
    holes_at.sort_by_key(|&cell| size.distance(cell, centre));
    holes_at.truncate(settings.get(&HOLES, holes).unwrap_or(1).min(size.cells() - 1).max(1));
    let [contents, goal] = [cube, top].map(|faces| {
        (0..size.cells())
            .map(|cell| if holes_at.contains(&cell) { Content::Hole } else { Content::Cube(faces) })
            .collect()
    });
    Layout { size, contents, goal }
}

/// The cubes of a start or a goal, as pieces to draw.
fn cubes(size: Size, contents: &[Content]) -> Vec<Piece> {
    let piece = |(cell, content): (usize, &Content)| {
        Some(Piece::new(size.locate(cell), String::from_iter(content.cube()?.0), None))
    };
    contents.iter().enumerate().filter_map(piece).collect()
}

impl FamilyDescription for Cubes {
    fn name(&self) -> &'static str {
        "cubes"
    }

    fn settings(&self) -> &'static [Setting] {
        &[SIZE, CUBE, HOLES]
    }

    fn default_time_limit(&self) -> Option<Duration> {
        Some(Duration::from_mins(1))
    }

    fn read<'a>(&self, lines: Lines<'a>, settings: &Settings) -> Positions<'a> {
        position_file::read::<read::CubesFormat>(lines, settings)
    }

    /// A layout with the cubes turned at random, and a goal that asks for every face of an upright
    /// cube.
    fn random(&self, rng: &mut Rng, settings: &Settings) -> Position {
        let mut layout = solved(settings);
        layout.goal.clone_from(&layout.contents);
        let classes = layout.classes();
        for content in layout.contents.iter_mut().filter(|content| content.cube().is_some()) {
            *content = Content::Cube(classes.representatives[rng.below(classes.count())]);
        }
        rng.shuffle(&mut layout.contents);
        Position::new(layout)
    }

    fn scramble_start(&self, _: &mut Rng, settings: &Settings) -> Option<Position> {
        Some(Position::new(solved(settings)))
    }
}

impl Playable for Layout {
    fn legal_moves(&self) -> Vec<String> {
        self.rolls().into_iter().map(|(cell, direction)| self.move_name(cell, direction)).collect()
    }

    fn stage(&self) -> Stage {
        let is_wall = |cell| self.contents[cell] == Content::Wall;
        Stage::new(Look::Cubes, self.size, is_wall, cubes(self.size, &self.goal))
    }

    fn pieces(&self) -> Vec<Piece> {
        cubes(self.size, &self.contents)
    }

    fn solve(&self, request: &Request, _: &HeuristicCache) -> Answer {
        match methods::prepare(self) {
            Ok(search) => search.solve(request),
            Err(explanation) => Answer::impossible(explanation),
        }
    }

    fn moves_toward_goal(&self, budget: &Budget) -> Vec<String> {
        methods::prepare(self).map(|search| search.moves_toward_goal(budget)).unwrap_or_default()
    }

    fn shortest_solutions(&self, request: &CountRequest) -> Result<ShortestSolutions, Reason> {
        match methods::prepare(self) {
            Ok(search) => search.shortest_solutions(request),
            Err(_) => Ok(ShortestSolutions::default()),
        }
    }

    fn walk_randomly(&mut self, distance: u32, rng: &mut Rng, budget: &Budget) {
        if self.has_several_holes() {
            *self = several_holes::random_walk(self, distance, rng, budget);
            return;
        }
        let tray = Tray::<MAX_WORDS>::new(self.floor(), self.classes());
        let end = random_walk(&tray, self.pack(&tray), distance, rng, budget);
        *self = self.unpack(end, &tray);
    }

    fn is_reversible(&self) -> bool {
        true
    }

    fn canonical_form(&self) -> String {
        let image = |symmetry: Symmetry| {
            let cells = [&self.goal, &self.contents].map(|it| symmetry.apply(it)).concat();
            let kinds: Vec<_> = cells.iter().map(std::mem::discriminant).collect();
            let faces = cells.iter().filter_map(|content| content.cube());
            // With `?` first, it keeps its meaning when the labels are renamed.
            let labels: Vec<_> =
                [ANY].into_iter().chain(faces.flat_map(|it| it.image(symmetry).0)).collect();
            format!("{} {kinds:?} {:?}", symmetry.size(), renumbered(&labels))
        };
        self.size.symmetries().map(image).min().unwrap_or_default()
    }

    fn census(&self, census: Census, scope: Scope) -> Result<Counts<Position>, CensusError> {
        Ok(census::count(self, census, scope)?.map(Position::new))
    }

    fn reading(&self) -> Reading {
        let mut wanted = self.goal.iter().filter_map(|content| content.cube());
        let wants_only_tops = wanted.all(|faces| faces.0[1..].iter().all(|&label| label == ANY));
        let goal = if wants_only_tops { "the top faces as drawn" } else { "the faces as drawn" };
        Reading::new("cubes", "roll", goal)
    }
}
