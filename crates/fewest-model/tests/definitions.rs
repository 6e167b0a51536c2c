//! Definitions and positions as people write them, and the mistakes that they make.

use fewest::census::Census;
use fewest_model::{
    Budget, Definition, Error, Expr, Format, Instance, Metric, Model, ModelBuilder, Move,
    MoveChoice, Outcome, Reason, Solver,
};

const POCKET_CUBE: &str = include_str!("examples/pocket-cube.tws");
const FLOPPY_CUBE: &str = include_str!("examples/floppy-cube.json");
const FROGS: &str = include_str!("examples/frogs.psvn");
/// This is in format 1, and must be read by every later version.
const JUGS: &str = include_str!("examples/jugs.json");

fn try_read(format: Format, text: &str) -> Result<Definition, Error> {
    Definition::read(format, text.as_bytes(), &MoveChoice::default())
}

fn read(format: Format, text: &str) -> Definition {
    try_read(format, text).unwrap()
}

fn choosing(format: Format, text: &str, moves: &str, metric: Metric) -> Definition {
    let mut choice = MoveChoice::default();
    choice.moves = Some(moves.into());
    choice.metric = Some(metric);
    Definition::read(format, text.as_bytes(), &choice).unwrap()
}

fn solve(definition: &Definition, position: &str) -> Outcome {
    let solver = Solver::new(definition.shared_model()).unwrap();
    solver.solve(&definition.position(position).unwrap(), &Budget::new()).unwrap().outcome
}

fn depths(definition: &Definition) -> Vec<u64> {
    let solver = Solver::new(definition.shared_model()).unwrap();
    solver.census_to_goals(&Instance::default(), Census::new()).unwrap().depths
}

