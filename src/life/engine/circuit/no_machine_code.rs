//! Stands in for `machine_code.rs` on processors other than x86-64, where nothing is compiled.

use super::netlist::Logic;

pub(super) enum MachineCode {}

impl MachineCode {
    pub fn is_supported() -> bool {
        false
    }

    pub fn of(_: &Logic) -> Option<Self> {
        None
    }

    pub fn run(&self, _: [&[u8]; 9], _: &mut [u8]) {
        match *self {}
    }
}
