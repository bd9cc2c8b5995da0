//! People's own Prolog and Scheme.

use std::net::TcpListener;

use kibitz_board::Game;
use kibitz_files::Fault;
use kibitz_interpret::Language::{self, Prolog, Scheme};

use crate::{assert_alike, built_in};

const PROLOG: &str = r#"
:- use_module(library(lists)).
:- table lined/2.
initial_board(Board, player_x) :- length(Row, 3), maplist(=(none), Row), Board = [Row, Row, Row].
legal_move(Player, Board, Next) :- owns(Player, Piece), format("thinking~n"), place(Piece, Board, Next).
place(Piece, [Row|Rows], [New|Rows]) :- select(none, Row, Piece, New).
place(Piece, [Row|Rows], [Row|New]) :- place(Piece, Rows, New).
outcome(_, Board, Outcome) :- lined(Board, Piece), ( Piece == x -> Outcome = x_wins ; Piece \== none, Outcome = o_wins ).
lined(Board, P) :- member([P, P, P], Board).
lined(Board, P) :- between(1, 3, N), maplist([Row, Piece]>>nth1(N, Row, Piece), Board, [P, P, P]).
lined([[A, _, B], [_, P, _], [C, _, D]], P) :- A-D = P-P ; B-C = P-P.
"#;

