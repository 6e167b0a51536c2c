//! `generate`, `validate`, `check` and `verify`.

use crate::{CUBIC_ANSWERS, GAP_ANSWERS, Scratch, example, run};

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
fn poj1077_has_one_board_in_an_input() {
    run("validate poj1077", " 2  3  4  1  5  x  7  6  8 \n").expect(0, &["1 dataset"]);
    let one = run("generate poj1077 --seed 1", "").stdout;
    run("validate poj1077", &one).expect(0, &["1 dataset"]);
    let two = run("generate poj1077 --seed 1 --count 2", "").expect(0, &["--max-datasets 2"]);
    run("validate poj1077", &two.stdout).expect(3, &["line 2", "at most 1 dataset"]);
    run("validate hdu1043", &two.stdout).expect(0, &["2 datasets"]);
    assert_eq!(run("judge poj1077", &two.stdout).expect(0, &[]).stdout.lines().count(), 2);
}

/// The expected files are those that a validator built on testlib 0.9.45 writes.
#[test]
fn validate_writes_the_files_that_polygon_asks_for() {
    let scratch = Scratch::new();
    let (first, second) = ("1 1\nE W W\nW W W\nW W W\n", "2 1\nR B W\nR W W\nE W W\n");
    let input = format!("{first}{second}0 0\n");
    let options = "--testset tests --group -1 --testOverviewLogFileName TMP/log \
        --testMarkupFileName TMP/markup --testCase 2 --testCaseFileName TMP/case";
    scratch.run(&format!("validate cubic {options}"), first).expect(3, &[]);
    assert_eq!(scratch.0.path().read_dir().unwrap().count(), 0);

    scratch.run(&format!("validate cubic {options}"), &input).expect(0, &[]);
    let log = "\"datasets\":\nconstant-bounds \"datasets\": 1 15\nvariable \"datasets\"\n";
    assert_eq!(scratch.read("log"), log);
    assert_eq!(scratch.read("case"), format!("{second}0 0\n"));
    let markup = std::fs::read(scratch.0.path().join("markup")).unwrap();
    let tagged = format!("!c1;{first}!c2;{second}0 0\n");
    assert_eq!(markup, [b"MU\xf3\x01", tagged.as_bytes()].concat());

    assert_eq!(run("validate cubic --testCase 1", &input).expect(0, &[]).stdout, first);
    assert_eq!(run("validate cubic --testCase 3", &input).expect(0, &[]).stdout, "");
    let overview = "validate cubic --testOverviewLogFileName stdout";
    run(overview, &format!("{first}0 0\n")).expect(0, &["\"datasets\": min-value-hit\n"]);
    run(&format!("{overview} --max-datasets 2 --crlf"), &input.replace('\n', "\r\n"))
        .expect(0, &["\"datasets\": max-value-hit\n"]);

    scratch.write("input", &input);
    let overwrite = "validate cubic TMP/input --testMarkupFileName TMP/input";
    scratch.run(overwrite, "").expect(3, &["would overwrite"]);
    assert_eq!(scratch.read("input"), input);
}

