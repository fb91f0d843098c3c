//! Checks that the links between Markdown pages lead somewhere.

use crate::workspace;
use anyhow::{Result, ensure};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use xshell::Shell;

pub fn check(sh: &Shell) -> Result<()> {
    let mut broken = Vec::new();
    for page in workspace::source_files(sh, &["*.md"])? {
        for link in local_links(&sh.read_file(&page)?) {
            let (file, anchor) = link.split_once('#').unwrap_or((&link, ""));
            let file = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_anchor = || sh.read_file(&file).is_ok_and(|text| anchors(&text).iter().any(|name| name == anchor));
            if !sh.path_exists(&file) || !(anchor.is_empty() || has_anchor()) {
                broken.push(format!("{}: nothing is at {link}", page.display()));
            }
        }
    }
    ensure!(broken.is_empty(), "{}", broken.join("\n"));
    Ok(())
}

fn local_links(markdown: &str) -> Vec<String> {
    let links = Parser::new_ext(markdown, Options::ENABLE_TABLES).filter_map(|event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => Some(dest_url.into_string()),
        _ => None,
    });
    links.filter(|link| !link.contains(':')).collect()
}

/// The name that GitHub gives each heading.
fn anchors(markdown: &str) -> Vec<String> {
    let (mut anchors, mut text) = (Vec::new(), String::new());
    for event in Parser::new(markdown) {
        match event {
            Event::Start(Tag::Heading { .. }) => text.clear(),
            Event::Text(part) | Event::Code(part) => text += &part,
            Event::End(TagEnd::Heading(_)) => {
                let words = text.replace(|letter: char| !letter.is_alphanumeric() && !" -_".contains(letter), "");
                anchors.push(words.to_lowercase().replace(' ', "-"));
            }
            _ => {}
        }
    }
    anchors
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_and_headings_are_read_outside_code() {
        let page = "# C and C++\n[a](b.md#c) [web](https://example.com) `x[0](y)`\n```\n# no\n```\n## The `size` field";
        assert_eq!(local_links(page), ["b.md#c"]);
        assert_eq!(anchors(page), ["c-and-c", "the-size-field"]);
    }
}
