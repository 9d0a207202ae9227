//! The command line in pipelines: many inputs, standard output, soups, and the options of pictures.

use std::{fs::File, io::BufReader};

use ninefold::life::{Pattern, hunt::Recipe};
use serde_json::Value;

use crate::cli::{assert_refused, finish, ninefold, output_of, program};

#[test]
fn many_files_get_a_line_each_and_a_bad_one_does_not_stop_the_rest() {
    let files = "assets/patterns/glider.rle no-such.rle assets/patterns/century.rle";
    let (status, output, errors) = ninefold(&format!("run {files} -g 4"), "");
    let lines: Vec<_> = output.lines().collect();
    assert_eq!(lines[0], "assets/patterns/glider.rle\tgeneration 4\tpopulation 5\t3x3 from 1,1\tB3/S23");
    assert_eq!((lines[1], lines.len()), ("no-such.rle\terror: there is no such file", 3));
    assert_eq!(
        (status, &errors[..]),
        (1, "ninefold: 1 of 3 inputs failed, first no-such.rle: there is no such file\n")
    );
    assert!(ninefold(&format!("census {files}"), "").1.ends_with("\tgeneration 103\t3 xs4_33, 1 xp2_7\n"));
    assert_refused(&format!("run {files} -o out.rle"), "", "with many inputs");
}

#[test]
fn a_list_is_read_as_people_save_it() {
    let list = "# mine\n\"apgcode\",\"occurrences\"\n\"xs4_33\",\"12\"\n\n  bo$2bo$3o!\nxs4_?\nx = 3, y = 1, rule = B36/S23 3o!\n";
    let utf16: Vec<u8> = format!("\u{feff}{list}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [list.into(), list.replace('\n', "\r\n").into(), list.replace('\n', "\r").into(), utf16] {
        let (status, output, _) = finish(program().args(["identify", "-", "--json"]), &bytes);
        let lines: Vec<Value> = output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let codes: Vec<_> = lines.iter().map(|line| line["apgcode"].as_str()).collect();
        assert_eq!((status, &codes[..]), (1, &[Some("xs4_33"), Some("xq4_153"), None, Some("xp2_7")][..]));
        assert!(lines[2]["input"] == "xs4_?" && lines[2]["error"].is_string());
    }
}

#[test]
fn one_pattern_on_several_lines_is_not_a_list_unless_that_is_asked_for() {
    for text in ["xs4_33\n", "2o$\n2o!\nA block!\n", "x = 2, y = 2\n2o$2o!\nx = 3, y = 1\n3o!", "OO\nOO\n"] {
        assert!(ninefold("run -", text).1.starts_with("Generation  0\nPopulation  4\n"), "{text}");
    }
    assert!(output_of("identify xq4_153", "").starts_with("A spaceship"));
    assert!(output_of("run - --list", "xs4_33").starts_with("xs4_33\tgeneration 0\tpopulation 4"));
    assert!(ninefold("run - --pattern 1", "2o$2o!\n3o!").1.starts_with("Generation"));
}

#[test]
fn standard_output_has_only_the_pattern_in_the_format_that_is_named() {
    let (status, output, report) = ninefold("run - -g 1 -o -", "3o!");
    assert_eq!(output.parse::<Pattern>().unwrap(), "3o!".parse::<Pattern>().unwrap().after(1).unwrap());
    assert!(status == 0 && report.starts_with("Generation  1"));
    assert!(ninefold("run - -o - --format cells", "3o!").1.ends_with("OOO\n"));
    let many = ninefold("run - -g 4 -o -", "3o!\nxq4_153").1;
    let lines = output_of("run - --list", &many);
    assert!(lines.lines().count() == 2 && lines.contains("\tgeneration 4\tpopulation 5"), "{lines}");
    assert_refused("run - --format mc", "3o!", "need -o");
    assert_refused("run - -o - --grid", "3o!", "are for pictures");
}

