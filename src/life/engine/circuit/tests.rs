//! Checks each way of running a rule against the rule's table.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::*;
use crate::life::{Rule, engine::vectors::InstructionSet};

/// Runs a rule on inputs whose 512 bit positions are every 3x3 square in order, so the answers are its table.
fn table_from(run: impl FnOnce([&[u8]; 9], &mut [u8])) -> [u64; 8] {
    let (netlist, mut answers) = (Netlist::of_cells(), [0; 8]);
    let cells: [_; 9] = std::array::from_fn(|cell| netlist.squares(cell.into()));
    run(cells.each_ref().map(bytemuck::bytes_of), bytemuck::bytes_of_mut(&mut answers));
    answers
}

fn tables() -> Vec<Table> {
    let rules = [
        "B/S",
        "B/S012345678",
        "B012345678/S",
        "B012345678/S012345678",
        "B1357/S1357",
        "B36/S23",
        "B2/S34H",
        "B3-cnqy/S23-a4i",
        "B2c3-cekq4ikt5i8/S2-in3-acky4aijry5eiky6i",
    ];
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let lopsided = [0.01, 0.04, 0.5, 0.98].map(|share| {
        let fates: Vec<_> = (0..512).map(|_| rng.random_bool(share)).collect();
        Table::from_fn(|square| fates[usize::from(square)])
    });
    rules.map(|rule| rule.parse::<Rule>().unwrap().table()).into_iter().chain(lopsided).collect()
}

#[test]
fn machine_code_gives_the_table_at_each_width_however_many_gates_it_has() {
    let mut max_gates = 0;
    for table in tables() {
        for logic in features::netlists().into_iter().filter_map(|netlist| synthesize(netlist, table, 120)) {
            let codes: Vec<_> = MachineCode::for_each_width(&logic).collect();
            assert_eq!(!codes.is_empty(), MachineCode::is_supported());
            for code in codes {
                assert_eq!(table_from(|cells, answers| code.run(cells, answers)), table.words());
            }
            max_gates = max_gates.max(logic.gates.len());
        }
    }
    assert!(max_gates > 80, "with only {max_gates} gates, no value may have left the registers");
}

#[test]
fn a_program_gives_the_table() {
    use fearless_simd::{Fallback, prelude::*, u8x64};
    let vector = |bytes: &[u8]| [u8x64::from_slice(Fallback::new(), bytes)];
    let mut programs = 0;
    for table in tables() {
        let Some(logic) = synthesize(Netlist::of_cells_and_count(), table, 80) else { continue };
        let (program, answers) = (Program::of(&logic), vector(&[0; 64]));
        let mut evaluator =
            Evaluator { method: Method::Program(&program), stored: program.storage(answers[0]), answers };
        let found =
            table_from(|cells, answers| evaluator.run(cells.map(vector).each_ref())[0].store_slice(answers));
        assert_eq!(found, table.words());
        programs += 1;
    }
    assert!(programs >= 8);
}

#[test]
fn shuffles_give_the_table_with_every_instruction_set() {
    for (table, instructions) in
        tables().into_iter().flat_map(|table| InstructionSet::all().into_iter().map(move |one| (table, one)))
    {
        let shuffles = ByteTables::of(table, instructions.level);
        assert_eq!(table_from(|cells, answers| shuffles.run(cells, answers)), table.words());
    }
}