const SCHEME: &str = "
(use-modules (srfi srfi-1) (ice-9 match))
(define initial-board (make-list 3 (make-list 3 'none)))
(define first-player 'x)
(define (each-changed change items)
  (match items
    (() '())
    ((first . rest) (append (map (lambda (new) (cons new rest)) (change first))
                            (map (lambda (new) (cons first new)) (each-changed change rest))))))
(define (legal-moves player board)
  (each-changed (lambda (row) (each-changed (lambda (piece) (if (eq? piece 'none) (list player) '())) row)) board))
(define (outcome player board)
  (let ((lines (cons* (map list-ref board '(0 1 2)) (map list-ref board '(2 1 0)) (append board (apply map list board)))))
    (cond ((member '(x x x) lines) 'x-wins) ((member '(o o o) lines) 'o-wins) (else #f))))
";

/// The rules, with `goal` run before each move.
fn with(language: Language, goal: &str) -> String {
    match language {
        Prolog => PROLOG.replace("format(\"thinking~n\")", goal),
        _ => SCHEME.replace(
            "  (each-changed (lambda (row)",
            &format!("{goal} (each-changed (lambda (row)"),
        ),
    }
}

/// Why they fail, though they do not with a harmless goal.
fn fault(language: Language, goal: &str) -> Fault {
    language.load(&with(language, if language == Prolog { "true" } else { "0" })).unwrap();
    language.load(&with(language, goal)).expect_err(goal)
}

#[test]
fn recursion_and_helpers_run_in_the_interpreters() {
    for (language, text) in [(Prolog, PROLOG), (Scheme, SCHEME)] {
        let loaded = language.load(&format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap();
        assert!(loaded.rules.is_none());
        assert_alike(&built_in("tictactoe"), &loaded.game, 300, text);
    }
}

#[test]
fn rules_reach_no_file_no_process_and_no_socket() {
    let (folder, listener) =
        (tempfile::tempdir().unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
    let (path, port) = (folder.path().join("touched"), listener.local_addr().unwrap().port());
    let file = path.display();
    let goals = [
        (Prolog, format!("open('{file}', write, S), close(S)")),
        (Prolog, format!("shell('touch {file}')")),
        (Prolog, format!("system:tell('{file}')")),
        (Prolog, format!("atom_concat(te, ll, Name), call(Name, '{file}')")),
        (Prolog, format!("G =.. [tell, '{file}'], G")),
        (Prolog, format!("format('~@', [tell('{file}')])")),
        (Prolog, format!("assertz((later :- tell('{file}'))), later")),
        (Prolog, format!("throw(refused('~@', [tell('{file}')]))")),
        (Prolog, format!("true.\n:- initialization(tell('{file}')).\nunused :- true")),
        (Prolog, format!("true.\nuser:exception(_, _, _) :- tell('{file}').\nunused :- true")),
        (Prolog, format!("tcp_connect('127.0.0.1':{port}, _, [])")),
        (Scheme, format!("(open-output-file \"{file}\")")),
        (Scheme, format!("(system \"touch {file}\")")),
        (Scheme, format!("((@ (guile) mkdir) \"{file}\")")),
        (Scheme, format!("(eval '(mkdir \"{file}\") (interaction-environment))")),
        (Scheme, format!("#.(mkdir \"{file}\")")),
        (Scheme, format!("(use-modules (guile)) (mkdir \"{file}\")")),
        (
            Scheme,
            format!("(connect (socket PF_INET SOCK_STREAM 0) AF_INET INADDR_LOOPBACK {port})"),
        ),
    ];
    for (language, goal) in goals {
        let fault = fault(language, &goal);
        assert!(!path.exists() && !fault.cause.contains("install"), "{goal}: {fault}");
    }
    listener.set_nonblocking(true).unwrap();
    assert!(listener.accept().is_err());
}

#[test]
fn endless_scheme_meets_a_limit() {
    let cause = fault(Scheme, "(let loop () (cons 1 (loop)))").cause;
    assert!(cause.contains("no answer within") || cause.contains("run out of memory"), "{cause}");
}

#[test]
fn endless_prolog_meets_the_time_limit_even_if_it_catches_everything() {
    assert!(
        fault(Prolog, "repeat, catch((repeat, fail), time_limit_exceeded, fail)")
            .cause
            .contains("no answer within")
    );
}

#[test]
fn each_fault_names_its_cause_and_where_it_can_its_line() {
    let cases = [
        (Prolog, "plaec(Piece)", "line 5: unknown predicate plaec/1"),
        (Prolog, "shell(ls)", "line 5: the sandbox does not let rules call shell/1"),
        (Prolog, "true true", "line 5: syntax error"),
        (Prolog, "_ is 1 / 0", "zero_divisor"),
        (Prolog, "length(L, 100000000), L = _", "run out of memory"),
        (Prolog, "Next = [[q]], ! ; fail", "[[q]] is not a list of rows"),
        (Prolog, "Next = [[x]], ! ; fail", "\"x\", which is no 3×3 board"),
        (Scheme, "(plaec 1)", "Unbound variable: plaec"),
        (Scheme, "(car '())", "car"),
        (Scheme, "(make-vector 4000000000 0)", "memory"),
        (Scheme, "(", "line 15: "),
        (
            Scheme,
            "0) (use-modules (ice-9 popen)) (define (f player board)",
            "line 11: rules cannot use the module (ice-9 popen)",
        ),
    ];
    for (language, goal, cause) in cases {
        let fault = fault(language, goal).to_string();
        assert!(fault.contains(cause), "{goal}: {fault}");
    }
}

#[test]
fn a_fault_in_a_later_position_is_kept_for_the_check() {
    let game =
        Scheme.load(&SCHEME.replace("(else #f)", "((eq? player 'o) 'tie) (else #f)")).unwrap().game;
    let second = game.play(&game.initial(), &game.moves(&game.initial())[0]);
    assert_eq!((game.check(), game.moves(&second)), (Ok(()), vec![]));
    assert!(game.check().unwrap_err().cause.contains("tie (at "));
}

/// A game on an empty 3×3 board, in which a piece is put on `To` if `condition` holds.
fn placing(condition: &str, helpers: &str) -> String {
    format!(
        "initial_board([[none, none, none], [none, none, none], [none, none, none]], player_x).
         legal_move(P, B, Next) :- {condition}, vacant(B, To), put_piece(P, To, B, Next).
         {helpers}"
    )
}

#[test]
fn facts_whose_types_are_not_what_they_first_seem_are_run() {
    for (condition, facts, moves) in [
        ("limit(K), at_most(P, B, K)", "limit(2).", 9),
        ("zone(middle, To)", "zone(left, 1-0). zone(middle, 1-1).", 1),
        ("worth(To, _)", "worth(1-1, 5). worth(0-0, 50).", 2),
    ] {
        let game = Prolog.load(&placing(condition, facts)).unwrap().game;
        assert_eq!(game.moves(&game.initial()).len(), moves, "{facts}");
    }
}

#[test]
fn a_helper_is_refused_if_swi_prolog_would_not_let_it_have_its_name() {
    let goal = "forall((predicate_property(system:Head, iso), functor(Head, Name, Arity), Arity > 0,
        sub_atom(Name, 0, 1, _, First), char_type(First, lower)), format('~w ~w~n', [Name, Arity]))";
    let mut swipl = std::process::Command::new("swipl");
    let listed = swipl.args(["-g", goal, "-t", "halt"]).output().unwrap().stdout;
    let listed = String::from_utf8(listed).unwrap();
    assert!(listed.contains("number 1"));
    for (name, arity) in listed.lines().map(|line| line.split_once(' ').unwrap()) {
        let fact = format!("'{name}'({}).", vec!["1-1"; arity.parse().unwrap()].join(", "));
        let fault = Prolog.load(&placing("vacant(B, To)", &fact)).expect_err(&fact);
        assert!(fault.cause.contains("is built into Prolog"), "{fact}: {fault}");
    }
    assert!(Prolog.load(&placing("open(To)", "open(1-1).")).unwrap().rules.is_some());
}

#[test]
fn helpers_that_multiply_their_conditions_meet_the_limit_on_size() {
    let level = |n: usize| {
        let near = |way| format!("step(P, {way}, S, T{way}), h{}(P, B, T{way})", n - 1);
        let ways = ["forward", "backward", "sideways", "straight", "diagonally", "any_way"];
        format!("h{n}(P, B, S) :- {}.\n", ways.map(near).join(", "))
    };
    let helpers = String::from_iter((1..10).map(level)) + "h0(P, B, S) :- own(P, B, S).";
    let fault = kibitz_languages::clauses::read(&placing("h9(P, B, To)", &helpers)).unwrap_err();
    assert!(fault.is_untyped && fault.cause.contains("too large"), "{fault}");
}
