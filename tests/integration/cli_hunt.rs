//! `ninefold hunt`: its table, its haul files, and how it is stopped.

use crate::cli::{assert_refused, finish, output_of, program};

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

/// Hunts that run until they are stopped.
#[cfg(unix)]
mod endless_hunts {
    use std::{
        fs,
        path::Path,
        process::{Child, Command, Stdio},
        thread,
        time::Duration,
    };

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
