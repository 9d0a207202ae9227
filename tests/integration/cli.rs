//! The command line's contract: its JSON, its messages and its exit status. Hunts and board games have
//! files of their own.

use std::{
    io::Write,
    process::{Command, Stdio},
};

/// Returns the program, with no display.
pub fn program() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ninefold"));
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    command
}

pub fn ninefold(arguments: &str, input: &str) -> (i32, String, String) {
    finish(program().args(arguments.split_whitespace()), input.as_bytes())
}

/// Runs `command` on `input`, and returns its exit status, standard output and standard error.
pub fn finish(command: &mut Command, input: &[u8]) -> (i32, String, String) {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // A command that refuses its arguments does not wait for its input.
    child.stdin.take().unwrap().write_all(input).ok();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

pub fn output_of(arguments: &str, input: &str) -> String {
    let (status, output, errors) = ninefold(arguments, input);
    assert_eq!((status, errors.as_str()), (0, ""), "{arguments}");
    output.trim_end().to_owned()
}

pub fn assert_refused(arguments: &str, input: &str, cause: &str) {
    let (status, _, errors) = ninefold(arguments, input);
    assert!(
        status == 1 && errors.lines().count() == 1 && errors.contains(cause),
        "{arguments}: {status}, {errors}"
    );
}

#[test]
fn run_reports_generation_population_bounds_and_rule() {
    for engine in ["auto", "tiles --threads 2", "hashlife", "reference"] {
        assert_eq!(
            output_of(&format!("run assets/patterns/glider.rle -g 1e3 --engine {engine} --json"), ""),
            r#"{"generation":1000,"population":5,"bounds":{"x":250,"y":250,"width":3,"height":3},"rule":"B3/S23"}"#
        );
    }
    assert_eq!(
        output_of("run - -g 2^70 --json", "2o!"),
        r#"{"generation":1180591620717411303424,"population":0,"bounds":null,"rule":"B3/S23"}"#
    );
    assert_eq!(
        output_of("run - -g 1,001", "3o!"),
        "Generation  1,001\nPopulation  3\nBounds      1 x 3, from (1, -1)\nRule        B3/S23"
    );
}

#[test]
fn run_takes_another_rule_writes_the_result_and_warns_of_what_is_lost() {
    let folder = tempfile::tempdir().unwrap();
    let (rle, cells) = (folder.path().join("out.rle.gz"), folder.path().join("out.cells"));
    let first = output_of(
        &format!("run assets/patterns/glider.rle -g 34 --rule highlife:t8,8 --json -o {}", rle.display()),
        "",
    );
    assert!(first.ends_with(r#""rule":"B36/S23:T8,8"}"#), "{first}");
    let (status, again, warning) =
        ninefold(&format!("run {} --json -o {}", rle.display(), cells.display()), "");
    assert_eq!((status, again.trim_end()), (0, &first[..]));
    assert!(warning.contains("no place for the rule or the generation"), "{warning}");

    assert_refused("run - -o out.doc", "o$o!", "must end in .rle");
    assert_refused("run - --rule B39/S23", "o$o!", "B39/S23");
    assert_refused("run - -g 1 --rule Seeds --engine reference", "o$o!", "engine cannot run");
    assert_refused(
        "run - -g 1e6 --rule Seeds --engine tiles --max-memory 1",
        "2o$obo$3o!",
        "memory limit of 1 MB",
    );
}

#[test]
fn bad_input_exits_with_1_and_one_line_that_names_the_cause() {
    assert_refused("run no-such.rle", "", "no-such.rle: there is no such file");
    assert_refused("run assets", "", "assets: ");
    assert_refused("run -", "x = 1, y = 1\n\u{1b}[2J!", "standard input: line 2: unexpected '\\u{1b}'");
    assert_refused("solve XX./.../...", "", "XX./.../...: X has 2 and O has 0");
    assert_refused("solve -", ".../.../...\nXXX/OOO/...", "line 2");
    assert_refused("solve .../.../... --k 4", "", "number in a row");
    assert_refused("move XOX/XOO/OXX", "", "the game is over");
}

#[test]
fn bad_usage_exits_with_2() {
    for arguments in
        ["run", "run - -g many", "run - --engine steam", "solve", "tictactoe --opponent cat", "--fast"]
    {
        assert_eq!(ninefold(arguments, "").0, 2, "{arguments}");
    }
}

#[test]
#[cfg(all(feature = "gui", target_os = "linux"))]
fn with_no_display_the_window_says_so() {
    for arguments in ["", "life", "tictactoe --opponent best", "assets/patterns/acorn.rle"] {
        assert_refused(arguments, "", "no display");
    }
    assert_refused("no-such.rle", "", "no-such.rle: there is no such file");
}

#[test]
fn identify_and_census_keep_their_contract() {
    assert_eq!(
        output_of("identify - --json", "bo$2bo$3o!"),
        r#"{"kind":"spaceship","period":4,"dx":1,"dy":1,"generation":0,"apgcode":"xq4_153","name":"glider","statistics":{"min_population":5,"max_population":5,"mean_population":5.0,"width":3,"height":3,"heat":4.0,"volatility":null,"strict_volatility":null,"mod":2,"cell_periods":null}}"#
    );
    assert_eq!(
        output_of("identify assets/patterns/diehard.rle --json", ""),
        r#"{"kind":"dies","period":null,"dx":null,"dy":null,"generation":130,"apgcode":null,"name":"diehard","statistics":null}"#
    );
    assert_eq!(
        output_of("identify assets/patterns/gosper-glider-gun.rle", ""),
        "A gun of period 30.\nName     Gosper glider gun"
    );
    assert!(output_of("identify - --json", "3o!").ends_with(
        r#""cell_periods":[{"period":1,"cells":[[1,0]]},{"period":2,"cells":[[0,0],[1,-1],[1,1],[2,0]]}]}}"#
    ));
    let census = output_of("census - --json", "b2o$2o$bo!");
    assert!(
        census.starts_with(r#"{"generation":1103,"objects":[{"apgcode":"xs4_33","name":"block","count":8},"#)
    );

    let unknown = output_of("identify - --json --limit 1e3", "b2o$2o$bo!");
    assert!(unknown.starts_with(r#"{"kind":"unknown","#) && unknown.contains("limit of 1,000 generations"));
    assert!(
        output_of("census assets/patterns/gosper-glider-gun.rle --json", "")
            .starts_with(r#"{"generation":null,"objects":null,"#)
    );
    assert_refused("census -", "x = 1, y = 1\n?!", "line 2");
}

#[test]
fn run_writes_a_picture_of_the_result_or_a_film_of_the_way_there() {
    let folder = tempfile::tempdir().unwrap();
    let [still, film] = ["a.png", "a.GIF"].map(|name| {
        let path = folder.path().join(name);
        output_of(&format!("run - -g 3 -o {}", path.display()), "3o!");
        std::io::Cursor::new(std::fs::read(path).unwrap())
    });
    // Each cell is 15 pixels and a line, with two empty cells all round.
    let lit = |pixels: &[u8]| pixels.iter().map(|&shade| usize::from(shade == 255)).sum::<usize>();
    let (mut reader, mut pixels) = (png::Decoder::new(still).read_info().unwrap(), vec![0; 1 << 16]);
    let picture = reader.next_frame(&mut pixels).unwrap();
    assert_eq!((picture.width, picture.height, lit(&pixels)), (5 * 16, 7 * 16, 3 * 15 * 15));

    let frames: Vec<_> = gif::Decoder::new(film).unwrap().into_iter().map(Result::unwrap).collect();
    assert_eq!(
        (frames.len(), frames[0].width, frames[0].height, lit(&frames[1].buffer)),
        (3, 7 * 16, 7 * 16, 3 * 15 * 15)
    );
    assert!(frames[0].buffer == frames[2].buffer && frames[0].buffer != frames[1].buffer);
}

#[test]
fn completions_and_the_desktop_entry_are_printed() {
    assert!(output_of("completions bash", "").contains("--max-memory"));
    assert!(
        output_of("desktop-entry", "").contains(&format!("Exec=\"{}\" %f", env!("CARGO_BIN_EXE_ninefold")))
    );
    assert_eq!(ninefold("completions nosuchshell", "").0, 2);
}

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    for arguments in [
        "--help",
        "completions zsh",
        "desktop-entry",
        "solve .../.../...",
        "census assets/patterns/glider.rle",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = Command::new(env!("CARGO_BIN_EXE_ninefold"))
            .args(arguments.split(' '))
            .stdout(writer)
            .output()
            .unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{arguments}: {output:?}");
    }
}

#[test]
fn a_run_that_ends_just_past_the_coordinate_limit_is_refused() {
    let glider = "#CXRLE Pos=4611686018427387890,0\nx = 3, y = 3\nbo$2bo$3o!";
    assert_refused("run - -g 200 --engine tiles", glider, "coordinate limit");
}

#[test]
fn an_output_that_cannot_be_written_is_refused_and_left_alone() {
    // This run would never end.
    assert_refused("run - -g 1e15 --engine reference -o missing/out.rle", "bo$2bo$3o!", "no such folder");

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("precious.rle");
    std::fs::write(&path, "2o$2o!").unwrap();
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&path, permissions).unwrap();
    assert_refused(&format!("run - -o {}", path.display()), "3o!", "read-only");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "2o$2o!");
}

#[test]
fn rules_with_more_states_are_counted_by_state_identified_and_found_in_a_folder() {
    assert_eq!(
        output_of("run - -g 1 --json", "x = 3, y = 1, rule = LifeHistory\n3A!"),
        r#"{"generation":1,"population":3,"bounds":{"x":1,"y":-1,"width":1,"height":3},"rule":"LifeHistory","states":{"1":3,"2":2}}"#
    );
    assert_eq!(
        output_of("identify -", "x = 2, y = 2, rule = /2/3\nBA$BA!"),
        "A spaceship of period 1, moving east at c.\napgcode  xq1_03_3\nCells    4\nBox      2 × 2\nHeat     6.0\nMod      1"
    );
    for (cells, answer) in [("3C!", "Blinker"), ("3A4$.F!", "Blinker"), ("3A$.F!", "Dies out")] {
        let output = output_of("identify -", &format!("x = 3, y = 1, rule = LifeHistory\n{cells}"));
        assert!(output.contains(answer), "{output}");
    }
    assert_eq!(
        output_of("census - --json", "x = 9, y = 2, rule = /2/3\nAB5.BA$AB5.BA!"),
        r#"{"generation":0,"objects":[{"apgcode":"xq1_03_3","name":null,"count":2}]}"#
    );
    assert!(output_of("census -", "x = 1, y = 1, rule = WireWorld\nA!").contains("only for two-state and"));

    let folder = tempfile::tempdir().unwrap();
    let (run, dot) =
        (format!("run - -g 1 --rules {}", folder.path().display()), "x = 1, y = 1, rule = Fade\nA!");
    assert_refused(&run, dot, "no Fade.rule");
    let rule = "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n100002";
    std::fs::write(folder.path().join("Fade.rule"), rule).unwrap();
    assert!(output_of(&run, dot).ends_with("Rule        Fade\nState 2     1"));
}

#[test]
fn a_rule_table_counts_towards_the_memory_limit() {
    let transitions = (1..40_000_u64).map(|number| format!("{:010}\n", number * 7_777_777 % 10_000_000_000));
    let pattern = format!(
        "x = 1, y = 1, rule = Long\nA!\n@RULE Long\n@TABLE\nn_states:10\nneighborhood:Moore\nsymmetries:none\n{}",
        transitions.collect::<String>()
    );
    assert_refused("run - --max-memory 10", &pattern, "the rule is too large for the memory limit of 10 MB");
    output_of("run - --max-memory 50", &pattern);
}

#[test]
fn the_other_patterns_of_a_post_are_named_and_can_be_chosen() {
    let post = "x = 1, y = 1\no!\n#N Pair\nx = 2, y = 1\n2o!\n\nx = 3, y = 1\n3o!";
    let (status, output, notice) = ninefold("run -", post);
    assert!(status == 0 && output.contains("Population  1"), "{output}");
    assert!(notice.contains(r#"--pattern: 1 (1 cell), 2 "Pair", 3 (3 cells)"#), "{notice}");
    assert!(output_of("run - --pattern pair", post).contains("Population  2"));
    assert!(output_of("identify - --pattern 3", post).contains("Blinker"));
    assert_refused("run - --pattern 4", post, "no pattern \"4\"");
}
