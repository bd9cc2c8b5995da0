use kibitz_rules::Rules;

use crate::support::built_in;

#[test]
fn every_built_in_game_is_read_back_as_it_is_printed() {
    for (name, text) in built_in() {
        let rules = Rules::read(&text, None).unwrap_or_else(|faults| panic!("{name}: {faults:?}"));
        assert_eq!(Rules::read(&rules.to_string(), None), Ok(rules), "{name}");
    }
}
