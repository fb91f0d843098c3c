//! Reads the examples in the manual, so that tests run what a reader would copy.

use crate::workspace;
use anyhow::{Context, Result};
use xshell::Shell;

/// The first fenced block of `language` on a page, such as `docs/install.md`, that contains `text`.
pub fn example(sh: &Shell, page: &str, language: &str, text: &str) -> Result<String> {
    let markdown = sh.read_file(workspace::root().join(page))?;
    (blocks(&markdown, language).into_iter().find(|block| block.contains(text)))
        .with_context(|| format!("{page} has no {language} block that contains `{text}`"))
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
