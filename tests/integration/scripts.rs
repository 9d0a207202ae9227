//! Golly's Python commands, through `ninefold script`. These tests need Python 3.
//!
//! The scripts in `tests/scripts` check the commands with `assert`. The tests here check what surrounds them.

use std::{fs, path::Path};

use ninefold::life::Pattern;

use crate::cli::{finish, program};

/// Runs `source` in a new folder, which is also the user's home. Returns the exit status and both outputs.
fn run_in(folder: &Path, source: impl AsRef<[u8]>, arguments: &[&str]) -> (i32, String, String) {
    fs::write(folder.join("test.py"), source).unwrap();
    run_file(folder, Path::new("test.py"), arguments)
}

fn run_file(folder: &Path, script: &Path, arguments: &[&str]) -> (i32, String, String) {
    let mut command = program();
    command.current_dir(folder).env("XDG_DATA_HOME", folder).arg("script").arg(script).args(arguments);
    let (status, output, errors) = finish(&mut command, b"");
    (status, output.replace('\r', ""), errors.replace('\r', ""))
}

fn run(source: &str, arguments: &[&str]) -> (i32, String, String) {
    run_in(tempfile::tempdir().unwrap().path(), format!("import golly as g\n{source}"), arguments)
}

fn in_checkout(path: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

#[test]
fn each_script_of_assertions_passes() {
    let scripts: Vec<_> = fs::read_dir(in_checkout("tests/scripts")).unwrap().flatten().collect();
    assert!(scripts.len() >= 3);
    for script in scripts {
        let (status, output, errors) = run_file(tempfile::tempdir().unwrap().path(), &script.path(), &[]);
        assert_eq!((status, &output[..]), (0, "passed\n"), "{}: {errors}", script.path().display());
    }
}

#[test]
fn printing_and_messages_are_kept_apart_and_exit_is_no_error() {
    let source =
        "print('a'); g.show('b'); g.show('b'); g.note('c\\nd')\ntry: g.exit('e')\nfinally: print(g.getpop())";
    assert_eq!(run(source, &[]), (0, "a\n0\n".to_owned(), "b\nc\nd\ne\n".to_owned()));
}

#[test]
fn questions_and_events_take_the_answers_in_order() {
    let source =
        "print(g.getevent(), g.getstring('n?', '5'), g.getevent(), g.query('a', 'b'), g.getkey(), sep='|')";
    let answers = ["-3", "click 1 2 left none", "no", "key a shift"].map(|answer| ["--answer", answer]);
    assert_eq!(run(source, answers.as_flattened()).1, "|-3|click 1 2 left none|No|A\n");
    let (status, _, errors) = run("g.getstring('How many?', '5')", &[]);
    assert!(status == 1 && errors.contains("\"How many? [5]\"; give the answer with --answer"), "{errors}");
}

#[test]
fn the_pattern_is_opened_and_written_only_by_a_script_that_succeeds() {
    let folder = tempfile::tempdir().unwrap();
    let (path, options) = (folder.path().join("a.rle"), ["--open", "a.rle", "-o", "a.rle"]);
    fs::write(&path, "#N Line\n#C A note\n3o!").unwrap();
    for (ending, cause) in [
        ("1 / 0", "test.py\", line 3, in <module>"),
        ("g.overlay('create 1 1')", "RuntimeError: overlay: "),
        ("import os; os._exit(7)", "Python ended with exit"),
    ] {
        let (status, _, errors) =
            run_in(folder.path(), format!("import golly as g\ng.new('')\n{ending}"), &options);
        assert!(status == 1 && errors.contains(cause) && !errors.contains("golly.py"), "{errors}");
    }
    assert_eq!(run_in(folder.path(), "import golly as g\ng.run(1); g.setcell(5, 5, 1)", &options).0, 0);
    let result = Pattern::open(&path).unwrap();
    assert_eq!((result.generation(), result.population(), result.name()), (1, 4, Some("Line")));
    assert_eq!(result.comments(), ["A note"]);
}

#[test]
fn a_script_is_read_as_editors_save_it_and_imports_from_its_folder_and_gollys() {
    let folder = tempfile::tempdir().unwrap();
    let source =
        "\u{feff}import beside, package\r\nprint(__name__, len('é'), golly.getdir('app')[-10:-1])\r\n";
    let utf16: Vec<u8> = source.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let (golly, own) = (folder.path().join("golly-4.3"), folder.path().join("golly-4.3/Scripts/Mine"));
    for inside in ["Scripts/Mine", "Scripts/Python/package", "Rules"] {
        fs::create_dir_all(golly.join(inside)).unwrap();
    }
    fs::write(own.join("beside.py"), "").unwrap();
    for bytes in [source.as_bytes(), &utf16] {
        assert_eq!(run_in(&own, bytes, &[]), (0, "__main__ 1 golly-4.3\n".to_owned(), String::new()));
    }
}

#[test]
fn a_missing_script_or_python_is_explained() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(
        run_file(folder.path(), Path::new("no.py"), &[]).2,
        "ninefold: no.py: there is no such file\n"
    );
    let mut command = program();
    command.env("NINEFOLD_PYTHON", "no-such-python").args(["script", "examples/scripts/census.py"]);
    let (status, _, errors) = finish(&mut command, b"");
    assert!(status == 1 && errors.contains("install it from python.org"), "{errors}");
}

#[test]
fn the_examples_do_what_they_say() {
    let (folder, century) = (tempfile::tempdir().unwrap(), in_checkout("assets/patterns/century.rle"));
    let example = |name: &str, answers: &[&str]| {
        let mut arguments = vec!["--open", century.to_str().unwrap(), "-o", "out.rle"];
        arguments.extend(answers.iter().flat_map(|&answer| ["--answer", answer]));
        let (status, output, errors) =
            run_file(folder.path(), &in_checkout(&format!("examples/scripts/{name}.py")), &arguments);
        assert_eq!(status, 0, "{errors}");
        (output, Pattern::open(folder.path().join("out.rle")).unwrap().population())
    };
    assert_eq!(example("census", &[]).0, "     3  xs4_33\n     1  xp2_7\n");
    assert!(example("collisions", &[]).0.lines().any(|outcome| outcome == "1 xs4_33"));
    assert_eq!(example("methuselahs", &["3"]).1, 7);
    assert_eq!(example("repeat", &["3 2 1"]).1, 36);
    assert_eq!(example("throw_gliders", &["click 40 40 left none", "key q none"]).1, 11);
}