fn move_names(definition: &Definition, position: &str) -> String {
    let steps = definition.model().legal_moves(&definition.position(position).unwrap()).unwrap();
    steps.into_iter().map(|step| step.name).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_refused(result: Result<impl Sized, Error>, expected: &str) {
    let message = result.err().map(|error| error.to_string()).unwrap_or_default();
    assert!(message.contains(expected), "{message:?} lacks {expected:?}");
}

/// The figures are those of Jaap Scherphuis's puzzle pages, and of OEIS A079761 and A079762.
#[test]
fn the_shipped_definitions_have_their_published_tables() {
    let half_turns =
        [1, 9, 54, 321, 1847, 9992, 50_136, 227_536, 870_072, 1_887_748, 623_800, 2644];
    assert_eq!(depths(&read(Format::Tws, POCKET_CUBE)), half_turns);
    let quarter_turns = depths(&choosing(Format::Tws, POCKET_CUBE, "U,R,F", Metric::QuarterTurn));
    assert_eq!((&quarter_turns[..5], quarter_turns[14]), (&[1, 6, 27, 120, 534][..], 276));
    assert_eq!(depths(&read(Format::Json, FLOPPY_CUBE)), [1, 4, 10, 24, 53, 64, 31, 4, 1]);
    assert_eq!(solve(&read(Format::Psvn, FROGS), "f f f _ t t t"), Outcome::Solved(15));
    assert_eq!(solve(&read(Format::Psvn, FROGS), "F F T T _ F T"), Outcome::Unsolvable);
    let position = include_str!("examples/jugs.txt");
    assert_eq!(solve(&read(Format::Json, JUGS), position), Outcome::Solved(19));
}

#[test]
fn psvn_has_costs_free_variables_shared_labels_and_promises() {
    let text = "domain Lamp 2 Off On  3  3N 3n lamp  ; a comment
        x x -   => - y -   LABEL Pick COST 2
        1 - *on => 2 - off label go cost 0
        - 2 -   => - 3 -   label GO
        GOAL 2 3 off";
    let definition = read(Format::Psvn, text);
    assert_eq!(move_names(&definition, "1 1 OFF"), "Pick:y=1 Pick:y=2 Pick:y=3 go");
    assert_eq!(move_names(&definition, "1 2 on"), "go go/2");
    assert_eq!(definition.split_moves("pick:Y=2, GO/2 other"), ["Pick:y=2", "go/2", "other"]);
    // Play ignores a promise, and a census from the goals relies on it.
    assert_eq!(solve(&definition, "1 3 off"), Outcome::Solved(0));
    assert_eq!(depths(&definition), [2, 2, 1]);
    assert!(definition.warnings().is_empty());
    let mistyped = read(Format::Psvn, &text.replace("GOAL 2 3 off", "GOAL 2 4 of"));
    let warnings: Vec<_> = mistyped.warnings().iter().map(Error::to_string).collect();
    assert!(warnings[0].starts_with("line 5: `4` is not in") && warnings[1].contains("`of`"));
}

#[test]
fn twisty_moves_have_powers_aliases_sequences_and_illegal_states() {
    let text = "Set P 6 1\nSolved\nEnd\nMoveSequence S x T x'\nMove T\nP\n2 1 3 4 5 6\nEnd\n\
        Move x\nP\n2 3 4 5 6 1\nEnd\nMoveAlias swap T\nIllegal P 1 4";
    let definition = read(Format::Tws, text);
    assert_eq!(move_names(&definition, "swap x2"), "S");
    assert_refused(definition.position("x3"), "move 1 of the scramble leads to an illegal state");
    assert_refused(definition.position("x5"), "`x5` is not a move; write `x'`");
    assert_eq!(move_names(&choosing(Format::Tws, text, "x2", Metric::HalfTurn), "T"), "x2 x2'");

    let quarter_turns = choosing(Format::Tws, POCKET_CUBE, "U R2", Metric::QuarterTurn);
    assert_eq!(move_names(&quarter_turns, "U"), "U U' R2");
    assert_eq!(quarter_turns.split_moves("U2 U’ R2 F"), ["U", "U", "U'", "R2", "F"]);
    let floppy = read(Format::Json, FLOPPY_CUBE);
    assert_eq!(
        floppy.position("[F, R]2 (B L)3' F3"),
        floppy.position("F R F R F R F R L B L B L B F")
    );
}

#[test]
fn a_file_of_positions_reads_the_same_however_it_was_saved() {
    let cube = read(Format::Tws, POCKET_CUBE);
    let all = |bytes: &[u8]| cube.positions(bytes).collect::<Result<Vec<_>, _>>();
    let clean = all(b"R U'\nF2").unwrap();
    let utf_16: Vec<_> = "\u{feff}R U'\r\nF2".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(all(&utf_16).unwrap(), clean);
    let blocks = format!("ScrambleAlg one\nR\nU'\nEnd\n{}", cube.write_position(&clean[1]));
    for text in [
        "\u{feff}Scrambles of Monday\r\r1. R U’\t2\r2) F2\t1",
        "# two\n\"R\",\"U'\"\n,,\nF2 // easy\n",
        &blocks,
    ] {
        assert_eq!(all(text.as_bytes()).unwrap(), clean, "{text}");
    }
    assert_refused(all(b"R\n\nR Q"), "line 3: `Q` is not a move");
    assert_refused(all(b"Mine: R U F\nR"), "line 1: `Mine:` is not a move");
    assert_refused(all(b"Scramble one\nCORNERS\n1 2 3\nEnd"), "line 3: `CORNERS` needs 7 pieces");
    assert_eq!(
        all(b"Scramble list for today\n\t0\nR # a // b").unwrap()[0],
        cube.position("").unwrap()
    );
    let mut titled = cube.positions(&b"RUFR\nR"[..]);
    assert_eq!(titled.next(), Some(cube.position("R")));
    assert_refused(titled.take_warning().map_or(Ok(()), Err), "line 1: this was taken for a title");
    let mut tabbed = cube.positions(&b"R\tU"[..]);
    assert_eq!(tabbed.next(), Some(cube.position("R")));
    assert_refused(tabbed.take_warning().map_or(Ok(()), Err), "passed over");

    let frogs = read(Format::Psvn, &FROGS.replace('\n', "\r\n"));
    let states: Vec<_> = frogs.positions(&b"F\tF\tF\t_\tT\tT\tT\nF,F,F,_,T,T,T\t15"[..]).collect();
    assert_eq!(states, [frogs.position("F F F _ T T T"), frogs.position("F F F _ T T T")]);
}

#[test]
fn a_bad_definition_gets_its_line_and_cause() {
    let deep = format!("{}a{}", "(".repeat(100_000), ")".repeat(100_000));
    let cases = [
        (
            Format::Psvn,
            FROGS,
            "F _ - - - - -  =>",
            "F _ - - - -  =>",
            "line 8: `=>` comes after 6 values",
        ),
        (Format::Psvn, FROGS, "cell cell\n", "cell cel\n", "line 6: `cel` is neither"),
        (Format::Psvn, FROGS, "GOAL T T T _ F F F", "", "the file has no GOAL"),
        (Format::Psvn, FROGS, "LABEL frog_steps", "COST -1", "line 8: a cost must be a number"),
        (Format::Tws, POCKET_CUBE, "4 1 2 3 5", "4 1 2 3 4", "line 12: a move must list each"),
        (Format::Tws, POCKET_CUBE, "1 0 0 2 2", "1 0 0 3 2", "line 18: an orientation must be"),
        (Format::Tws, POCKET_CUBE, "Move F", "Move U", "line 21: the move `U` is declared twice"),
        (
            Format::Tws,
            POCKET_CUBE,
            "Move F",
            "MoveSequence A B\nMoveSequence B A\nMove F",
            "line 21: `B` is defined in terms of itself",
        ),
        (Format::Json, FLOPPY_CUBE, "[y2: F]", "[y2: F", "line 21: a `[` is not closed"),
        (Format::Json, FLOPPY_CUBE, "[y2: F]", &deep, "nested at most 64 deep"),
        (Format::Json, FLOPPY_CUBE, "[1, 0, 2, 3]", "[1, 0, 2]", "line 13: a move must list each"),
        (
            Format::Json,
            JUGS,
            "\"version\": 1",
            "\"version\": 2",
            "line 3: this model is in format 2",
        ),
        (Format::Json, JUGS, "c == wanted", "d == wanted", "`d` is not declared"),
        (Format::Json, JUGS, "c == wanted", "0 < c < 4", "comparisons cannot be chained"),
        (Format::Json, JUGS, "c == wanted", &deep, "more than 200 deep"),
        (Format::Json, JUGS, "c == wanted", "c << 62", "the goal: a calculation could go beyond"),
        (
            Format::Json,
            JUGS,
            "\"a = a -",
            "\"wanted = a -",
            "line 16: the move `a-to-b`: only a variable",
        ),
        (Format::Json, JUGS, "\"cost\"", "\"costs\"", "line 19: unknown field `costs`"),
    ];
    for (format, text, old, new, expected) in cases {
        assert_refused(try_read(format, &text.replacen(old, new, 1)), expected);
    }
}

#[test]
fn no_change_of_one_byte_makes_a_reader_panic() {
    let mut refused = 0;
    for (format, text) in [
        (Format::Psvn, FROGS),
        (Format::Tws, POCKET_CUBE),
        (Format::Json, FLOPPY_CUBE),
        (Format::Json, JUGS),
    ] {
        for (at, &byte) in (0..text.len()).zip(b"0 9?-\n\xff[x'".iter().cycle()) {
            let mut bytes = text.as_bytes().to_vec();
            bytes[at] = byte;
            refused +=
                u32::from(Definition::read(format, &bytes[..], &MoveChoice::default()).is_err());
        }
    }
    assert!(refused > 1000);
}

fn counter(describe: impl FnOnce(&mut ModelBuilder, &Expr)) -> Result<Model, Error> {
    let mut model = ModelBuilder::new("counter");
    let count = model.variable("count", 0..=5000);
    describe(&mut model, &count);
    model.goal(count.eq(-1));
    model.build()
}

#[test]
fn a_value_out_of_range_names_the_move_and_the_state_even_in_compiled_code() {
    let solve = |model: Model| Solver::new(model)?.solve(&Instance::new([0]), &Budget::new());
    let unguarded = counter(|model, count| model.add_move(Move::new("up").set(count, count + 1)));
    let expected =
        "the move `up` fails in the state count=5000: `count` would be 5001, outside 0 to 5000";
    assert_refused(solve(unguarded.unwrap()), expected);
    let indexed = counter(|model, count| {
        let next = model.table("next", 1..=4000);
        model.add_move(Move::new("next").set(count, next.at(count)));
    });
    assert_refused(
        solve(indexed.unwrap()),
        "count=4000: the index of `next` is 4000, outside 0 to 3999",
    );
    let dear = counter(|model, count| {
        model.add_move(Move::new("up").when(count.lt(9)).set(count, count + 1).cost(1_000_000_000));
    });
    assert!(
        matches!(solve(dear.unwrap()).unwrap().outcome, Outcome::GaveUp(it) if it.reason == Reason::Overflow)
    );
}

#[test]
fn a_model_or_an_instance_that_breaks_a_rule_is_refused() {
    assert_refused(counter(|model, _| _ = model.variable("count", 0..=1)), "declared twice");
    assert_refused(
        counter(|model, _| _ = model.array("many", usize::MAX, 0..=1)),
        "limit of 2048 variables",
    );
    for names in [["go", "go/2"], ["go", "go go"]] {
        let named =
            counter(|model, _| names.into_iter().for_each(|name| model.add_move(Move::new(name))));
        assert_refused(named, "could be mistaken");
    }
    let doubling = |count: &Expr| (0..90).fold(count.clone(), |both, _| both.select(&both, 0));
    assert_refused(
        counter(|model, count| model.heuristic(doubling(count))),
        "more than 10,000,000",
    );
    let nested = |count: &Expr| (0..100_000).fold(count.clone(), |inner, _| 1 - inner);
    assert_refused(counter(|model, count| model.heuristic(nested(count))), "more than 200 deep");

    let jugs = read(Format::Json, JUGS);
    let position = |start: &str, size: &str| {
        jugs.position(&format!(
            r#"{{"start": {start}, "parameters": {{"wanted": 1, "size": {size}}}}}"#
        ))
    };
    assert_eq!(
        position(r#"{"c": 3, "a": 1, "b": 2}"#, "[3, 3, 3]"),
        position("[1, 2, 3]", "[3, 3, 3]")
    );
    assert_refused(position("[1, 2, 21]", "[3, 3, 3]"), "in the start, `c` is 21, outside 0 to 20");
    assert_refused(position("[1, 2, 3]", "3"), "gives `size` 1 values, and it needs 3");
    assert_refused(jugs.position(r#"{"start": [1, 2, 3]}"#), "the parameter `size` needs a value");
}

/// With only the rules of the 15-puzzle, no search could show this, since half of 16! is too many.
#[test]
fn parity_proves_a_large_puzzle_unsolvable() {
    let mut model = ModelBuilder::new("fifteen");
    let cell = model.array("cell", 16, 0..=15);
    for (a, b) in (0..16)
        .flat_map(|at| [(at, at + 1), (at, at + 4)])
        .filter(|&(a, b)| b < 16 && (b % 4 > 0 || b == a + 4))
    {
        for (hole, tile) in [(cell.at(a), cell.at(b)), (cell.at(b), cell.at(a))] {
            model.add_move(Move::new("slide").when(hole.eq(0)).set(&hole, &tile).set(&tile, 0));
        }
    }
    let solver = Solver::new(model.build().unwrap()).unwrap();
    let swapped = Instance::new((0..14).chain([15, 14])).goal(0..16);
    let answer = solver.solve(&swapped, &Budget::new().max_states(100_000_000)).unwrap();
    assert_eq!((answer.outcome, answer.explanation.is_some()), (Outcome::Unsolvable, true));
    // This is the twelfth of Korf's hundred.
    let hard = swapped.with_start([14, 1, 9, 6, 4, 8, 12, 5, 7, 2, 3, 0, 10, 11, 13, 15]);
    assert_eq!(solver.solve(&hard, &Budget::new()).unwrap().outcome, Outcome::Solved(45));
}

#[test]
fn a_goal_that_sums_many_variables_is_searched_backward_and_a_huge_estimate_is_a_dead_end() {
    let mut model = ModelBuilder::new("lamps");
    let lamp = model.array("lamp", 60, 0..=1);
    model.add_move(Move::new("light").set(lamp.at(0), 1));
    model.goal(Expr::sum((0..60).map(|at| lamp.at(at))).eq(60));
    model.heuristic(lamp.at(1).select(0, 1_000_000_000_000_i64));
    let solver = Solver::new(model.build().unwrap()).unwrap();
    assert_eq!(solver.census_to_goals(&Instance::default(), Census::new()).unwrap().depths, [1, 1]);
    assert_eq!(
        solver.solve(&Instance::new([0; 60]), &Budget::new()).unwrap().outcome,
        Outcome::Unsolvable
    );
}
