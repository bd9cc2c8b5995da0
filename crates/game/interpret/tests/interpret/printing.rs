use kibitz_interpret::Language;
use kibitz_rules::BoardGame;

use crate::{all_rules, assert_alike};

#[test]
fn whatever_clauses_are_read_as_is_printed_and_read_back_even_from_windows() {
    use Language::{English, Gdl, Prolog, Rules, Scheme};
    for (name, rules) in all_rules() {
        // These say things for which English has no plain wording, so only the meaning comes back.
        let is_odd = ["enclosing", "high-level", "low-level"].contains(&name.as_str());
        for language in [Rules, English, Prolog, Scheme, Gdl] {
            let (name, text) = (format!("{name} in {language:?}"), language.print(&rules).unwrap());
            let loaded = language.load(&format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap();
            let again = language.print(&loaded.rules.expect(&name)).unwrap();
            if !(is_odd && language == English) {
                assert_eq!(again, text, "{name}");
            }
            assert_alike(&BoardGame::new(&rules).unwrap(), &loaded.game, 300, &name);
        }
    }
}
