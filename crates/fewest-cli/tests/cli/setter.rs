//! `generate`, `validate`, `check` and `verify`.

use crate::{CUBIC_ANSWERS, Scratch, example, run};

#[test]
fn a_seed_gives_the_same_bytes_in_every_version() {
    let cubic = run("generate cubic --seed 1 --count 1", "").stdout;
    assert_eq!(cubic, "3 2\nW W B\nB W R\nW R E\n0 0\n");
    let gap = run("generate gap --seed 1 --count 1", "").stdout;
    assert_eq!(
        gap,
        "1\n\n27 47 12 15 17 11 35\n34 46 26 43 31 23 13\n25 16 44 32 36 22 41\n33 14 45 42 37 21 24\n"
    );
}

#[test]
fn threads_do_not_change_what_is_generated() {
    for kind in [
        "cubic --length 28..30",
        "gap --length 50..55",
        "gap --unsolvable",
        "gap --hardest --tries 50",
    ] {
        let [one, many] =
            [1, 4].map(|count| run(&format!("generate {kind} --seed 7 --threads {count}"), ""));
        assert_eq!(one.expect(0, &[]).stdout, many.stdout);
    }
}

#[test]
fn a_new_seed_is_reported_and_can_be_reused() {
    let [first, second] = [(); 2].map(|()| run("generate gap", ""));
    assert_ne!(first.stdout, second.stdout);
    let seed = first.stderr.strip_prefix("fewest: using ").unwrap();
    assert_eq!(run(&format!("generate gap {seed}"), "").stdout, first.stdout);
}

#[test]
fn a_range_that_cannot_be_met_prints_nothing() {
    let cases = [
        ("cubic --length 38..40", 2, "more than 37 moves"),
        ("gap --length 30..20", 2, "the range is empty"),
        ("gap --length 84 --tries 100", 3, "raise --tries"),
    ];
    for (kind, status, cause) in cases {
        assert_eq!(
            run(&format!("generate {kind} --seed 1"), "").expect(status, &[cause]).stdout,
            ""
        );
    }
}

#[test]
fn a_test_set_is_valid_right_and_never_overwritten() {
    let layouts =
        [("cubic", "kattis", "data/secret/01-edge", "ans"), ("gap", "oj", "test/01-edge", "out")];
    for (problem, layout, test, ending) in layouts {
        let scratch = Scratch::new();
        let generate =
            format!("generate {problem} --test-set TMP/ --layout {layout} --files 1 --tries 30");
        scratch.run(&format!("{generate} --seed 1"), "").expect(0, &["wrote"]);
        let input = scratch.read(&format!("{test}.in"));
        run(&format!("validate {problem}"), &input).expect(0, &["valid"]);
        assert_eq!(
            run(&format!("judge {problem}"), &input).stdout,
            scratch.read(&format!("{test}.{ending}"))
        );
        scratch.run(&generate, "").expect(2, &["not empty"]);

        let grade = |fault| {
            scratch
                .run(&format!("stress {problem} --test-set TMP/ -- FAULTY {problem} {fault}"), "")
        };
        grade("none").expect(0, &["00-sample.in", "Passed"]);
        grade("crash").expect(1, &["-unsolvable.in", "crashed"]);
    }
}

#[test]
fn validate_follows_each_convention() {
    let (clean, untidy) = (example("gap.in"), example("gap.in").replace('\n', "\r\n"));
    for (convention, valid, invalid) in [("testlib", 0, 3), ("oj", 0, 3), ("kattis", 42, 43)] {
        let validate = |input| run(&format!("validate gap --convention {convention}"), input);
        validate(&clean).expect(valid, &["4 datasets"]);
        validate(&untidy).expect(invalid, &["line 1, column 2"]);
        validate(&clean[..109]).expect(invalid, &["line 8, column 21"]);
    }
    run("validate gap", "0\n").expect(3, &["no datasets"]);
    let sixteen = run("generate cubic --seed 1 --count 16", "").stdout;
    run("validate cubic", &sixteen).expect(3, &["at most 15"]);
    run("validate cubic --max-datasets 16 --testset tests --group 1", &sixteen).expect(0, &[]);
}

#[test]
fn check_follows_each_convention() {
    let scratch = Scratch::new();
    scratch.write("right", CUBIC_ANSWERS);
    scratch.write("wrong", &CUBIC_ANSWERS.replace("30", "-1"));
    scratch.write("malformed", "0\nthree\n");
    let cases = [
        ("right", "right", 0, 42),
        ("wrong", "right", 1, 43),
        ("malformed", "right", 2, 43),
        ("right", "wrong", 3, 3),
    ];
    for (output, answer, testlib, kattis) in cases {
        let check = |rest: &str, stdin| {
            scratch.run(&format!("check cubic examples/cubic.in {rest}"), stdin)
        };
        check(&format!("TMP/{output} TMP/{answer}"), "").expect(testlib, &[]);
        check(&format!("TMP/{output} TMP/{answer} --convention oj"), "").expect(testlib, &[]);
        let given = scratch.read(output);
        let ran =
            check(&format!("TMP/{answer} TMP/ --convention kattis"), &given).expect(kattis, &[]);
        assert_eq!(ran.stderr, format!("fewest: {}", scratch.read("judgemessage.txt")));
    }
    scratch.run("check cubic examples/gap.in TMP/right TMP/right", "").expect(3, &["gap.in: line"]);
    scratch.run("check cubic --no-such-option", "").expect(3, &[]);
    scratch.run("check cubic examples/cubic.in", "").expect(3, &["number of files"]);
}

#[test]
fn verify_replays_moves() {
    let verify = |moves| run(&format!("verify cubic examples/cubic.in --dataset 2 {moves}"), "");
    verify("R U U").expect(0, &["solved in 3 moves, the fewest possible"]);
    verify("ruudu").expect(0, &["solved in 5 moves, but 3 will do"]);
    verify("R U").expect(1, &["not solved after 2 moves"]);
    verify("R R").expect(1, &["move 2 is illegal: there is no cube to the left of the hole"]);
    run("verify cubic examples/cubic.in R", "").expect(2, &["8 datasets: choose one"]);

    let answers = run("judge gap examples/gap.in --moves", "").stdout;
    let moves = answers.lines().nth(1).unwrap().strip_prefix("33 ").unwrap();
    run(&format!("verify gap examples/gap.in --dataset 2 {moves}"), "").expect(0, &["33 moves"]);
    run("verify gap examples/gap.in --dataset 2 12", "")
        .expect(1, &["12 must follow 11, but 26 is there"]);
}
