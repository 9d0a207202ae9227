//! Handles the Windows events that end the program: Ctrl+C, closing the console, and shutting down.

#![expect(unsafe_code, reason = "Windows tells of these only through callbacks")]

use std::{ptr, sync::OnceLock};

use windows_sys::{
    Win32::{
        Foundation::{LPARAM, LRESULT, TRUE, WPARAM},
        System::{
            Console::{
                CTRL_BREAK_EVENT, CTRL_C_EVENT, FreeConsole, GetConsoleProcessList, SetConsoleCtrlHandler,
            },
            Threading::GetCurrentThreadId,
        },
        UI::WindowsAndMessaging::{
            CWPSTRUCT, CallNextHookEx, SetWindowsHookExW, WH_CALLWNDPROC, WM_ENDSESSION,
        },
    },
    core::BOOL,
};

struct Handlers {
    quit: Box<dyn Fn() + Send + Sync>,
    save: Box<dyn Fn() + Send + Sync>,
}

static HANDLERS: OnceLock<Handlers> = OnceLock::new();

/// Makes Ctrl+C call `quit`, and events that do not wait for the program call `save`. This must be called on
/// the window's thread. It also closes the console if that was opened only for this program.
pub fn listen(quit: impl Fn() + Send + Sync + 'static, save: impl Fn() -> bool + Send + Sync + 'static) {
    HANDLERS.get_or_init(|| Handlers { quit: Box::new(quit), save: Box::new(move || _ = save()) });
    let mut processes = [0; 2];
    // SAFETY: `processes` has room for the two ids requested, and both callbacks are static functions.
    unsafe {
        if GetConsoleProcessList(processes.as_mut_ptr(), 2) == 1 {
            FreeConsole();
        }
        SetConsoleCtrlHandler(Some(on_console_event), TRUE);
        SetWindowsHookExW(WH_CALLWNDPROC, Some(on_window_message), ptr::null_mut(), GetCurrentThreadId());
    }
}

/// For any event but Ctrl+C and Ctrl+Break, Windows ends the process when this returns, so it saves at once.
extern "system" fn on_console_event(event: u32) -> BOOL {
    if let Some(Handlers { quit, save }) = HANDLERS.get() {
        if matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT) { quit() } else { save() }
    }
    TRUE
}

/// Watches for `WM_ENDSESSION`, the shutdown message, which winit does not pass on.
unsafe extern "system" fn on_window_message(code: i32, sender: WPARAM, message: LPARAM) -> LRESULT {
    // SAFETY: Windows calls a hook of this kind with a pointer to the message, unless `code` is negative.
    if code >= 0
        && unsafe { (*(message as *const CWPSTRUCT)).message } == WM_ENDSESSION
        && let Some(handlers) = HANDLERS.get()
    {
        (handlers.save)();
    }
    // SAFETY: the arguments are forwarded unchanged.
    unsafe { CallNextHookEx(ptr::null_mut(), code, sender, message) }
}
