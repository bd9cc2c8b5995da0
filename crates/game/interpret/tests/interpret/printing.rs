use kibitz_interpret::Language;
use kibitz_rules::BoardGame;

use crate::{all_rules, assert_alike};

#[test]
fn whatever_clauses_are_read_as_is_printed_and_read_back_even_from_windows() {
    use Language::{English, Gdl, Prolog, Rules, Scheme};
    for (name, rules) in all_rules() {
        for language in [Rules, English, Prolog, Scheme, Gdl] {
            let (name, text) = (format!("{name} in {language:?}"), language.print(&rules).unwrap());
            let loaded = language.load(&format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap();
            assert_eq!(language.print(&loaded.rules.expect(&name)).unwrap(), text, "{name}");
            assert_alike(&BoardGame::new(&rules).unwrap(), &loaded.game, 300, &name);
        }
    }
}
