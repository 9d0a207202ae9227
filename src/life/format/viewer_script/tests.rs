//! Scripts as people write them, read through [`Pattern`].

use proptest::prelude::*;

use crate::life::{Cell, Format, Pattern};

fn with_script(script: &str) -> Pattern {
    format!("#CXRLE Pos=100,200\n#C {script}\nx = 3, y = 3\nbo$2bo$3o!").parse().unwrap()
}

fn written_and_read(pattern: &Pattern, format: Format) -> Pattern {
    let mut text = Vec::new();
    pattern.write(&mut text, format).unwrap();
    Pattern::read(&text[..]).unwrap()
}

#[test]
fn the_view_is_placed_from_the_middle_and_labels_from_the_corner() {
    let script =
        with_script("[[ X 10 Y -3 Z -4 GPS 12 STEP 3 AUTOSTART\n#C STOP 50 LABEL 1 -2 8 \"Two\\nlines\" ]]")
            .viewer_script();
    assert_eq!((script.centre, script.zoom), (Some(Cell::new(111, 198)), Some(0.25)));
    assert_eq!(
        (script.steps_per_second, script.step, script.stops_at, script.starts),
        (Some(12), Some(3), Some(50), true)
    );
    assert_eq!((script.labels[0].cell, &*script.labels[0].text), (Cell::new(101, 198), "Two\nlines"));
}

#[test]
fn a_tour_a_colour_and_a_string_do_not_pass_for_the_view() {
    let script = with_script(
        "ZOOM 3 [[wiki link]] [[ Z 2 COLOR LABEL 255 0 0 \"STOP 5 ]]\" T 40 X 9 Z 5 LOOP 80 ]] GPS 2",
    );
    let script = script.viewer_script();
    assert_eq!(
        (script.centre, script.zoom, script.loops_at),
        (Some(Cell::new(101, 201)), Some(2.0), Some(80))
    );
    assert_eq!((script.labels.len(), script.stops_at, script.steps_per_second), (0, None, None));
}

#[test]
fn labels_stay_on_their_cells_when_the_pattern_is_saved_later() {
    let start = with_script("[[ TRACK 1/4 1/4 LABEL 0 0 8 FIXED \"here\" LABEL 1 1 8 \"ship\" ]]");
    let later = start.after(40).unwrap().with_notes_of(&start);
    for format in [Format::Rle, Format::Macrocell] {
        let labels = written_and_read(&later, format).viewer_script().labels;
        assert_eq!([labels[0].cell, labels[1].cell], [Cell::new(100, 200), Cell::new(111, 211)]);
    }
    assert_eq!(start.moved(5, 0).unwrap().viewer_script().labels[0].cell, Cell::new(105, 200));
}

#[test]
fn pastes_are_turned_advanced_and_placed_and_happen_only_once() {
    let pattern =
        with_script("[[ RLE g bo$2bo$ 3o! PASTE g[4] 10 0 PASTE g 0 20 RCW PASTEMODE XOR PASTE 3o! 0 2 ]]");
    let glider: Pattern = "bo$2bo$3o!".parse().unwrap();
    let parts = [glider.moved(11, 1), glider.rotated(1).unwrap().moved(0, 20)].map(Result::unwrap);
    let expected =
        parts.iter().fold("bo$2bo!".parse::<Pattern>().unwrap(), |all, part| all.union(part).unwrap());
    assert_eq!(pattern, expected.moved(100, 200).unwrap());
    assert!(pattern.notices().is_empty());
    assert_eq!(written_and_read(&pattern, Format::Rle), pattern);
}

#[test]
fn commands_that_would_change_the_cells_get_a_notice_and_too_many_a_refusal() {
    for (script, named) in [
        ("PASTET EVERY 30 PASTE o! 9 9", "PASTET"),
        ("KILLGLIDERS", "KILLGLIDERS"),
        ("PASTE unheard 9 9", "PASTE unheard"),
        ("PASTEMODE NOT PASTE o!", "PASTEMODE NOT"),
    ] {
        let pattern = with_script(&format!("[[ {script} ]]"));
        assert_eq!(pattern.population(), 5);
        assert!(pattern.notices()[0].contains(named), "{:?}", pattern.notices());
    }
    for script in ["PASTE 3o![99999]", "PASTE 999999999999o!", &"PASTE o! ".repeat(2001)] {
        let error = format!("x = 1, y = 1\no!\n[[ {script} ]]").parse::<Pattern>().unwrap_err();
        assert!(error.to_string().contains("limit"), "{error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(200) })]

    #[test]
    fn a_label_stays_text_and_can_be_removed(text in r#"a("|\\| |\]\]|\[\[|PASTE o! 9 9|AUTOSTART|\n|é){0,12}"#) {
        let start = with_script("[[ LABELT 5 9 0 GPS 3 ]]");
        let read = written_and_read(&start.clone().with_label(Cell::new(-7, 7), 0.25, &text), Format::Rle);
        let script = read.viewer_script();
        prop_assert_eq!((&read, script.starts, script.steps_per_second), (&start, false, Some(3)));
        let [label] = &script.labels[..] else { panic!("{script:?}") };
        prop_assert_eq!((label.cell, label.zoom, label.generations.start()), (Cell::new(-7, 7), 0.25, &0));
        prop_assert_eq!(label.text.matches("PASTE").count(), text.matches("PASTE").count());
        prop_assert_eq!(read.without_label(0).comments, start.comments);
    }
}
