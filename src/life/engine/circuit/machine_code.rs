//! A small JIT compiler, which turns a rule's gates into AVX2 or AVX-512 machine code at run time.
//!
//! The code is one loop over the input, from the end to the start, with one instruction for each gate. The
//! processor runs several of those per cycle, and there is no interpreter's dispatch. Registers are allocated
//! by Belady's algorithm: the value that is needed furthest ahead is evicted, and spilled to the stack if it
//! is still needed.
//!
//! The code is written to an anonymous mapping, which is then made executable and read-only.

use iced_x86::{Code, Encoder, IcedError, Instruction, MemoryOperand, Register};
use memmap2::{Mmap, MmapMut};

use super::netlist::{ALIVE, Gate, Logic, Operation, Signal};

/// A family of vector instructions.
struct Encoding {
    vector_bytes: usize,
    first_register: Register,
    registers: usize,
    load: Code,
    store: Code,
    and: Code,
    not_and: Code,
    or: Code,
    xor: Code,
}

const AVX2: Encoding = Encoding {
    vector_bytes: 32,
    first_register: Register::YMM0,
    registers: 16,
    load: Code::VEX_Vmovdqu_ymm_ymmm256,
    store: Code::VEX_Vmovdqu_ymmm256_ymm,
    and: Code::VEX_Vpand_ymm_ymm_ymmm256,
    not_and: Code::VEX_Vpandn_ymm_ymm_ymmm256,
    or: Code::VEX_Vpor_ymm_ymm_ymmm256,
    xor: Code::VEX_Vpxor_ymm_ymm_ymmm256,
};

const AVX512: Encoding = Encoding {
    vector_bytes: 64,
    first_register: Register::ZMM0,
    registers: 32,
    load: Code::EVEX_Vmovdqu64_zmm_k1z_zmmm512,
    store: Code::EVEX_Vmovdqu64_zmmm512_k1z_zmm,
    and: Code::EVEX_Vpandq_zmm_k1z_zmm_zmmm512b64,
    not_and: Code::EVEX_Vpandnq_zmm_k1z_zmm_zmmm512b64,
    or: Code::EVEX_Vporq_zmm_k1z_zmm_zmmm512b64,
    xor: Code::EVEX_Vpxorq_zmm_k1z_zmm_zmmm512b64,
};

/// Returns the encodings that this processor has, the widest first.
fn supported_encodings() -> impl Iterator<Item = &'static Encoding> {
    let encodings =
        [(&AVX512, is_x86_feature_detected!("avx512f")), (&AVX2, is_x86_feature_detected!("avx2"))];
    encodings.into_iter().filter_map(|(encoding, is_supported)| is_supported.then_some(encoding))
}

/// The stack frame for spilled values. It is smaller than a page, so it cannot skip the stack's guard page.
const FRAME_BYTES: usize = 3072;

/// The function's three arguments, in the System V calling convention.
const CELL_POINTERS: Register = Register::RDI;
const ANSWERS: Register = Register::RSI;
const BYTES_LEFT: Register = Register::RDX;
/// The pointer to each of the nine inputs. The last overwrites the pointer that they are all loaded through.
const CELLS: [Register; 9] = {
    use Register::{R8, R9, R10, R11, R12, RAX, RBX, RCX};
    [RAX, RCX, R8, R9, R10, R11, RBX, R12, CELL_POINTERS]
};
/// The callee-saved registers that the code uses.
const SAVED: [Register; 3] = [Register::RBP, Register::RBX, Register::R12];

type Function = unsafe extern "sysv64" fn(&[*const u8; 9], *mut u8, usize);

pub(super) struct MachineCode {
    memory: Mmap,
    gates: usize,
    vector_bytes: usize,
}

impl MachineCode {
    pub fn is_supported() -> bool {
        supported_encodings().next().is_some()
    }

    /// Compiles `logic` for each width of vector that this processor has, the widest first. A width is left out if the
    /// frame is too small for it, or if the system forbids executable mappings.
    pub fn for_each_width(logic: &Logic) -> impl Iterator<Item = Self> {
        supported_encodings().filter_map(|encoding| {
            let (registers, vector_bytes) = (vec![None; encoding.registers], encoding.vector_bytes);
            let mut assembler =
                Assembler { encoding, code: Encoder::new(64), length: 0, registers, frame: vec![ALIVE] };
            assembler
                .function(logic)
                .ok()
                .filter(|()| assembler.frame.len() * vector_bytes <= FRAME_BYTES)?;
            let mut memory = MmapMut::map_anon(assembler.length).ok()?;
            memory.copy_from_slice(&assembler.code.take_buffer());
            Some(Self { memory: memory.make_exec().ok()?, gates: logic.gates.len(), vector_bytes })
        })
    }

    /// Returns the number of instructions that it takes for 256 cells.
    pub fn cost(&self) -> usize {
        self.gates * AVX2.vector_bytes / self.vector_bytes
    }

    /// Applies the rule. All ten slices must have the same length, in whole vectors.
    #[inline]
    pub fn run(&self, cells: [&[u8]; 9], answers: &mut [u8]) {
        let length = answers.len();
        assert!(
            length > 0
                && length & (self.vector_bytes - 1) == 0
                && cells.iter().all(|cell| cell.len() == length)
        );
        #[expect(unsafe_code, reason = "it makes rules with letters up to twice as fast")]
        // SAFETY: the mapping holds a `Function`, in an encoding that this processor has. It reads `length` bytes
        // of each input and writes `length` bytes of `answers`, and the assertion has checked those lengths.
        unsafe {
            let function = std::mem::transmute::<*const u8, Function>(self.memory.as_ptr());
            function(&cells.map(<[u8]>::as_ptr), answers.as_mut_ptr(), length);
        }
    }
}

