//! Texts with several patterns, as forums and collections have them.

use ninefold::life::{Limits, Pattern, RuleSources};
use proptest::prelude::*;

fn read_all(text: &str) -> Vec<Result<Pattern, String>> {
    let patterns = Pattern::read_all(text.as_bytes(), &RuleSources::new(), &Limits::new());
    patterns.into_iter().map(|pattern| pattern.map_err(|error| error.to_string())).collect()
}

#[test]
fn each_pattern_gets_its_own_comments() {
    let text = "#N One\nx = 1, y = 1\no!\n#C [[ GPS 1 ]]\n\nNext, a pair.\n#N Two\nx = 2, y = 1\n2o!\n#N Three\n#C Last.\nx = 3, y = 1\n3o!";
    let patterns: Vec<Pattern> = read_all(text).into_iter().flatten().collect();
    let notes: Vec<_> =
        patterns.iter().map(|pattern| (pattern.name().unwrap(), pattern.comments().join("|"))).collect();
    assert_eq!(
        notes,
        [("One", "[[ GPS 1 ]]".into()), ("Two", "Next, a pair.".into()), ("Three", "Last.".into())]
    );
    assert!(text.parse::<Pattern>().unwrap().notices()[0].contains("only the first"));
}

#[test]
fn a_fault_spoils_only_its_own_pattern_and_a_rule_file_serves_them_all() {
    let rule = "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n2,0,0,0,0,1";
    let patterns = read_all(&format!(
        "x = 1, y = 1, rule = Fade\nB!\nx = 1, y = 1\no?!\n[code]\n{rule}\n[/code]\nx = 2, y = 1, rule = Fade\n2B!"
    ));
    assert!(patterns[1].as_ref().unwrap_err().starts_with("line 4: "));
    assert_eq!([0, 2].map(|index| patterns[index].as_ref().unwrap().rule().state_count()), [3, 3]);
}

#[test]
fn patterns_past_the_limit_are_left_out_with_a_notice() {
    let patterns = read_all(&"x = 1, y = 1\no!\n".repeat(101));
    assert_eq!(patterns.len(), 100);
    assert!(patterns[0].as_ref().unwrap().notices()[0].contains("line 201"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(200) })]

    #[test]
    fn a_post_gives_the_patterns_that_its_parts_give_alone(
        parts in prop::collection::vec(
            prop::sample::select(&[
                "x = 3, y = 3\nbo$2bo$3o!",
                "#CXRLE Pos=5,5\n#N Pair\nx = 2, y = 1, rule = B36/S23\n2o!\n#C [[ PASTE o! 5 0 ]]",
                "x = 2, y = 1, rule = WireWorld\nAC!",
                "[M2] (a program)\n$$..*$...*$.***$\n4 0 0 0 1",
                "#Life 1.06\n0 0\n-4 2",
            ][..]),
            1..5,
        ),
        (open, close) in prop::sample::select(&[("[code]\n", "\n[/code]"), ("```\n", "\n```"), ("[code]", "\n[/code]")][..]),
        prose in prop::sample::select(&["", "Here is one, from 2019:\n", "\nBy someone » Mon Jan 02\n\n"][..]),
        line_end in prop::sample::select(&["\n", "\r\n", "\n> "][..]),
    ) {
        let post: Vec<String> = parts.iter().map(|part| format!("{prose}{open}{part}{close}")).collect();
        let alone: Vec<Result<Pattern, String>> = parts.iter().map(|part| Ok(part.parse().unwrap())).collect();
        prop_assert_eq!(read_all(&post.join("\n").replace('\n', line_end)), alone);
    }
}
