//! `ninefold script`: runs one of Golly's Python scripts with no window.

use std::{
    collections::VecDeque,
    io::{self, IsTerminal, Write},
    path::PathBuf,
};

use clap::Args;
use ninefold::{
    Progress,
    internal::{
        platform::{self, files},
        script::{Console, Ending, Host, Question, Scene, Script, Tab},
        wording::{file_name, one_line, warn},
    },
    life::{Engine, Limits},
};

use super::{Failure, STANDARD_INPUT, inputs, output::OutputArguments, patterns::PatternArguments};

/// A script that has asked for this many events in vain is probably waiting for one.
const POLLS_BEFORE_ADVICE: u64 = 200_000;

#[derive(Args)]
pub struct Arguments {
    /// A Python script that imports golly
    #[arg(value_name = "FILE.py")]
    script: PathBuf,
    /// A pattern for it to start with, or - for standard input
    #[arg(long, value_name = "PATTERN")]
    open: Option<PathBuf>,
    /// The answer to its next question, or an event such as "key q none"; it may be given more than once
    #[arg(long = "answer", value_name = "TEXT", allow_hyphen_values = true)]
    answers: Vec<String>,
    #[command(flatten)]
    output: OutputArguments,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let (output, name) = (arguments.output.named()?, arguments.script.display());
    let mut tab = Tab::default();
    if let Some(path) = &arguments.open {
        let name = inputs::name_of(path);
        let reading = PatternArguments::with_rules(
            Script::golly_folder(&arguments.script).map(|golly| golly.join("Rules")),
        );
        let pattern = inputs::open(path).and_then(|input| reading.read(input, path, &name));
        tab.pattern = pattern.map_err(|failure| failure.concerning(name))?;
        tab.path = std::path::absolute(path).ok().filter(|_| path != STANDARD_INPUT);
        if let (None, Some(path)) = (tab.pattern.name(), &tab.path) {
            tab.pattern = tab.pattern.with_name(&file_name(path));
        }
    }
    let progress = Progress::new();
    let interrupted = progress.clone();
    platform::on_interrupt(move || interrupted.cancel());

    let data = files::user_folders().map(|folders| folders.data);
    let script =
        Script { path: arguments.script.clone(), console: Console::Inherited, data, max_layers: usize::MAX };
    let mut terminal = Terminal { answers: arguments.answers.into(), ..Terminal::default() };
    let scene = Scene { tabs: vec![tab], current: 0, drawing_state: 1 };
    let (scene, ending) =
        script.run(scene, &mut terminal, &progress).map_err(|error| Failure::about(&name, error))?;
    match ending {
        Ending::Finished => {}
        Ending::Raised => return Err(Failure::Reported),
        Ending::Stopped => return Err(Failure::about(name, "it was stopped")),
        Ending::Died(status) => return Err(Failure::about(name, format_args!("Python ended with {status}"))),
    }
    if let Some(unused) = terminal.answers.front() {
        warn(format_args!("{name}: Nothing asked for the answer {unused:?}."));
    }
    let Tab { pattern, start, .. } = &scene.tabs[scene.current];
    output.map_or(Ok(()), |output| {
        output.write(start.as_ref().unwrap_or(pattern), pattern, Engine::Auto, Limits::new())
    })
}

/// Stands in for the window. It has a clipboard of its own, so that a script in a batch leaves the user's alone.
#[derive(Default)]
struct Terminal {
    answers: VecDeque<String>,
    clipboard: String,
    last_message: String,
    empty_polls: u64,
}

impl Terminal {
    /// Returns the next of the answers that were given, or else asks on the terminal. `None` is the end of input.
    fn answer(&mut self, prompt: &str) -> Result<Option<String>, String> {
        if let Some(answer) = self.answers.pop_front() {
            return Ok(Some(answer));
        }
        if !io::stdin().is_terminal() {
            return Err(format!("nobody can answer \"{}\"; give the answer with --answer", one_line(prompt)));
        }
        write!(io::stderr(), "{prompt} ").ok();
        io::stdin().lines().next().transpose().map_err(|error| error.to_string())
    }
}

impl Host for Terminal {
    /// Scripts repeat their status line in loops, and blank it when they end.
    fn show(&mut self, message: &str) {
        if message != self.last_message && !message.trim().is_empty() {
            for line in message.lines() {
                writeln!(io::stderr(), "{}", one_line(line)).ok();
            }
        }
        message.clone_into(&mut self.last_message);
    }

    fn ask(&mut self, question: Question) -> Result<Option<String>, String> {
        Ok(match question {
            Question::Text { prompt, initial, .. } if initial.is_empty() || !self.answers.is_empty() => {
                self.answer(&prompt)?
            }
            Question::Text { prompt, initial, .. } => self
                .answer(&format!("{prompt} [{initial}]"))?
                .map(|typed| if typed.is_empty() { initial } else { typed }),
            Question::Choice { text, mut buttons } if buttons.len() == 1 => {
                self.last_message.clear();
                self.show(&text);
                buttons.pop()
            }
            Question::Choice { text, buttons } => {
                let choices = buttons.join(", ");
                let Some(typed) = self.answer(&format!("{text} ({choices})"))? else { return Ok(None) };
                let button = buttons.into_iter().find(|label| label.eq_ignore_ascii_case(typed.trim()));
                Some(button.ok_or_else(|| format!("the answer {typed:?} is not one of {choices}"))?)
            }
            // The user means a path from their own folder, and the script runs in another.
            Question::Path { title, .. } => {
                let path =
                    self.answer(&format!("{title}:"))?.and_then(|typed| std::path::absolute(typed).ok());
                path.map(|path| path.to_string_lossy().into_owned())
            }
        })
    }

    fn next_event(&mut self) -> Option<String> {
        const KINDS: [&str; 7] = ["key ", "kup ", "click ", "mup ", "zoomin ", "zoomout ", "file "];
        let event = self.answers.pop_front_if(|answer| KINDS.iter().any(|kind| answer.starts_with(kind)));
        self.empty_polls += u64::from(event.is_none());
        if event.is_none() && self.empty_polls == POLLS_BEFORE_ADVICE {
            warn(
                "If the script is waiting for a key or a click, give one as in --answer \"key q none\", or use the window.",
            );
        }
        event
    }

    fn clipboard(&mut self) -> String {
        self.clipboard.clone()
    }

    fn set_clipboard(&mut self, text: String) -> Result<(), String> {
        self.clipboard = text;
        Ok(())
    }
}
