//! Answers as evidence, and the interview that gets them.

use kibitz_board::{Game, Outcome, Player};
use kibitz_learn::{About, Curiosity, Inquiry, Learner, Question, Teacher, Unexplained, reply_by};
use kibitz_records::log::{Log, Record, Watched};
use kibitz_records::{Answer, Asked, Reply};
use kibitz_rules::{BoardGame, Rules, Setting};

use crate::support::*;

/// It goes by the true rules, and counts the questions.
struct Oracle(BoardGame, usize);

impl Teacher for Oracle {
    fn reply(&mut self, question: &Question, _: &Setting) -> anyhow::Result<Option<Reply>> {
        assert_eq!(question.asked.boards[0], self.0.initial().board);
        self.1 += 1;
        Ok(Some(reply_by(&self.0, &question.asked)))
    }

    fn checks_history(&self) -> bool {
        true
    }
}

fn log(games: &[Record], answers: &[Answer]) -> Log {
    Log { games: games.iter().cloned().map(Watched::from).collect(), answers: answers.to_vec() }
}

/// With the number of questions that it has asked.
fn taught(truth: &Rules, games: &[Record], most: usize) -> (Inquiry, usize) {
    let mut inquiry = Learner::default().inquire(&log(games, &[]), &|_| ()).unwrap();
    let mut oracle = Oracle(BoardGame::new(truth).unwrap(), 0);
    inquiry.interview(&mut oracle, most, &|_| ()).unwrap();
    (inquiry, oracle.1)
}

fn answer(turn: &str, reply: Reply) -> Answer {
    let boards = turn.split(' ').map(|board| board.parse().unwrap()).collect();
    Answer { asked: Asked { first: Player::X, boards }, reply }
}

#[test]
fn three_games_and_twenty_questions_give_each_of_the_papers_games() {
    for name in ["tictactoe", "hexapawn", "hexapawn-a", "hexapawn-b", "hexapawn-c", "hexapawn-d"] {
        for seed in 0..5 {
            let (truth, games) = (built_in(name), watch(&built_in(name), seed, 3));
            let (mut inquiry, asked) = taught(&truth, &games, 20);
            assert!(
                asked <= 20 && is_exact(&truth, inquiry.rules()),
                "{name} {seed}\n{}",
                inquiry.rules()
            );
            let again = Learner::default().learn(&log(&games, inquiry.answers())).unwrap();
            assert_eq!(
                (&again.rules, again.unexplained),
                (&inquiry.learned().unwrap().rules, vec![])
            );
        }
    }
}

#[test]
fn it_stops_when_no_doubt_is_left_and_asks_less_after_more_games() {
    let truth = built_in("hexapawn");
    let [few, many] = [3, 100].map(|games| taught(&truth, &watch(&truth, 1, games), 1000));
    assert!(many.1 < 10 && many.1 < few.1 && few.1 < 60, "{} {}", few.1, many.1);
    for (mut inquiry, _) in [few, many] {
        assert_eq!(inquiry.questions(Curiosity::Likely).unwrap(), []);
    }
}

#[test]
fn a_yes_to_diagonal_steps_and_a_no_to_the_others_give_just_those() {
    let answers = [
        answer("xxx/.../ooo .xx/.x./ooo", Reply::Allowed),
        answer("..x/.x./o.o .xx/.../o.o", Reply::Refused),
        answer("..x/.x./o.o ..x/x../o.o", Reply::Refused),
    ];
    // A pawn that was blocked would not be with diagonal steps, so these games end on the far row.
    let mut games = watch(&built_in("hexapawn"), 1, 6);
    games.retain(|game| {
        let last = game.boards[game.boards.len() - 1].to_string();
        last[..3].contains('o') || last[8..].contains('x')
    });
    let learned = Learner::default().learn(&log(&games, &answers)).unwrap();
    let game = BoardGame::new(&learned.rules).unwrap();
    let from = kibitz_board::Position { board: ".../.x./..o".parse().unwrap(), to_move: Player::X };
    let mut moves = Vec::from_iter(game.moves(&game.state(from)).iter().map(ToString::to_string));
    moves.sort();
    assert_eq!(
        (moves, learned.unexplained),
        ([".../.../..x", ".../.../.xo", ".../.../x.o"].map(String::from).into(), vec![])
    );
}

#[test]
fn an_answer_that_no_rules_can_meet_is_named() {
    let games = watch(&built_in("hexapawn"), 1, 30);
    let played = format!("{} {}", games[0].boards[0], games[0].boards[1]);
    let answers = [
        answer(&played, Reply::GoesOn),
        answer(&played, Reply::Refused),
        answer(&played, Reply::Ends(Outcome::Draw)),
        answer("xx/oo x./ox", Reply::Allowed),
        answer("xxx/.../ooo xx./.../oox", Reply::Declined),
    ];
    let learned = Learner::default().learn(&log(&games, &answers)).unwrap();
    let number =
        |own: &Unexplained| if let Unexplained::Answer { number, .. } = own { *number } else { 0 };
    assert_eq!(Vec::from_iter(learned.unexplained.iter().map(number)), [2, 3, 4]);
    assert!(is_exact(&built_in("hexapawn"), &learned.rules), "{}", learned.rules);
}

#[test]
fn a_question_that_is_skipped_does_not_come_back() {
    let games = watch(&built_in("hexapawn"), 1, 3);
    let mut inquiry = Learner::default().inquire(&log(&games, &[]), &|_| ()).unwrap();
    let (rules, count) =
        (inquiry.rules().clone(), inquiry.questions(Curiosity::Likely).unwrap().len());
    while let Some(question) = inquiry.questions(Curiosity::Likely).unwrap().first() {
        assert!(inquiry.answers().len() < count + 3);
        inquiry.hear(question.answered(Reply::Declined)).unwrap();
    }
    assert!(count > 3 && *inquiry.rules() == rules);
}

