//! Gates as AVX2 instructions, which run three or four to a cycle where a program's run one.

use iced_x86::{Code, Encoder, IcedError, Instruction, MemoryOperand, Register};
use memmap2::{Mmap, MmapMut};

use super::netlist::{ALIVE, Gate, Logic, Operation, Value};

const VECTOR_BYTES: usize = 32;
/// For values that the registers have no room for. It is less than a page, so it cannot skip the stack's guard.
const FRAME_VECTORS: usize = 96;

/// The function's arguments.
const CELL_POINTERS: Register = Register::RDI;
const ANSWERS: Register = Register::RSI;
const BYTES_LEFT: Register = Register::RDX;
const CELLS: [Register; 9] = {
    use Register::{R8, R9, R10, R11, R12, RAX, RBX, RCX};
    [RAX, RCX, R8, R9, R10, R11, RBX, R12, CELL_POINTERS]
};
/// Those that the caller expects back unchanged.
const SAVED: [Register; 3] = [Register::RBP, Register::RBX, Register::R12];

type Function = unsafe extern "sysv64" fn(&[*const u8; 9], *mut u8, usize);

pub(super) struct MachineCode(Mmap);

impl MachineCode {
    pub fn is_supported() -> bool {
        is_x86_feature_detected!("avx2")
    }

    /// `None` too where the system forbids running code that a program has written.
    pub fn of(logic: &Logic) -> Option<Self> {
        let mut writer =
            Writer { code: Encoder::new(64), length: 0, registers: [None; 16], frame: vec![ALIVE] };
        writer
            .function(logic)
            .ok()
            .filter(|()| Self::is_supported() && writer.frame.len() <= FRAME_VECTORS)?;
        let mut memory = MmapMut::map_anon(writer.length).ok()?;
        memory.copy_from_slice(&writer.code.take_buffer());
        memory.make_exec().ok().map(Self)
    }

    /// All are of one length, in whole vectors.
    #[inline]
    pub fn run(&self, cells: [&[u8]; 9], answers: &mut [u8]) {
        let length = answers.len();
        assert!(
            length > 0
                && length.is_multiple_of(VECTOR_BYTES)
                && cells.iter().all(|cell| cell.len() == length)
        );
        #[expect(unsafe_code, reason = "it makes rules with letters up to twice as fast")]
        // SAFETY: the memory holds such a function, for this processor. It touches only `length` bytes of each.
        unsafe {
            let function = std::mem::transmute::<*const u8, Function>(self.0.as_ptr());
            function(&cells.map(<[u8]>::as_ptr), answers.as_mut_ptr(), length);
        }
    }
}

struct Writer {
    code: Encoder,
    length: usize,
    /// What each vector register holds, and each place in the stack frame.
    registers: [Option<Value>; 16],
    frame: Vec<Value>,
}

type Written<T = ()> = Result<T, IcedError>;

impl Writer {
    fn function(&mut self, logic: &Logic) -> Written {
        use Register::{RBP, RSP, YMM0};
        for register in SAVED {
            self.write(Instruction::with1(Code::Push_r64, register))?;
        }
        self.write(Instruction::with2(Code::Mov_r64_rm64, RBP, RSP))?;
        self.write(Instruction::with2(Code::Sub_rm64_imm32, RSP, (FRAME_VECTORS * VECTOR_BYTES) as i32))?;
        self.write(Instruction::with2(Code::And_rm64_imm8, RSP, -(VECTOR_BYTES as i32)))?;
        for (offset, register) in (0..).step_by(8).zip(CELLS) {
            let pointer = MemoryOperand::with_base_displ(CELL_POINTERS, offset);
            self.write(Instruction::with2(Code::Mov_r64_rm64, register, pointer))?;
        }
        self.write(Instruction::with3(Code::VEX_Vpcmpeqd_ymm_ymm_ymmm256, YMM0, YMM0, YMM0))?;
        self.write(Instruction::with2(Code::VEX_Vmovdqu_ymmm256_ymm, MemoryOperand::with_base(RSP), YMM0))?;

        let top = self.length as u64;
        // Nothing else in the loop changes the flags, so the jump at its end goes by this.
        self.write(Instruction::with2(Code::Sub_rm64_imm8, BYTES_LEFT, VECTOR_BYTES as i32))?;
        for at in 0..logic.gates.len() {
            self.gate(&logic.gates[at..])?;
        }
        let (place, answer) =
            (MemoryOperand::with_base_index(ANSWERS, BYTES_LEFT), self.load(logic.answer, &[])?);
        self.write(Instruction::with2(Code::VEX_Vmovdqu_ymmm256_ymm, place, answer))?;
        self.write(Instruction::with_branch(Code::Jne_rel32_64, top))?;

        self.write(Instruction::with2(Code::Mov_r64_rm64, RSP, RBP))?;
        for register in SAVED.into_iter().rev() {
            self.write(Instruction::with1(Code::Pop_r64, register))?;
        }
        self.write(Ok(Instruction::with(Code::Retnq)))
    }

