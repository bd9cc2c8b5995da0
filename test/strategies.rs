//! `kibitz strategy`.

use crate::support::{Scratch, fixture};

#[test]
fn examples_become_a_strategy_that_is_checked_and_played_by() {
    let scratch = Scratch::new();
    scratch.succeeds(&["strategy", "examples", "hackenbush", "-o", "h.csv"]);
    scratch.write("h.csv", scratch.read("h.csv").replace("v1", "trunk"));
    let text = scratch.succeeds(&["strategy", "learn", "h.csv", "-o", "h.pl"]);
    assert!(
        text.contains("v1 is \"trunk\"") && text.ends_with("It fits all 26 examples.\n"),
        "{text}"
    );
    assert_eq!(
        scratch.succeeds(&["strategy", "check", "hackenbush", "h.pl", "--up-to=11"]),
        "The three conditions hold in all 20736 positions of 4 numbers up to 11.\n"
    );
    assert!(
        scratch
            .fails(&["strategy", "check", "nim", "h.pl", "--length=4"], "")
            .contains("is wrong: it calls")
    );
    assert!(
        scratch
            .succeeds(&["solve", "hackenbush", "--strategy=h.pl", "--from=900,5,6,903"])
            .contains("o wins")
    );
    assert!(
        scratch.succeeds(&["strategy", "learn", "takeaway", "--misere"]).contains("v1 mod 4 = 1\n")
    );
}

#[test]
fn doubt_is_a_warning_and_a_failure_leaves_the_earlier_file() {
    let scratch = Scratch::new();
    scratch.write("few.csv", "n,kind\n0,P\n12,P\n1,N\n7,N\n");
    let run = scratch.run(&["strategy", "learn", "few.csv", "-o", "s.pl"], "");
    assert!(
        run.status.success()
            && String::from_utf8_lossy(&run.stderr).contains("several formulas fit")
    );
    let earlier = scratch.read("s.pl");
    scratch.write("bad.csv", "n,kind\n4,P\n5,N\n4,N\n");
    let cases: [(&[&str], &str); 5] = [
        (
            &["learn", "bad.csv", "-o", "s.pl"],
            "bad.csv: the same position is both P and N in lines 2 and 4",
        ),
        (&["learn", "few.csv", "-o", "few.csv"], "would overwrite this input"),
        (&["check", "nim", "v9 = 0"], "a position has no v9"),
        (&["check", "nim", "xor(h) = 0", "--up-to=4000000000"], "too many positions"),
        (&["curves", "-o", "s.pl"], "must end in .svg"),
    ];
    for (args, cause) in cases {
        let message = scratch.fails(&[&["strategy"], args].concat(), "");
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(scratch.read("s.pl"), earlier);
}

#[test]
fn a_wrong_label_is_named_and_no_row_is_dropped_in_silence() {
    let scratch = Scratch::new();
    let said = scratch.succeeds(&["strategy", "learn", &fixture("inputs/one-wrong-label.csv")]);
    assert!(
        said.contains("    xor(h) = 0\n") && said.contains("all but line 12 (3 10 9)"),
        "{said}"
    );
    scratch.write("a.csv", "3,5,\n1,1,P\n1,2,N\n");
    assert!(scratch.fails(&["strategy", "learn", "a.csv"], "").contains("line 1"));
}
