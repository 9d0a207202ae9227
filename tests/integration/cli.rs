//! The command line's contract: its JSON, its messages and its exit status.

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
fn a_long_name_does_not_run_into_the_next_column_of_a_hunts_table() {
    let haul = "@VERSION v5\n@ROOT s\n@RULE b3s23\n@SYMMETRY C1\n@NUM_SOUPS 9\n@NUM_OBJECTS 8\n@CENSUS TABLE\nxs4_33 7\n\
        yl384_1_59_7aeb1999980c43b4945fb7fcdb023326 1\n\n@SAMPLE_SOUPIDS\nxs4_33 0\n\
        yl384_1_59_7aeb1999980c43b4945fb7fcdb023326 5\n";
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.haul"), haul).unwrap();
    let (_, table, errors) = finish(program().current_dir(&folder).args(["hunt", "--add", "a.haul"]), b"");
    assert!(table.contains("1  glider-producing switch engine  soup 5  yl384"), "{table}{errors}");
    assert!(table.contains("7  block                           soup 0  xs4_33"), "{table}");
}

#[test]
fn solve_answers_each_position_on_a_line() {
    assert_eq!(
        output_of("solve XXX/OO./... - --json", "XOX/XOO/OXX\r\n\r\nXOX/OXX/..O\n"),
        [
            r#"{"to_move":null,"winner":"X","value":null,"plies":null,"moves":[]}"#,
            r#"{"to_move":null,"winner":null,"value":null,"plies":null,"moves":[]}"#,
            concat!(
                r#"{"to_move":"O","winner":null,"value":"draw","plies":null,"moves":["#,
                r#"{"row":2,"col":0,"value":"draw","plies":null},{"row":2,"col":1,"value":"loss","plies":2}]}"#
            ),
        ]
        .join("\n")
    );
    assert!(output_of("solve XO./.../...", "").starts_with("XO./.../...: X to move, win in 5 plies\n"));
}

