//! `stress` with a generator and a reference, on the problem of counting the bytes of an input.

use crate::{Ran, Scratch, command};

/// The input for a seed has from 1 to 10 bytes.
const GENERATOR: &str = r#"sh -c 'printf "%.$(($1 * 7 % 10 + 1))s" abcdefghij' generator"#;

/// Runs `stress` with these options, on a program that is a shell script.
fn stress(scratch: &Scratch, options: &[&str], script: &str) -> Ran {
    let mut stress = command("stress --seed 1 --runs 10 --save TMP/failed.in", scratch.0.path());
    for (option, default) in [("--generator", GENERATOR), ("--reference", "wc -c")] {
        if !options.contains(&option) {
            stress.args([option, default]);
        }
    }
    stress.args(options).args(["--", "sh", "-c", script]);
    Ran::of(stress, "")
}

#[test]
fn a_right_program_passes_whatever_its_spacing() {
    stress(&Scratch::new(), &[], r#"printf '\t%s\r\n\n' "$(wc -c)""#)
        .expect(0, &["No failure in 10 inputs"]);
}

#[test]
fn a_generator_that_ignores_its_seed_is_pointed_out() {
    stress(&Scratch::new(), &["--generator", "true"], "wc -c")
        .expect(0, &["every input was the same"]);
}

#[test]
fn the_smallest_failure_is_kept() {
    let faults = [
        ("echo 0", "token 1: expected `4`, found `0`"),
        ("echo $n $n", "token 2: expected the end of the output, found `4`"),
        ("echo 'no room' >&2; exit 9", "no room"),
        ("sleep 60", "exceeded the time limit of 1s"),
    ];
    for (fault, phrase) in faults {
        let scratch = Scratch::new();
        let script = format!("n=$(wc -c); if [ $n -ge 4 ]; then {fault}; else echo $n; fi");
        stress(&scratch, &["--time-limit", "1"], &script).expect(1, &[phrase, "from the seed 9"]);
        assert_eq!(scratch.read("failed.in"), "abcd");
    }
}

#[test]
fn a_checker_is_called_by_its_convention() {
    // These accept any number that is at least the answer.
    let testlib = "sh -c '[ $(cat $2) -ge $(cat $3) ] || { echo too low >&2; exit 1; }' checker";
    let kattis = "sh -c '[ $(cat) -ge $(cat $2) ] && exit 42; echo too low > $3judgemessage.txt; exit 43' checker";
    for (checker, convention) in [(testlib, "testlib"), (testlib, "oj"), (kattis, "kattis")] {
        let (scratch, options) =
            (Scratch::new(), ["--checker", checker, "--convention", convention]);
        stress(&scratch, &options, "echo 10").expect(0, &[]);
        stress(&scratch, &options, "echo 8").expect(1, &["the checker says: too low"]);
        assert_eq!(scratch.read("failed.in"), "abcdefghi");
    }
}

#[test]
fn a_failure_of_another_program_is_not_blamed_on_the_solution() {
    let cases: [(&[&str], &str); 7] = [
        (&["--generator", "false"], "the generator `false 1` crashed"),
        (&["--reference", "false"], "the reference `false` crashed"),
        (&["--checker", "sh -c 'exit 3'"], "the checker"),
        (&["--checker", "false"], "rejects the reference's own answer"),
        (&["--checker", "sh -c 'exit 42'"], "--convention kattis"),
        (&["--checker", "true", "--convention", "kattis"], "ended with status 0"),
        (&["--reference", "wc 'c"], "a quote is not closed"),
    ];
    for (options, phrase) in cases {
        stress(&Scratch::new(), options, "wc -c").expect(2, &[phrase]);
    }
}

#[test]
fn a_command_is_split_but_not_given_to_a_shell() {
    let options = ["--reference", "echo $HOME; *"];
    stress(&Scratch::new(), &options, "echo '$HOME;' '*'").expect(0, &[]);
    stress(&Scratch::new(), &["gap"], "wc -c").expect(2, &["cannot be used with"]);
}
