//! A definition file in the place of a puzzle's name.

use crate::{Scratch, example, run};

const CUBE: &str = "examples/pocket-cube.tws";

#[test]
fn a_solution_has_its_cost_and_verifies() {
    run(&format!("solve {CUBE} --scramble R,U,F2 --json"), "").expect(
        0,
        &[
            r#""length":3,"cost":3,"optimal":true,"moves":["F2","U'","R'"]"#,
            r#""metric":"half-turn""#,
        ],
    );
    run(&format!("solve {CUBE} --metric quarter-turn --count-solutions"), "R U F2\t3\n")
        .expect(0, &["4 moves, proved shortest", "2 shortest solutions"]);
    run(&format!("verify {CUBE} --metric quarter-turn --scramble R,F2 F2 R'"), "")
        .expect(0, &["solved in 3 moves"]);
    run(&format!("verify {CUBE} --moves U,R - F"), "R")
        .expect(1, &["`F` is not among the legal moves"]);
    run(&format!("solve {CUBE} --moves U,R --explain"), "F")
        .expect(0, &["unsolvable", "grounding: the moves come to 6 rules"]);

    let jugs = "examples/jugs.json examples/jugs.txt";
    let solved =
        run(&format!("solve {jugs}"), "").expect(0, &["cost 19 in 6 moves, proved cheapest"]);
    run(&format!("verify {jugs} {}", solved.stdout.lines().nth(1).unwrap()), "")
        .expect(0, &["solved"]);
    run(&format!("solve {jugs} --max-cost 18"), "").expect(3, &["a solution costs at least 19"]);
}

#[test]
fn generated_and_farthest_positions_read_back_with_their_lengths() {
    let scratch = Scratch::new();
    for definition in [CUBE, "examples/frogs.psvn", "examples/floppy-cube.json"] {
        let line = format!("generate {definition} --length 5 --count 3 --seed 1");
        let made = run(&format!("{line} --threads 1"), "").expect(0, &[]).stdout;
        assert_eq!(run(&format!("{line} --threads 3"), "").stdout, made);
        let solved = run(&format!("solve {definition}"), &made).expect(0, &[]).stdout;
        assert_eq!(solved.matches("5 moves, proved shortest").count(), 3, "{made}");
    }
    scratch.write("dashes.psvn", "3 3 3 3  A B - => B A -  - A B => - B A  GOAL - - 0");
    scratch.run("generate TMP/dashes.psvn --length 2 --seed 1", "").expect(0, &["\n0 "]);
    scratch
        .run("census examples/floppy-cube.json --save TMP/far.txt", "")
        .expect(0, &["192 positions"]);
    scratch.run("solve examples/floppy-cube.json TMP/far.txt", "").expect(0, &["8 moves"]);
}

#[test]
fn positions_of_cost_0_are_made_along_free_moves() {
    let scratch = Scratch::new();
    scratch.write("free.psvn", "1 4  0 => 1 COST 2  1 => 2 COST 0  2 => 3 COST 0  GOAL 3");
    let line = "generate TMP/free.psvn --length 0 --count 3 --seed 1";
    scratch.run(line, "").expect(0, &["\n1\n", "\n2\n", "\n3\n"]);
}

/// Most walks end too far away, and solving one of those in full would take many seconds.
#[test]
fn short_scrambles_are_made_for_a_puzzle_with_very_many_moves() {
    const SIZE: usize = 40;
    let mut lines = vec![SIZE.to_string(), format!("{SIZE} ").repeat(SIZE)];
    for one in 0..SIZE {
        for other in 0..one {
            let (mut before, mut after) = (["-"; SIZE], ["-"; SIZE]);
            (before[one], before[other], after[one], after[other]) = ("X", "Y", "Y", "X");
            lines.push(format!("{} => {}", before.join(" "), after.join(" ")));
        }
    }
    let goal: Vec<_> = (0..SIZE).map(|value| value.to_string()).collect();
    lines.push(format!("GOAL {}", goal.join(" ")));
    let scratch = Scratch::new();
    scratch.write("swaps.psvn", &lines.join("\n"));
    let line = "generate TMP/swaps.psvn --length 2 --count 20 --seed 1 --time-limit 60";
    let made = scratch.run(line, "").expect(0, &[]).stdout;
    let solved = scratch.run("solve TMP/swaps.psvn", &made).expect(0, &[]).stdout;
    assert_eq!(solved.matches("2 moves, proved shortest").count(), 20, "{made}");
}

#[test]
fn a_census_by_cost_carries_on_only_from_its_own_checkpoint() {
    let scratch = Scratch::new();
    let rules = "2 3 3  0 - => 1 - COST 3  1 - => 2 - COST 0  - 0 => - 2 COST 4  GOAL 2 2";
    scratch.write("costs.psvn", rules);
    let line = "census TMP/costs.psvn --json --work-dir TMP/work";
    scratch.run(&format!("{line} --max-moves 5"), "").expect(3, &[r#""depths":[2,0,0,1,2,0]"#]);
    for _ in 0..2 {
        scratch.run(line, "").expect(0, &["carried on", r#""depths":[2,0,0,1,2,0,0,1]"#]);
    }
    scratch.write("costs.psvn", &rules.replace("COST 4", "COST 5"));
    scratch.run(line, "").expect(2, &["another puzzle"]);
    scratch.run("census TMP/costs.psvn --plot TMP/costs.psvn", "").expect(2, &["--plot"]);
}

#[test]
fn a_fault_in_a_definition_or_an_option_is_named() {
    let scratch = Scratch::new();
    scratch.write("short.psvn", "2\n2 2\n0 => 1 1\nGOAL 1 1");
    scratch
        .run("solve TMP/short.psvn", "0 0")
        .expect(2, &["short.psvn: line 3: `=>` comes after 1 values"]);
    scratch.write("leak.json", &example("jugs.json").replacen("b = b +", "b = b + 20 +", 1));
    scratch.run("solve TMP/leak.json examples/jugs.txt", "").expect(
        2,
        &["leak.json: the move `a-to-b` fails in the state a=8 b=0 c=0: `b` would be 25"],
    );
    run("census examples/jugs.json", "").expect(2, &["give a FILE"]);
    run("solve examples/frogs.psvn --moves U", "").expect(2, &["only a .tws file or a KPuzzle"]);
    run("solve tiles --scramble R", "").expect(2, &["--scramble is for a definition file"]);
    run(&format!("solve {CUBE} --without luck"), "R").expect(2, &["`luck` is no analysis"]);
    scratch
        .run(&format!("tables build {CUBE}"), "")
        .expect(2, &["no pattern database that is large enough"]);
}