#[test]
fn a_soup_is_the_one_that_the_hunt_ran() {
    let recipe =
        Recipe::new("abc").with_rule("B36/S23".parse().unwrap()).with_symmetry("D8_1".parse().unwrap());
    assert_eq!(
        output_of("soup abc 7 --rule highlife --symmetry D8_1", "").parse::<Pattern>().unwrap(),
        recipe.soup(7)
    );
    let hunt: Value = serde_json::from_str(&output_of("hunt --seed abc --soups 30 --json", "")).unwrap();
    let rarest = hunt["objects"].as_array().unwrap().last().unwrap();
    let census = output_of("census -", &output_of(&format!("soup abc {}", rarest["soup"]), ""));
    assert!(census.contains(rarest["apgcode"].as_str().unwrap()), "{rarest} {census}");
    assert_refused("soup abc 1 --symmetry C6", "", "does not have the symmetry");
}

#[test]
fn a_picture_has_the_size_speed_and_grid_that_were_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let png = |options: &str, pattern: &str| {
        let path = folder.path().join("a.png");
        output_of(&format!("run - -o {} {options}", path.display()), pattern);
        let mut reader = png::Decoder::new(BufReader::new(File::open(path).unwrap())).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut pixels).unwrap();
        let count = |value: u8| pixels.iter().map(|&pixel| usize::from(pixel == value)).sum::<usize>();
        (frame.width, frame.height, count(255), pixels.len() - count(255) - count(0))
    };
    // With its margin, the line is 7 cells by 5. A cell's last row and column of pixels are a gap.
    assert_eq!(png("--size 700", "3o!"), (700, 500, 3 * 99 * 99, 0));
    assert_eq!(png("--size 70x200", "3o!"), (70, 200, 3 * 9 * 9, 0));
    assert_eq!(png("--size 70 --grid", "3o!"), (70, 50, 3 * 9 * 9, 35 * 19));
    let (width, _, full, partial) = png("--size 50", "o9999bo!");
    assert_eq!((width, full + partial), (50, 2));

    let path = folder.path().join("a.gif");
    output_of(&format!("run - -g 2 --speed 4 --size 100x90 -o {}", path.display()), "3o!");
    let frames = gif::Decoder::new(File::open(path).unwrap()).unwrap().into_iter().flatten();
    assert_eq!(frames.map(|frame| (frame.width, frame.delay)).collect::<Vec<_>>(), [(100, 25); 2]);
}

#[test]
fn the_gif_of_a_predecessor_is_slow_and_rests_on_the_target() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = ["predecessor", "-", "-g", "2", "-o", "a.gif"];
    assert_eq!(finish(program().current_dir(&folder).args(arguments), b"3o!").0, 0);
    let frames = gif::Decoder::new(File::open(folder.path().join("a.gif")).unwrap()).unwrap().into_iter();
    assert_eq!(frames.map(|frame| frame.unwrap().delay).collect::<Vec<_>>(), [100, 100, 300]);
}

#[test]
fn a_predecessor_is_found_or_proved_not_to_exist_or_unknown_and_none_of_those_is_a_failure() {
    let (status, output, report) = ninefold("predecessor - -g 2 --fewest -o -", "b2o$o2bo$b2o!");
    assert_eq!(output.parse::<Pattern>().unwrap().after(2).unwrap(), "b2o$o2bo$b2o!".parse().unwrap());
    assert_eq!((status, &report[..]), (0, "Found a predecessor of 4 cells, the fewest within the margin.\n"));
    assert_eq!(output_of("predecessor - --margin 0 --json", "o!"), "{\"found\":false,\"population\":null}");
    let hard = "predecessor assets/patterns/pulsar.rle -g 8 --time-ms 0 --json";
    assert_eq!(output_of(hard, ""), "{\"found\":null,\"population\":null}");
    assert_refused("predecessor -", "x = 1, y = 1, rule = B03/S23\no!", "no B0");
    assert_refused("predecessor - --margin 500", "o!", "too large");
}