#[test]
fn ko_and_passing_come_from_answers_where_no_game_shows_them() {
    let truth = kibitz_games::find("go").unwrap().resized("5".parse().unwrap()).unwrap();
    let rules = BoardGame::new(&truth).unwrap();
    // Each game is resigned before its first pass, and before the first position with a ko.
    let cut = |record: Record| {
        let states = record.states(&rules);
        let is_ko = |turn: usize| {
            rules.moves(&states[turn]) != rules.moves(&rules.state(states[turn].position()))
        };
        let mut turns = 0..record.boards.len() - 1;
        let end = turns.find(|&turn| record.boards[turn] == record.boards[turn + 1] || is_ko(turn));
        Record { boards: record.boards[..=end.unwrap_or(0)].to_vec(), outcome: None, ..record }
    };
    let mut log = log(&Vec::from_iter(watch(&truth, 1, 80).into_iter().map(cut)), &[]);
    log.games.iter_mut().for_each(|game| game.notes.by_people = true);
    let mut inquiry = Learner::default().inquire(&log, &|_| ()).unwrap();
    let [before, after] = [0, 60].map(|most| {
        inquiry.interview(&mut Oracle(rules.clone(), 0), most, &|_| ()).unwrap();
        inquiry.rules().to_string()
    });
    for rule in ["may(pass)", "forbid(undoes)", "passes >= 2"] {
        assert!(!before.contains(rule) && after.contains(rule), "{before}\n{after}");
    }
}

/// Random games in which no one makes a move that is `bad`, as a log of people's games.
fn by_people(truth: &Rules, bad: &str, count: u32) -> Log {
    let shy = Rules::read(&format!("{truth}\ninsist(!({bad}))."), None).unwrap();
    let mut log = log(&watch(&shy, 1, count), &[]);
    log.games.iter_mut().for_each(|game| game.notes.by_people = true);
    log
}

#[test]
fn a_move_that_people_shun_is_a_question_and_no_rule() {
    let truth = built_in("breakthrough");
    let mut log = by_people(&truth, "some(it & border) & at_most(turns, 9)", 60);
    let learned = Learner::default().learn(&log).unwrap();
    assert!(is_exact(&truth, &learned.rules), "{}", learned.rules);
    let is_shunned =
        |own: &Question| own.about == About::Move && own.text.contains("played 0 times");
    assert!(learned.questions.iter().any(is_shunned), "{:?}", learned.questions);
    // From players who choose at random, the same games would show a rule.
    log.games.iter_mut().for_each(|game| game.notes.by_people = false);
    assert!(!is_exact(&truth, &Learner::default().learn(&log).unwrap().rules));
}

#[test]
fn it_learns_who_wins_when_a_move_connects_both_sides() {
    let text = |ending| {
        format!(
            "board(4, 4).\ndiagram(\".xx./o..o/o..o/.xx.\").\n\
        may(pick(yours); go_by_count(theirs, any_way, empty_or_theirs)).\n{ending}\n\
        win(one_group(yours)).\nlose(stuck)."
        )
    };
    for turn in ["your_turn", "!your_turn"] {
        let truth = Rules::read(&text(format!("win(one_group(yours) & {turn}).")), None).unwrap();
        let (inquiry, _) = taught(&truth, &watch(&truth, 1, 60), 40);
        assert!(is_exact(&truth, inquiry.rules()), "{turn}\n{}", inquiry.rules());
    }
}

#[test]
fn answers_show_that_a_board_is_of_hexagons_where_a_few_games_do_not() {
    let truth = kibitz_games::find("hex").unwrap().resized("5".parse().unwrap()).unwrap();
    let games = watch(&truth, 2, 8);
    let [before, after] =
        [0, 60].map(|most| is_exact(&truth, taught(&truth, &games, most).0.rules()));
    assert!(!before && after);
}

#[test]
fn a_promotion_that_no_game_reaches_comes_from_answers() {
    let text = r#"board(6, 4). piece_kind("pawn", "P", "p"). piece_kind("king", "K", "k").
        diagram("PKPP/..../..../..../..../ppkp").
        may(move_piece(your("pawn"), go(forward), empty)).
        may(move_piece(your("pawn"), go(diagonally_forward), theirs)).
        may(move_piece(your("king"), go(any_way), empty_or_theirs)).
        promote(your("pawn"), far_row, become("king")). lose(stuck)."#;
    let truth = Rules::read(text, None).unwrap();
    let cut = |game: Record| Record { boards: game.boards[..9].to_vec(), outcome: None, ..game };
    let games = Vec::from_iter(watch(&truth, 1, 40).into_iter().map(cut));
    let [before, after] = [0, 60].map(|most| taught(&truth, &games, most).0);
    assert!(!before.rules().to_string().contains("become"), "{}", before.rules());
    assert!(is_exact(&truth, after.rules()), "{}", after.rules());
}

#[test]
fn resignations_are_no_endings() {
    let truth = built_in("connect-four");
    let mut log = by_people(&truth, "no", 90);
    for (number, game) in log.games.iter_mut().enumerate().filter(|own| own.0 % 3 > 0) {
        game.record.boards.truncate(game.record.boards.len() - 1 - number % 4);
    }
    let learned = Learner::default().learn(&log).unwrap();
    assert!(is_exact(&truth, &learned.rules), "{}", learned.rules);
    assert_eq!(learned.unexplained, [Unexplained::Resigned { games: 60 }]);
}
