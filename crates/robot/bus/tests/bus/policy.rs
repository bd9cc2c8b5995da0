//! The policy says what the design promises.

use kibitz_bus::{Channel, Policy, topics};

fn names(channels: &[Channel]) -> Vec<&str> {
    channels.iter().map(|channel| channel.name.as_str()).collect()
}

#[test]
fn the_wannabe_hears_turns_labels_and_its_own_answers_and_none_has_free_text() {
    let wannabe = &Policy::built_in().roles["wannabe"];
    let expected =
        ["/turn", "/protagonist/outcome", "/antagonist/outcome", "/wannabe/view", "/wannabe/moved"];
    assert_eq!(names(&wannabe.subscribe), expected);
    assert!(wannabe.call.is_empty() && wannabe.serve.is_empty() && !wannabe.graph);
    for channel in &wannabe.subscribe {
        let is_text = |line: &&str| {
            ["string", "wstring", "char", "byte", "uint8["].iter().any(|t| line.starts_with(t))
        };
        assert_eq!(channel.interface.definition.lines().find(is_text), None, "{}", channel.name);
    }
}

#[test]
fn only_the_referee_and_the_observer_hear_the_truth() {
    let roles = Policy::built_in().roles.into_iter();
    let hearing = roles.filter(|(_, grants)| grants.subscribe.contains(&topics::truth().0));
    assert_eq!(Vec::from_iter(hearing.map(|(role, _)| role)), ["observer", "referee"]);
}

#[test]
fn every_topic_has_one_publisher() {
    let policy = Policy::built_in();
    for topic in topics::all() {
        let publishers = policy.roles.values().filter(|grants| grants.publish.contains(&topic));
        assert_eq!(publishers.count(), 1, "{}", topic.name);
    }
}

#[test]
fn a_misspelt_name_or_key_is_refused() {
    for (text, cause) in
        [("[arm]\npublish = ['/arm/lok']", "/arm/lok"), ("[arm]\nhear = []", "hear")]
    {
        assert!(Policy::parse(text).unwrap_err().to_string().contains(cause));
    }
}

/// After a change to the policy, `UPDATE_EXPECT=1` writes the table anew.
#[test]
fn the_table_in_the_docs_is_the_policy() {
    const PAGE: &str = "../../../docs/architecture.md";
    let (page, table) = (std::fs::read_to_string(PAGE).unwrap(), Policy::built_in().to_markdown());
    let [before, old, after] =
        Vec::from_iter(page.split("<!-- generated from config/policy -->\n"))[..]
    else {
        panic!("the table's two marks are missing");
    };
    let new = format!("\n{table}\n");
    if std::env::var_os("UPDATE_EXPECT").is_some() {
        std::fs::write(PAGE, [before, &new, after].join("<!-- generated from config/policy -->\n"))
            .unwrap();
    } else {
        assert_eq!(old, new);
    }
}
