//! No output option may overwrite an input, or another output.

use std::fs::{self, File};
use std::os::unix::fs::symlink;

use crate::{CUBIC_ANSWERS, Ran, Scratch, command, example};

const BOARD: &str = "1 2 3\n4 0 5\n";

/// A folder with `text` in the file `input`, and the other names that this file has there.
fn folder_with_links(text: &str) -> (Scratch, [&'static str; 5]) {
    let scratch = Scratch::new();
    let folder = scratch.0.path();
    scratch.write("input", text);
    fs::create_dir(folder.join("sub")).unwrap();
    symlink("input", folder.join("soft")).unwrap();
    symlink(".", folder.join("here")).unwrap();
    fs::hard_link(folder.join("input"), folder.join("hard")).unwrap();
    (scratch, ["input", "sub/../input", "soft", "here/input", "hard"])
}

#[test]
fn an_input_is_never_overwritten_under_any_of_its_names() {
    let cubic = example("cubic.in");
    let cases = [
        ("solve tiles TMP/input --html OUTPUT", "--html", BOARD, 2),
        ("solve tiles examples/fifteen.txt TMP/input --html OUTPUT", "--html", BOARD, 2),
        ("census tiles TMP/input --plot OUTPUT", "--plot", BOARD, 2),
        ("census tiles TMP/input --save OUTPUT", "--save", BOARD, 2),
        ("census tiles --size 2x2 --hosts TMP/input --process 0 --save OUTPUT", "--save", "", 2),
        (
            "stress cubic --test-set TMP/input --save OUTPUT -- FAULTY cubic crash",
            "--save",
            &cubic,
            2,
        ),
        ("stress cubic --save OUTPUT -- sh TMP/input", "--save", "echo 0", 2),
        ("check cubic TMP/input TMP/none TMP/none OUTPUT", "the report", &cubic, 3),
        ("check cubic examples/cubic.in TMP/input TMP/none OUTPUT", "the report", CUBIC_ANSWERS, 3),
        ("check cubic examples/cubic.in TMP/none TMP/input OUTPUT", "the report", CUBIC_ANSWERS, 3),
    ];
    for (line, option, text, status) in cases {
        let (scratch, names) = folder_with_links(text);
        for name in names {
            let ran = scratch.run(&line.replace("OUTPUT", &format!("TMP/{name}")), "");
            let phrases = [option, &format!("{name} would overwrite the input"), "/input;"];
            assert_eq!(ran.expect(status, &phrases).stdout, "");
            assert_eq!(scratch.read("input"), text);
        }
    }
}

#[test]
fn a_file_redirected_to_standard_input_is_never_overwritten() {
    let cases = [
        ("solve tiles --html TMP/hard", 2),
        ("census tiles --plot TMP/soft", 2),
        ("census tiles - --save TMP/input", 2),
        ("check cubic examples/cubic.in TMP/none TMP/ --convention kattis", 3),
    ];
    for (line, status) in cases {
        let (scratch, _) = folder_with_links(BOARD);
        let folder = scratch.0.path();
        symlink("input", folder.join("judgemessage.txt")).unwrap();
        let input = File::open(folder.join("input")).unwrap();
        Ran::of_output(command(line, folder).stdin(input).output().unwrap())
            .expect(status, &["would overwrite standard input"]);
        assert_eq!(scratch.read("input"), BOARD);
    }
}

#[test]
fn two_outputs_never_share_a_file() {
    let (scratch, _) = folder_with_links(BOARD);
    symlink("new", scratch.0.path().join("dangling")).unwrap();
    for (plot, save) in [("input", "hard"), ("new", "here/new"), ("new", "dangling")] {
        scratch
            .run(&format!("census tiles --size 2x2 --plot TMP/{plot} --save TMP/{save}"), "")
            .expect(2, &["--plot", "would overwrite --save"]);
    }
    scratch
        .run("census tiles --size 2x2 --save TMP/new --work-dir TMP/new", "")
        .expect(2, &["--save", "would overwrite --work-dir"]);
    assert!(scratch.read("input") == BOARD && !scratch.0.path().join("new").exists());
}

#[test]
fn an_output_never_shares_a_file_with_standard_output() {
    for line in [
        "solve tiles examples/fifteen.txt --html TMP/out",
        "census tiles --size 2x2 --plot TMP/out",
        "survey gaps --ranks 3 --count 1 --seed 1 --rows TMP/out",
        "stress cubic --save TMP/out -- FAULTY cubic crash",
    ] {
        let scratch = Scratch::new();
        let output = File::create(scratch.0.path().join("out")).unwrap();
        Ran::of_output(command(line, scratch.0.path()).stdout(output).output().unwrap())
            .expect(2, &["out would overwrite standard output"]);
    }
}

#[test]
fn the_files_of_a_work_folder_are_neither_inputs_nor_outputs() {
    let scratch = Scratch::new();
    scratch.write("fewest-census.draft", BOARD);
    for rest in ["TMP/fewest-census.draft", "--size 2x2 --save TMP/fewest-census.name"] {
        scratch
            .run(&format!("census tiles {rest} --work-dir TMP/"), "")
            .expect(2, &["--work-dir", "fewest-census."]);
    }
    assert_eq!(scratch.read("fewest-census.draft"), BOARD);
    scratch.run("census tiles --size 2x2 --save TMP/far --work-dir TMP/", "").expect(0, &[]);
}

#[test]
fn a_test_set_is_not_written_through_a_link_to_other_files() {
    let (scratch, _) = folder_with_links(BOARD);
    symlink(".", scratch.0.path().join("test")).unwrap();
    scratch.run("generate gap --test-set TMP/ --layout oj", "").expect(2, &["not empty"]);
    assert_eq!(scratch.read("input"), BOARD);
}

#[test]
fn a_plot_is_offered_only_as_svg() {
    let scratch = Scratch::new();
    for name in ["plot.png", "plot.JPG", "plot.pdf"] {
        let ran = scratch.run(&format!("census tiles --size 2x2 --plot TMP/{name}"), "");
        assert_eq!(ran.expect(2, &[name, "only SVG is offered"]).stdout, "");
        assert!(!scratch.0.path().join(name).exists());
    }
}
