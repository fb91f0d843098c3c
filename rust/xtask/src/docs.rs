//! Reads the examples in the manual, so that tests run what a reader would copy.

use crate::workspace;
use anyhow::{Context, Result, ensure};
use xshell::{Cmd, Shell};

/// The first fenced block of `language` on a page, such as `docs/platforms.md`, that contains `text`.
pub fn example(sh: &Shell, page: &str, language: &str, text: &str) -> Result<String> {
    let markdown = sh.read_file(workspace::root().join(page))?;
    (blocks(&markdown, language).into_iter().find(|block| block.contains(text)))
        .with_context(|| format!("{page} has no {language} block that contains `{text}`"))
}

/// The first program on a page, and what the first `text` block after it says that it prints.
pub struct QuickStart {
    page: String,
    pub source: String,
    output: String,
}

impl QuickStart {
    pub fn read(sh: &Shell, page: &str, language: &str) -> Result<Self> {
        let markdown = sh.read_file(workspace::root().join(page))?;
        let rest = &markdown[markdown.find(&format!("```{language}\n")).unwrap_or_default()..];
        let first = |language| {
            let block = blocks(rest, language).into_iter().next();
            block.with_context(|| format!("the quick start in {page} has no {language} block"))
        };
        Ok(Self { page: page.into(), source: first(language)?, output: first("text")? })
    }

    /// Runs a command that ends by running the program. Build tools may print before it does.
    pub fn check(&self, command: Cmd) -> Result<()> {
        let output = command.ignore_status().output()?;
        let (printed, errors) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
        let is_right = output.status.success() && printed.ends_with(&self.output);
        ensure!(is_right, "the quick start in {} ended with {}:\n{printed}{errors}", self.page, output.status);
        Ok(())
    }
}

/// The fenced blocks of one language, in order.
pub fn blocks(markdown: &str, language: &str) -> Vec<String> {
    let mut blocks = Vec::new();
    let mut lines = markdown.lines();
    while let Some(fence) = lines.find_map(|line| line.strip_prefix("```")) {
        let block = lines.by_ref().take_while(|line| !line.starts_with("```")).flat_map(|line| [line, "\n"]).collect();
        if fence == language {
            blocks.push(block);
        }
    }
    blocks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_blocks_of_the_language_are_taken() {
        let page = "```cmake\nno\n```\ntext\n```c\r\na\r\n\r\nb\r\n```\n```\nno\n```\n```c\nc\n```";
        assert_eq!(blocks(page, "c"), ["a\n\nb\n", "c\n"]);
    }
}
