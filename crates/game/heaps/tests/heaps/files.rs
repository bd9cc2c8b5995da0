use std::process::Command;

use kibitz_heaps::{Extent, Formula, HeapGame, Kind, examples, prolog};

const FORMULAS: [&str; 7] = [
    "xor((h mod 2) * j) = 0",
    "sum(h * i - j) mod 3 = product(3 / (h + 2))",
    "xor_pairs(b - a - 1) = xor_end_pairs(b)",
    "v1 mod (v2 - v3) = (v4 - 3) / 2",
    "sum(i / h) = v5 xor sum(i / h) xor 1",
    "product_pairs(a + v5) - (v1 - v2) = 2",
    "1 = 1",
];

#[test]
fn swi_prolog_says_what_the_formula_says() {
    let positions = Vec::from_iter(Kind::Nim.positions(Extent { length: 5, most: 3 }));
    for formula in FORMULAS.map(|text| text.parse::<Formula>().unwrap()) {
        let (program, file) = (
            prolog::print(&formula, 5),
            tempfile::Builder::new().suffix(".pl").tempfile().unwrap(),
        );
        std::fs::write(&file, format!("{program}\ncases({positions:?}).")).unwrap();
        let goal = "cases(All), forall(member(T, All), (p_position(T) -> write(1) ; write(0)))";
        let run = Command::new("swipl")
            .args(["-q", "-g", goal, "-t", "halt"])
            .arg(file.path())
            .output()
            .unwrap();
        assert_eq!(String::from_utf8_lossy(&run.stderr), "", "{program}");
        let ours = Vec::from_iter(positions.iter().map(|at| b'0' + u8::from(formula.holds(at))));
        assert!(ours.contains(&b'1') && run.stdout == ours, "{program}");
        assert_eq!(
            prolog::read(&format!("\u{feff}{}", program.replace('\n', "\r\n"))).as_ref(),
            Ok(&formula)
        );
        assert_eq!(formula.to_string().parse(), Ok(formula));
    }
}

#[test]
fn an_edited_program_and_a_bad_formula_are_refused() {
    let program = prolog::print(&"v1 mod 4 = 0".parse().unwrap(), 1);
    assert!(
        prolog::read(&program.replace("V1 mod 4", "V1 mod 5"))
            .unwrap_err()
            .cause
            .contains("no longer says")
    );
    for (text, cause) in [
        ("h = 0", "found `h`"),
        ("xor(a) = 0", "h or i or j"),
        ("v1 +", "the end"),
        ("v0 = 1", "`v0`"),
        ("v1", "expected `=`"),
    ] {
        assert!(text.parse::<Formula>().unwrap_err().contains(cause), "{text}");
    }
    assert!("(".repeat(100_000).parse::<Formula>().unwrap_err().contains("too long"));
}

#[test]
fn a_sheet_as_people_save_it_reads_the_same() {
    let all = HeapGame { kind: Kind::Nim, is_misere: false }.examples(26, 1);
    let clean = examples::print(&all);
    let each_line = |change: fn(&str) -> String| String::from_iter(clean.lines().map(change));
    let saved = [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        format!("Nim, as we played it in 2024\n;;;\n{}", clean.replace(',', ";")),
        format!("sep=;\n{}", clean.replace(',', ",00;").replace("v1,00;v2,00;v3,00", "a;b;c")),
        clean.replace(',', "\t").to_lowercase(),
        clean.replace('\n', "\r"),
        clean.replace(',', " , ").replace("P\n", "P-position\n"),
        each_line(|line| format!(",\"{}\",,\n,,,,\n\n", line.replace(',', "\",\""))),
        clean.split_once('\n').unwrap().1.trim_end().to_owned(),
        format!("{clean}# once more\n{}", clean.lines().last().unwrap()),
    ];
    for text in saved {
        assert_eq!(examples::read(&text).map(|sheet| sheet.examples).as_ref(), Ok(&all), "{text}");
    }
}

#[test]
fn each_fault_names_its_lines() {
    let cases = [
        ("a,b,c\n1,2,P\n\n3,3,N\n1,2,N", "both P and N in lines 2 and 5 (1 2)"),
        ("a,b,c\n1,2,X\n1,3,P\n", "line 2: the row ends in \"X\""),
        ("a,b,c\n1,2,P\n\n\n1,-3,N\n", "line 5: column 2: \"-3\" is not a whole number"),
        ("a;b\n1.000;P\n2;N\n", "line 2: column 1: \"1.000\""),
        ("1,2,P\n1,,N\n", "line 2: column 2"),
        ("1,2,P\n1,N\n", "line 2: this row has 1 numbers"),
        ("a,b,c\n", "there is no row"),
    ];
    for (text, cause) in cases {
        let fault = examples::read(text).unwrap_err().to_string();
        assert!(fault.contains(cause), "{fault}");
    }
}

#[test]
fn a_spoilt_first_row_is_named_and_not_taken_for_a_header_or_a_comment() {
    for cell in ["n/a", "", "#N/A", "about 4"] {
        let fault =
            examples::read(&format!("# heaps\nheap,position\n{cell},P\n5,N\n")).unwrap_err();
        assert!(fault.to_string().starts_with("line 3: column 1"), "{fault}");
    }
}

#[test]
fn labels_may_come_first_or_before_notes_and_numbers_may_have_exponents() {
    let clean = examples::read("a,b,who\n68,3,P\n0,10,N\n").unwrap();
    for text in [
        "who,a,b\nP,68,3\nN,0,10\n",
        "a,b,who,note\n68,3,P,checked\n0,10,N\n",
        "a;b;who\n6,80E+01;3E+00;P\n0.00E+00;1.0e1;N\n",
    ] {
        assert_eq!(examples::read(text).unwrap(), clean, "{text}");
    }
    for ambiguous in ["a,who\n1.23E+08,P\n", "a,who\n1.25E+01,P\n"] {
        assert_eq!(examples::read(ambiguous).unwrap_err().line, Some(2), "{ambiguous}");
    }
    let between = examples::read("a,who,b\n1,P,2\n3,N,4\n").unwrap_err();
    assert!(between.cause.contains("and not in P or N"), "{between}");
}
