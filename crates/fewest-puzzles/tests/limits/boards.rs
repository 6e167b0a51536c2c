//! Positions that strain the limits: sparse, crowded and oversized.

use fewest_puzzles::puzzle::{self, DefinitionOptions, Family, Position, Settings};

fn read(family: &str, text: &str) -> Position {
    read_as(puzzle::named(family).unwrap(), text)
}

fn read_as(family: Family, text: &str) -> Position {
    family.read(text.as_bytes(), &Settings::default()).unwrap().next().unwrap().unwrap()
}

fn grid(cells: &[String], width: usize) -> String {
    cells.chunks(width).map(|row| row.join(" ") + "\n").collect()
}

/// Single blocks that all differ, in the first cells of a board.
fn blocks(cells: usize, pieces: usize) -> Vec<String> {
    (0..cells).map(|cell| if cell < pieces { format!("p{cell}x") } else { ".".into() }).collect()
}

/// The blocks have to get to the far side in the reverse order.
pub fn reversed_blocks(rows: usize, columns: usize, pieces: usize, metric: &str) -> Position {
    let start = blocks(rows * columns, pieces);
    let goal: Vec<_> = start.iter().rev().cloned().collect();
    let (start, goal) = (grid(&start, columns), grid(&goal, columns));
    read("blocks", &format!("metric {metric}\nstart\n{start}goal\n{goal}"))
}

/// Each block makes one move down, in any order, so the solutions are very many.
pub fn blocks_in_a_row(pieces: usize) -> Position {
    let start = blocks(2 * pieces, pieces);
    let goal = [&start[pieces..], &start[..pieces]].concat();
    read("blocks", &format!("start\n{}goal\n{}", grid(&start, pieces), grid(&goal, pieces)))
}

fn shuffled_tiles(size: &str, metric: &str) -> Position {
    let settings = Settings::default().with("size", size).with("metric", metric);
    let solved = puzzle::named("tiles").unwrap().scramble_start(0, 0, &settings);
    solved.unwrap().unwrap().shuffled(1, 0).unwrap()
}

fn dice(size: usize, holes: usize) -> Position {
    let tray = |cube: &str| {
        let cell = |index| if index < holes { ".".into() } else { cube.into() };
        grid(&(0..size * size).map(cell).collect::<Vec<_>>(), size)
    };
    read("cubes", &format!("start\n{}goal\n{}", tray("123654"), tray("6")))
}

/// A definition in which a move swaps two items that are up to `reach` apart.
fn swapping(size: usize, reach: usize) -> Position {
    let items = |item: &dyn Fn(usize) -> String| (0..size).map(item).collect::<Vec<_>>().join(" ");
    let mut lines = vec![size.to_string(), items(&|_| size.to_string())];
    for one in 0..size {
        for other in one + 1..size.min(one + reach + 1) {
            let side = |names: [&str; 2]| {
                let name = |at| [one, other].iter().position(|&it| it == at).map(|it| names[it]);
                items(&|at| name(at).unwrap_or("-").into())
            };
            lines.push(format!("{} => {}", side(["X", "Y"]), side(["Y", "X"])));
        }
    }
    lines.push(format!("GOAL {}", items(&|at| at.to_string())));
    let (definition, options) = (lines.join("\n"), DefinitionOptions::default());
    let family = Family::define("swaps.psvn".as_ref(), definition.as_bytes(), &options).unwrap();
    read_as(family, &items(&|at| (size - 1 - at).to_string()))
}

/// Each position comes with its name, and has a cache of its own that is still empty.
pub fn all() -> Vec<(&'static str, Position)> {
    let montana = puzzle::named("gaps").unwrap().pysol("4", 0, &Settings::default()).unwrap().1;
    vec![
        ("blocks in a row", blocks_in_a_row(10)),
        ("sparse blocks", reversed_blocks(11, 11, 20, "path")),
        ("crowded blocks", reversed_blocks(5, 5, 22, "cell")),
        ("oversized blocks", reversed_blocks(16, 24, 100, "slide")),
        ("4x4 tiles", shuffled_tiles("4x4", "tile")),
        ("8x8 tiles", shuffled_tiles("8x8", "tile")),
        ("oversized tiles", shuffled_tiles("16x16", "tile")),
        ("tiles in lines", shuffled_tiles("10x10", "slide")),
        ("crowded dice", dice(5, 1)),
        ("sparse dice", dice(6, 20)),
        ("Montana", montana),
        ("a model with few moves", swapping(24, 1)),
        ("a model with many moves", swapping(40, 40)),
    ]
}