#[test]
fn check_reports_in_xml_after_appes() {
    let scratch = Scratch::new();
    let check = |output: &str, answer, flag| {
        scratch.write("output", output);
        scratch.write("answer", answer);
        let files = "examples/gap.in TMP/output TMP/answer TMP/report";
        let ran = scratch.run(&format!("check gap --testset tests --group 0 {files} {flag}"), "");
        let report = scratch.read("report");
        let result = report.strip_prefix(r#"<?xml version="1.0" encoding="windows-1251"?>"#);
        (ran.status, result.unwrap().to_owned())
    };
    let result = |outcome, text| format!("<result outcome = \"{outcome}\">{text}</result>\n");
    assert_eq!(
        check(GAP_ANSWERS, GAP_ANSWERS, "-appes"),
        (0, result("accepted", "right: 4 answers"))
    );
    let wrong = result("wrong-answer", "dataset 1: expected 0, found `1`");
    assert_eq!(check("1", GAP_ANSWERS, "-APPES"), (1, wrong));
    let escaped = r"dataset 1: expected 0, found `&lt;/result&gt;&amp;&#1078;\u{1}`";
    let malformed = result("presentation-error", escaped);
    assert_eq!(check("</result>&ж\x01", GAP_ANSWERS, "-appes"), (2, malformed));
    let (status, report) = check(GAP_ANSWERS, "1", "-appes");
    assert!(status == 3 && report.starts_with("<result outcome = \"fail\">"), "{report}");
    scratch.run("check gap examples/gap.in TMP/output -appes", "").expect(3, &["must follow"]);
}

#[test]
fn a_test_set_of_poj1077_keeps_the_released_names_and_is_valid() {
    let scratch = Scratch::new();
    scratch.run("generate poj1077 --test-set TMP/ --files 1 --tries 1 --seed 1", "").expect(0, &[]);
    let released = "01-edge 02-random 03-solvable 04-unsolvable 05-long 06-slow";
    for name in released.split(' ').chain(["07-edge", "21-edge"]) {
        let input = scratch.read(&format!("data/secret/{name}.in"));
        run("validate poj1077", &input).expect(0, &["1 dataset"]);
    }
    assert!(scratch.read("input_validators/fewest/run").contains(" --max-datasets 1 "));
}

#[cfg(unix)]
#[test]
fn the_validators_of_a_kattis_package_run_wherever_it_is() {
    use std::path::Path;
    use std::process::Command;

    for (problem, count, validation) in [("gap", 2, "default"), ("poj1077", 2, "custom")] {
        let (scratch, name) = (Scratch::new(), "a'b\"$(c)");
        let generate = format!("generate {problem} --test-set TMP/{name} --count {count}");
        scratch.run(&format!("{generate} --winnable --seed 1"), "").expect(0, &["only a-z"]);
        let read = |file: &str| scratch.read(&format!("{name}/{file}"));
        assert!(read("problem.yaml").contains(&format!("\nvalidation: {validation}\n")));
        assert!(read("problem_statement/problem.en.tex").starts_with("\\problemname{"));
        assert!(read("submissions/accepted/fewest.c").contains(r#""judge""#));

        let root = scratch.0.path().join(name);
        let fewest = Path::new(env!("CARGO_BIN_EXE_fewest")).parent().unwrap();
        let path = format!("{}:{}", fewest.display(), std::env::var("PATH").unwrap());
        let script = |script: &str, arguments: &[&str], stdin: &str| {
            let mut command = Command::new(root.join(script));
            command.args(arguments).current_dir(&root).env("PATH", &path);
            crate::Ran::of(command, stdin).status
        };
        let (input, answer) = ("data/secret/01-chosen.in", "data/secret/01-chosen.ans");
        assert_eq!(script("input_validators/fewest/build", &[], ""), 0);
        assert_eq!(script("input_validators/fewest/run", &[], &read(input)), 42);
        assert_eq!(script("input_validators/fewest/run", &[], &(read(input) + "\n")), 43);
        assert_eq!(root.join("output_validators").exists(), validation == "custom");
        if validation == "custom" {
            let check =
                |output| script("output_validators/fewest/run", &[input, answer, "./"], output);
            assert_eq!((check(&read(answer)), check("u\nu\n")), (42, 43));
        }
    }
}

#[test]
fn a_kattis_package_leaves_the_users_own_parts_alone() {
    let generate = "generate gap --test-set TMP/ --unsolvable --count 1 --seed 1";
    let scratch = Scratch::new();
    scratch.write("problem.yaml", "name: Mine\n");
    scratch.run(generate, "").expect(0, &["only the tests were added"]);
    assert_eq!(scratch.read("problem.yaml"), "name: Mine\n");
    assert_eq!(scratch.0.path().read_dir().unwrap().count(), 2);

    let scratch = Scratch::new();
    std::fs::create_dir(scratch.0.path().join("problem_statement")).unwrap();
    scratch.write("problem_statement/problem.tex", "Mine");
    scratch.run(generate, "").expect(0, &["left as it is"]);
    assert_eq!(scratch.read("problem_statement/problem.en.tex"), "");
    assert!(scratch.read("problem.yaml").contains("name: \"Gap\"\n"));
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
