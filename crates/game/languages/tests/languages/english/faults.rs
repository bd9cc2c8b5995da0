//! Texts that are refused.

use kibitz_languages::english;
use kibitz_rules::BoardGame;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::support::{cases, read};

fn faults(text: &str) -> Vec<String> {
    let faults = english::read(text).err().unwrap_or_else(|| panic!("this is read: {text:.400}"));
    faults.iter().map(ToString::to_string).collect()
}

#[test]
fn each_text_is_refused_with_the_faults_beside_it() {
    for (text, expected) in cases("refused.txt") {
        assert_eq!(faults(&text).join("\n"), expected.trim_end(), "{text}");
    }
}

#[test]
fn a_wording_that_a_fault_offers_can_be_read() {
    let text = "Player x has four geese on the top row. Player o has a fox on b4. The board is 4 by 4.\n\
        Move a piece one step. You may jump over a piece. You win if you get three in a row.\n";
    for wrong in [
        "You win if you get thre in a row.",
        "Whoever is cleverest cannot lose.",
        "Pieces fly backward sometimes.",
    ] {
        let fault = faults(&format!("{text}{wrong}")).remove(0);
        let (_, offered) = fault.split_once("it knows is \"").unwrap();
        read(&format!("{text}{}", offered.trim_end_matches('"')));
    }
}

#[test]
fn texts_past_the_limits_are_refused() {
    assert!(faults(&"piece ".repeat(601))[0].contains("the limit is 600 words"));
    assert!(faults(&"You may pass. ".repeat(10_001))[0].contains("the limit is 30000 words"));
    assert_eq!(faults(&"Quack quack.\n".repeat(1000)).len(), 200);
    faults(&format!("You win if {}you cannot move{}.", "(".repeat(290), ")".repeat(289)));
    faults(&format!(
        "You win if {} you cannot move.",
        "you cannot move and the board is full or".repeat(50)
    ));
    faults(&"\"\\".repeat(200_000));
}

#[test]
fn a_damaged_text_is_refused_or_gives_rules_that_print() {
    let texts = Vec::from_iter(cases("everyday.txt").into_iter().map(|(text, _)| text));
    let oddities = [
        "",
        "é",
        "\"",
        "0",
        "-1",
        "99999999999",
        ".",
        "(",
        ")",
        "\n",
        ":\n",
        "#",
        "\0",
        "means",
        "İ's",
    ];
    let words = Vec::from_iter(texts.iter().flat_map(|text| text.split(' ')));
    let (mut rng, mut accepted) = (ChaCha8Rng::seed_from_u64(1), 0);
    for _ in 0..150 {
        let mut text = Vec::from_iter(texts.choose(&mut rng).unwrap().split(' '));
        let place = rng.random_range(0..text.len());
        text[place] = if rng.random() { &oddities[..] } else { &words }.choose(&mut rng).unwrap();
        if let Ok(rules) = english::read(&text.join(" ")) {
            let _ = BoardGame::new(&rules);
            assert_eq!(read(&english::print(&rules).unwrap()).setting, rules.setting);
            accepted += 1;
        }
    }
    assert!((5..100).contains(&accepted), "{accepted} were read");
}