struct Assembler {
    encoding: &'static Encoding,
    code: Encoder,
    length: usize,
    /// The value in each vector register.
    registers: Vec<Option<Signal>>,
    /// The value in each slot of the stack frame.
    frame: Vec<Signal>,
}

type Emitted<T = ()> = Result<T, IcedError>;

impl Assembler {
    fn function(&mut self, logic: &Logic) -> Emitted {
        use Register::{RBP, RSP, YMM0};
        let Encoding { vector_bytes, store, .. } = *self.encoding;
        for register in SAVED {
            self.write(Instruction::with1(Code::Push_r64, register))?;
        }
        self.write(Instruction::with2(Code::Mov_r64_rm64, RBP, RSP))?;
        self.write(Instruction::with2(Code::Sub_rm64_imm32, RSP, FRAME_BYTES as i32))?;
        self.write(Instruction::with2(Code::And_rm64_imm8, RSP, -(vector_bytes as i32)))?;
        for (offset, register) in (0..).step_by(8).zip(CELLS) {
            let pointer = MemoryOperand::with_base_displ(CELL_POINTERS, offset);
            self.write(Instruction::with2(Code::Mov_r64_rm64, register, pointer))?;
        }
        // The frame's first slot is `ALIVE`, a vector of ones.
        self.write(Instruction::with3(Code::VEX_Vpcmpeqd_ymm_ymm_ymmm256, YMM0, YMM0, YMM0))?;
        for offset in (0..vector_bytes as i64).step_by(AVX2.vector_bytes) {
            self.write(Instruction::with2(AVX2.store, MemoryOperand::with_base_displ(RSP, offset), YMM0))?;
        }

        let top = self.length as u64;
        // Nothing else in the loop changes the flags, so the jump at its end tests this subtraction.
        self.write(Instruction::with2(Code::Sub_rm64_imm8, BYTES_LEFT, vector_bytes as i32))?;
        for at in 0..logic.gates.len() {
            self.gate(&logic.gates[at..])?;
        }
        let (place, answer) =
            (MemoryOperand::with_base_index(ANSWERS, BYTES_LEFT), self.load(logic.answer, &[])?);
        self.write(Instruction::with2(store, place, answer))?;
        self.write(Instruction::with_branch(Code::Jne_rel32_64, top))?;

        self.write(Instruction::with2(Code::Mov_r64_rm64, RSP, RBP))?;
        for register in SAVED.into_iter().rev() {
            self.write(Instruction::with1(Code::Pop_r64, register))?;
        }
        self.write(Ok(Instruction::with(Code::Retnq)))
    }

    /// Emits the first of the `remaining` gates.
    fn gate(&mut self, remaining: &[(Signal, Gate)]) -> Emitted {
        let (value, Gate { operation, inputs: [a, b] }) = remaining[0];
        // Only the second input can be read from memory.
        let (a, b) =
            if operation != Operation::NotAnd && self.register(a).is_none() { (b, a) } else { (a, b) };
        let code = match operation {
            Operation::And => self.encoding.and,
            Operation::NotAnd => self.encoding.not_and,
            Operation::Or => self.encoding.or,
            Operation::Xor => self.encoding.xor,
        };
        let (first, second) = (self.load(a, remaining)?, self.register(b));
        let result = self.take_register(value, &remaining[1..])?;
        self.write(match second {
            Some(second) => Instruction::with3(code, result, first, second),
            None => Instruction::with3(code, result, first, self.home(b).expect("it was stored")),
        })
    }

    fn load(&mut self, value: Signal, remaining: &[(Signal, Gate)]) -> Emitted<Register> {
        if let Some(register) = self.register(value) {
            return Ok(register);
        }
        let (register, home) =
            (self.take_register(value, remaining)?, self.home(value).expect("it was stored"));
        self.write(Instruction::with2(self.encoding.load, register, home)).map(|()| register)
    }

    /// Gives `value` the register whose contents the `remaining` gates need last or never, spilling them if
    /// necessary.
    fn take_register(&mut self, value: Signal, remaining: &[(Signal, Gate)]) -> Emitted<Register> {
        let next_use = |held: Option<Signal>| {
            held.and_then(|held| remaining.iter().position(|(_, gate)| gate.inputs.contains(&held)))
                .unwrap_or(usize::MAX)
        };
        let number =
            (0..self.registers.len()).max_by_key(|&number| next_use(self.registers[number])).unwrap_or(0);
        let (register, old) =
            (self.encoding.first_register + number as u32, self.registers[number].replace(value));
        if let Some(old) = old.filter(|&old| next_use(Some(old)) != usize::MAX && self.home(old).is_none()) {
            self.frame.push(old);
            let home = self.home(old).expect("it has just been given one");
            self.write(Instruction::with2(self.encoding.store, home, register))?;
        }
        Ok(register)
    }

    fn register(&self, value: Signal) -> Option<Register> {
        self.registers
            .iter()
            .position(|&held| held == Some(value))
            .map(|number| self.encoding.first_register + number as u32)
    }

    /// Returns where `value` is in memory, if it is an input or has been spilled.
    fn home(&self, value: Signal) -> Option<MemoryOperand> {
        let in_frame = |at: usize| {
            MemoryOperand::with_base_displ(Register::RSP, (at * self.encoding.vector_bytes) as i64)
        };
        let cell = CELLS.get(value).map(|&cells| MemoryOperand::with_base_index(cells, BYTES_LEFT));
        cell.or_else(|| self.frame.iter().position(|&stored| stored == value).map(in_frame))
    }

    fn write(&mut self, instruction: Emitted<Instruction>) -> Emitted {
        self.length += self.code.encode(&instruction?, self.length as u64)?;
        Ok(())
    }
}