    /// Writes the first of the gates that are `left`.
    fn gate(&mut self, left: &[(Value, Gate)]) -> Written {
        let (value, Gate { operation, inputs: [a, b] }) = left[0];
        // Only the second input can be read from memory.
        let (a, b) =
            if operation != Operation::NotAnd && self.register(a).is_none() { (b, a) } else { (a, b) };
        let code = match operation {
            Operation::And => Code::VEX_Vpand_ymm_ymm_ymmm256,
            Operation::NotAnd => Code::VEX_Vpandn_ymm_ymm_ymmm256,
            Operation::Or => Code::VEX_Vpor_ymm_ymm_ymmm256,
            Operation::Xor => Code::VEX_Vpxor_ymm_ymm_ymmm256,
        };
        let (first, second) = (self.load(a, left)?, self.register(b));
        let result = self.take_register(value, &left[1..])?;
        self.write(match second {
            Some(second) => Instruction::with3(code, result, first, second),
            None => Instruction::with3(code, result, first, self.home(b).expect("it was stored")),
        })
    }

    fn load(&mut self, value: Value, left: &[(Value, Gate)]) -> Written<Register> {
        if let Some(register) = self.register(value) {
            return Ok(register);
        }
        let (register, home) = (self.take_register(value, left)?, self.home(value).expect("it was stored"));
        self.write(Instruction::with2(Code::VEX_Vmovdqu_ymm_ymmm256, register, home)).map(|()| register)
    }

    /// Gives `value` the register whose contents the gates that are `left` will need last, or never.
    fn take_register(&mut self, value: Value, left: &[(Value, Gate)]) -> Written<Register> {
        let wait = |held: Option<Value>| {
            held.and_then(|held| left.iter().position(|(_, gate)| gate.inputs.contains(&held)))
                .unwrap_or(usize::MAX)
        };
        let number = (0..16).max_by_key(|&number| wait(self.registers[number])).unwrap_or(0);
        let (register, old) = (Register::YMM0 + number as u32, self.registers[number].replace(value));
        if let Some(old) = old.filter(|&old| wait(Some(old)) != usize::MAX && self.home(old).is_none()) {
            self.frame.push(old);
            let home = self.home(old).expect("it has just been given one");
            self.write(Instruction::with2(Code::VEX_Vmovdqu_ymmm256_ymm, home, register))?;
        }
        Ok(register)
    }

    fn register(&self, value: Value) -> Option<Register> {
        self.registers
            .iter()
            .position(|&held| held == Some(value))
            .map(|number| Register::YMM0 + number as u32)
    }

    /// Where `value` is in memory.
    fn home(&self, value: Value) -> Option<MemoryOperand> {
        let in_frame = |at: usize| MemoryOperand::with_base_displ(Register::RSP, (at * VECTOR_BYTES) as i64);
        let cell = CELLS.get(value).map(|&cells| MemoryOperand::with_base_index(cells, BYTES_LEFT));
        cell.or_else(|| self.frame.iter().position(|&stored| stored == value).map(in_frame))
    }

    fn write(&mut self, instruction: Written<Instruction>) -> Written {
        self.length += self.code.encode(&instruction?, self.length as u64)?;
        Ok(())
    }
}
