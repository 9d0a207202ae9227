//! Tests that Life's terms are explained where they appear, to a pointer and to a finger.

use super::harness::Player;
use crate::app::Screen;

#[test]
fn the_opening_gun_has_a_caption_for_a_while() {
    let mut player = Player::on(Screen::Life);
    assert!(player.shows("This gun fires a glider"));
    player.run_seconds(15);
    assert!(!player.shows("This gun fires a glider"));
}

#[test]
fn a_term_gives_its_meaning_when_it_is_tapped() {
    let mut player = Player::on(Screen::Life).on_phone();
    assert!(!player.shows("How many steps have passed"));
    player.tap_at(player.label("Generation").center());
    assert!(player.shows("How many steps have passed"));
}

#[test]
fn identify_explains_a_period_a_speed_and_each_statistic() {
    let mut player = Player::on(Screen::Life);
    player.click("Clear");
    player.paste("bo$2bo$3o!");
    player.run_command("Identify");
    player.wait_until(0, |player| player.shows("c/4 is one cell in four steps"));
    for (term, meaning) in [("Heat", "born or die"), ("Mod", "turned or mirrored"), ("Code", "apgcode")] {
        player.click_at(player.label(term).center());
        assert!(player.shows(meaning), "{term}");
        player.click_at(player.label(term).center());
    }
}
