//! Stands in for `machine_code.rs` on processors other than x86-64, where nothing is compiled.

use super::netlist::Logic;

pub(super) enum MachineCode {}

impl MachineCode {
    pub fn is_supported() -> bool {
        false
    }

    pub fn for_each_width(_: &Logic) -> impl Iterator<Item = Self> {
        std::iter::empty()
    }

    pub fn cost(&self) -> usize {
        match *self {}
    }

    pub fn run(&self, _: [&[u8]; 9], _: &mut [u8]) {
        match *self {}
    }
}