#[test]
fn move_plays_the_best_move_and_repeats_with_a_seed() {
    assert_eq!(output_of("move X../.../... --json", ""), r#"{"row":1,"col":1}"#);
    assert_eq!(output_of("move .../.../... --misere", ""), "row 1, column 1");
    let easy = |seed| output_of(&format!("move .../.../... --level easy --seed {seed}"), "");
    assert_eq!(easy(1), easy(1));
    assert!((2..9).any(|seed| easy(seed) != easy(1)));
}

#[test]
fn either_mark_may_have_moved_first() {
    assert_eq!(output_of("move O../.../...", ""), "row 1, column 1");
    assert_eq!(output_of("move XX./OO./...", ""), "row 0, column 2");
    assert_eq!(output_of("move XX./OO./... --first O", ""), "row 1, column 2");
    assert!(output_of("solve XXX/OO./O.. --first o --json", "").contains(r#""winner":"X""#));
    assert_refused("solve XXX/OO./O..", "", "add --first o");
    assert_refused("move X../.../... --first o", "", "O cannot have moved first");
    let ultimate = format!("X...O..../{}", ["........."; 8].join("/"));
    assert!(
        output_of(&format!("move {ultimate} --ultimate --first o --last 0,0 --level easy"), "")
            .contains("row")
    );
    assert_refused(&format!("move {ultimate} --ultimate --last 0,0"), "", "the last move was O's");
}

#[test]
fn move_obeys_the_last_move_in_ultimate() {
    let board = format!("..X......{}", "/.........".repeat(8));
    let answer = output_of(&format!("move {board} --ultimate --last 0,2 --time-ms 5 --json"), "");
    let square: serde_json::Value = serde_json::from_str(&answer).unwrap();
    assert!(square["row"].as_u64().unwrap() < 3 && square["col"].as_u64().unwrap() >= 6, "{answer}");
    assert_refused(&format!("move {board} --ultimate --last 4,4"), "", "row 4, column 4 has no X");
    assert_refused("move .../.../... --ultimate", "", "9 rows of 9");
    assert_eq!(ninefold(&format!("move {board} --last 0,2"), "").0, 2);
}

#[test]
fn solve_says_when_a_board_is_too_large() {
    let empty = |side: usize| vec![".".repeat(side); side].join("/");
    assert_refused(&format!("solve {}", empty(15)), "", "the limit is 64 empty squares");
    assert_refused(&format!("solve {} --time-ms 1", empty(8)), "", "time limit of 1ms");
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
fn a_hunt_goes_on_from_its_haul_and_hauls_add_up() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second, sum] =
        ["first", "second", "sum"].map(|name| folder.path().join(name).display().to_string());
    std::fs::write(&first, include_bytes!("../samples/haul-v1.txt")).unwrap();
    assert_eq!(
        output_of(&format!("hunt --soups 40 --json -o {first}"), ""),
        output_of("hunt --seed sample --soups 40 --threads 1 --json", "")
    );
    output_of(&format!("hunt --seed other --soups 5 -o {second}"), "");
    let added = output_of(&format!("hunt --add {first} {second} {first} -o {sum}"), "");
    assert!(added.starts_with("45 soups of C1 in B3/S23"), "{added}");

    assert_refused(&format!("hunt --rule HighLife -o {sum}"), "", "cannot be added");
    assert_refused("hunt --rule Seeds", "", "explodes");
    assert_refused("hunt --rule B2/S34H --symmetry D8_1", "", "does not have the symmetry D8_1, only C1, ");
    assert_refused("hunt --add Cargo.toml", "", "Cargo.toml");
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

/// Hunts that run until they are stopped.
#[cfg(unix)]
mod endless_hunts {
    use std::{fs, path::Path, process::Child, thread, time::Duration};

    use super::*;

    /// Ends the process even if its test fails.
    struct Hunt(Child);

    impl Drop for Hunt {
        fn drop(&mut self) {
            self.0.kill().and_then(|()| self.0.wait()).ok();
        }
    }

    impl Hunt {
        fn start(haul: &Path, seed: &str) -> Self {
            let mut command = Command::new(env!("CARGO_BIN_EXE_ninefold"));
            command
                .args(["hunt", "--soups", "1e12", "--threads", "1", "--json", "--seed", seed, "-o"])
                .arg(haul);
            Self(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap())
        }

        /// Sends `signal` to the hunt, and returns the report that it prints.
        fn stop(&mut self, signal: &str) -> serde_json::Value {
            Command::new("kill").args(["-s", signal, &self.0.id().to_string()]).status().unwrap();
            let report = serde_json::from_reader(self.0.stdout.take().unwrap()).unwrap();
            assert!(self.0.wait().unwrap().success());
            report
        }
    }

    /// Returns the number of soups of each seed in the haul file.
    fn soups_in(haul: &Path) -> Vec<u64> {
        let text = fs::read_to_string(haul).unwrap_or_default();
        text.lines().filter_map(|line| line.strip_prefix("@NUM_SOUPS ")?.parse().ok()).collect()
    }

    #[test]
    fn each_saves_as_it_goes_and_when_it_is_killed_without_erasing_the_other() {
        let folder = tempfile::tempdir().unwrap();
        let haul = folder.path().join("shared.haul");
        let mut hunts = ["one", "two"].map(|seed| Hunt::start(&haul, seed));
        while soups_in(&haul).iter().filter(|&&soups| soups > 0).count() < 2 {
            assert!(hunts.iter_mut().all(|hunt| hunt.0.try_wait().unwrap().is_none()));
            thread::sleep(Duration::from_millis(20));
        }
        for hunt in &mut hunts {
            let report = hunt.stop("TERM");
            assert_eq!(report["soups"], soups_in(&haul).iter().sum::<u64>());
        }
        assert!(matches!(soups_in(&haul)[..], [one, two] if one > 0 && two > 0));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

#[test]
fn solve_and_move_take_lists_of_moves() {
    assert_eq!(output_of("solve - --json", "1. b2 a3 2. c1\n"), output_of("solve O../.X./..X --json", ""));
    assert_eq!(output_of("move 121212", ""), "1");
    assert_eq!(output_of("move h8a1h9a2h10a3h11h12 --exact --json", ""), r#"{"row":8,"col":7,"move":"h7"}"#);
    assert_eq!(
        output_of("move h8a1h9a2h10a3h11h12 --size 20 --json", ""),
        r#"{"row":13,"col":7,"move":"h7"}"#
    );
    assert!(output_of("solve ..../..../.X../XO.O --gravity --json", "").contains(r#"{"row":1,"col":1,"#));
    let (status, _, errors) = ninefold("move h8i7h8", "");
    assert!(status == 1 && errors.contains(r#"move 3, "h8""#), "{errors}");
}

#[test]
fn gomocup_answers_a_manager() {
    let answers = |commands: &str| {
        output_of("gomocup", &format!("INFO timeout_turn 20\r\n{}", commands.replace("; ", "\r\n")))
    };
    let four = "BOARD; 0,0,1; 0,5,2; 1,0,1; 1,5,2; 2,0,1; 2,5,2; 3,0,1; 9,9,2; DONE";
    assert_eq!(answers(&format!("START 20; {four}; TAKEBACK 4,0; RESTART; END; ABOUT")), "OK\n4,0\nOK\nOK");
    let six = "BOARD; 0,0,1; 1,0,1; 2,0,1; 4,0,1; 5,0,1; 0,5,2; 1,5,2; 2,5,2; 3,5,2; 9,9,2; DONE";
    assert_eq!(answers(&format!("start 15; {six}; INFO rule 1; {six}")), "OK\n3,0\n4,5");
    let refusals = answers("BEGIN; START 30; FOO; RECTSTART 20,10; TURN 3,15; INFO rule 4; BEGIN");
    let kinds: Vec<&str> = refusals.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(kinds, ["ERROR", "ERROR", "UNKNOWN", "OK", "ERROR", "ERROR"]);

    assert_eq!(answers("START 15; SWAP2BOARD; DONE").matches(',').count(), 3);
    // The first opening leaves the second player an open three to make, and the other leaves them one to
    // block.
    assert!(answers("START 15; SWAP2BOARD; 0,0; 7,7; 14,0; 8,7; 0,14; DONE").contains(','));
    assert_eq!(answers("START 15; SWAP2BOARD; 7,7; 0,0; 8,7; 14,0; 8,8; DONE"), "OK\nSWAP");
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
