//! The links between Markdown pages, in the checkout and in the packages.

use anyhow::{Result, ensure};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use std::ops::Range;
use std::path::{Component, Path};
use xshell::Shell;

pub fn is_page(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "md")
}

/// Fails if a link leads to no file or heading.
pub fn check(sh: &Shell, pages: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<()> {
    let mut broken = Vec::new();
    for page in pages {
        let page = page.as_ref();
        for Link { file, anchor, .. } in local_links(&sh.read_file(page)?) {
            let target = if file.is_empty() { page.into() } else { page.with_file_name(&file) };
            let has_anchor = || sh.read_file(&target).is_ok_and(|text| anchors(&text).contains(&anchor));
            if !sh.path_exists(&target) || !(anchor.is_empty() || has_anchor()) {
                broken.push(
                    format!("{}: nothing is at {file}#{anchor}", page.display()).trim_end_matches('#').to_owned(),
                );
            }
        }
    }
    ensure!(broken.is_empty(), "{}", broken.join("\n"));
    Ok(())
}

/// Turns each link to a file that a package lacks into words. `origin` is the page's place in the checkout.
pub fn spell_out(markdown: &str, origin: &Path, is_packaged: impl Fn(&str) -> bool) -> String {
    let (mut page, mut copied) = (String::new(), 0);
    for Link { file, span, .. } in local_links(markdown) {
        if file.is_empty() || is_packaged(&file) || span.start < copied {
            continue;
        }
        let written = markdown[span.clone()].trim_start_matches('!');
        let words = &written[1..written.rfind("](").or_else(|| written.find(']')).unwrap_or(written.len())];
        let path = without_parents(&origin.with_file_name(file));
        page += &markdown[copied..span.start];
        page += &if words.trim_matches('`') == path {
            format!("{words} (in the repository)")
        } else {
            format!("{words} (`{path}` in the repository)")
        };
        copied = span.end;
    }
    page + &markdown[copied..]
}

fn without_parents(path: &Path) -> String {
    let mut names = Vec::new();
    for component in path.components() {
        match component {
            Component::ParentDir => drop(names.pop()),
            other => names.push(other.as_os_str().to_string_lossy()),
        }
    }
    names.join("/")
}

#[derive(Debug, PartialEq)]
struct Link {
    /// Empty for the page itself.
    file: String,
    anchor: String,
    span: Range<usize>,
}

fn local_links(markdown: &str) -> Vec<Link> {
    let events = Parser::new_ext(markdown, Options::ENABLE_TABLES).into_offset_iter();
    let links = events.filter_map(|(event, span)| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) if !dest_url.contains(':') => {
            let (file, anchor) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
            Some(Link { file: file.into(), anchor: anchor.into(), span })
        }
        _ => None,
    });
    links.collect()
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
        assert_eq!(local_links(page), [Link { file: "b.md".into(), anchor: "c".into(), span: 12..23 }]);
        assert_eq!(anchors(page), ["c-and-c", "the-size-field"]);
    }

    #[test]
    fn only_links_that_leave_the_package_are_spelt_out() {
        let page = "[a](a.md#x) [top](#top) [the *model*](../rust/m.rs) [`tests/b.cs`](../tests/b.cs) ![c](c.png).";
        assert_eq!(
            spell_out(page, Path::new("docs/page.md"), |file| file == "a.md"),
            "[a](a.md#x) [top](#top) the *model* (`rust/m.rs` in the repository) `tests/b.cs` (in the repository) \
             c (`docs/c.png` in the repository)."
        );
    }
}
