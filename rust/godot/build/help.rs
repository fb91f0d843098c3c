//! Writes the editor's help pages from the doc comments in `src`. A member without a comment fails the build.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};
use syn::{Attribute, Expr, FnArg, GenericArgument, ImplItem, Item, ItemImpl, ItemStruct, Lit, Meta, Pat};
use syn::{PathArguments, ReturnType, Signature, Type};

pub type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// A class's page: its own comment, and the XML inside each section.
#[derive(Default)]
struct Page {
    description: String,
    sections: BTreeMap<&'static str, String>,
}

#[derive(Default)]
struct Help(BTreeMap<String, Page>);

pub fn write() -> Result {
    let mut help = Help::default();
    help.read(Path::new("src"))?;
    let pages: Vec<String> = help.0.iter().map(|(class, page)| page.to_xml(class)).collect();
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("help.rs"), format!("&{pages:?}"))?)
}

impl Help {
    fn read(&mut self, path: &Path) -> Result {
        if path.is_dir() {
            let mut entries = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
            entries.sort();
            return entries.iter().try_for_each(|entry| self.read(entry));
        }
        // The compiler explains a syntax error better.
        let Ok(file) = syn::parse_file(&fs::read_to_string(path)?) else { return Ok(()) };
        for item in file.items {
            match item {
                Item::Struct(class) if has(&class.attrs, "class") => self.add_class(&class)?,
                Item::Impl(block) if has(&block.attrs, "godot_api") && block.trait_.is_none() => {
                    self.add_members(&block)?
                }
                Item::Macro(call) if call.mac.path.is_ident("reads") || call.mac.path.is_ident("writes") => {
                    let block = call.mac.parse_body()?;
                    self.add_methods(&block, "AttuneStats", None)?;
                    self.add_methods(&block, "AttuneWorld", Some("actor"))?;
                }
                Item::Macro(call) if call.mac.path.is_ident("world_writes") => {
                    self.add_methods(&call.mac.parse_body()?, "AttuneWorld", None)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn section(&mut self, class: &str, section: &'static str) -> &mut String {
        self.0.entry(class.into()).or_default().sections.entry(section).or_default()
    }

    fn add_class(&mut self, class: &ItemStruct) -> Result {
        let name = class.ident.to_string();
        self.0.entry(name.clone()).or_default().description = comment(&class.attrs, &name)?;
        for field in class.fields.iter().filter(|field| has(&field.attrs, "export")) {
            let member = field.ident.as_ref().ok_or("an exported field needs a name")?.to_string();
            let (kind, text) = (godot_type(&field.ty), comment(&field.attrs, &member)?);
            let accessors = format!(r#"setter="set_{member}" getter="get_{member}""#);
            write!(self.section(&name, "members"), r#"<member name="{member}" {kind} {accessors}>{text}</member>"#)?;
        }
        Ok(())
    }

    fn add_members(&mut self, block: &ItemImpl) -> Result {
        let class = head(&block.self_ty).0;
        for (index, item) in block.items.iter().enumerate() {
            match item {
                ImplItem::Fn(method) if has(&method.attrs, "func") => {
                    *self.section(&class, "methods") += &function("method", &method.attrs, &method.sig, None)?;
                }
                // A signal has no body, so it does not parse as a method.
                ImplItem::Verbatim(tokens) => {
                    let signal: syn::TraitItemFn = syn::parse2(tokens.clone())?;
                    *self.section(&class, "signals") += &function("signal", &signal.attrs, &signal.sig, None)?;
                }
                ImplItem::Const(constant) => {
                    let name = constant.ident.to_string();
                    let text = comment(&constant.attrs, &name)?;
                    // `help::register` asks the engine for the value.
                    write!(
                        self.section(&class, "constants"),
                        r#"<constant name="{name}" value="${name}$">{text}</constant>"#
                    )?;
                }
                _ => return Err(format!("item {index} of a block of {class} is nothing that the help knows").into()),
            }
        }
        Ok(())
    }

    fn add_methods(&mut self, block: &ItemImpl, class: &str, handle: Option<&str>) -> Result {
        for item in &block.items {
            if let ImplItem::Fn(method) = item {
                *self.section(class, "methods") += &function("method", &method.attrs, &method.sig, handle)?;
            }
        }
        Ok(())
    }
}

impl Page {
    fn to_xml(&self, class: &str) -> String {
        let (brief, rest) = self.description.split_once('\n').unwrap_or((&self.description, &self.description));
        let base = if self.sections.contains_key("signals") { "Node" } else { "Object" };
        let sections: String = self.sections.iter().map(|(name, xml)| format!("<{name}>{xml}</{name}>")).collect();
        format!(
            r#"<?xml version="1.0" encoding="UTF-8"?><class name="{class}" inherits="{base}"><brief_description>{brief}</brief_description><description>{rest}</description>{sections}</class>"#
        )
    }
}

fn function(element: &str, attributes: &[Attribute], signature: &Signature, handle: Option<&str>) -> Result<String> {
    let name = signature.ident.to_string();
    let mut xml = format!(r#"<{element} name="{name}">"#);
    if let ReturnType::Type(_, kind) = &signature.output {
        write!(xml, "<return {}/>", godot_type(kind))?;
    }
    let parameters = signature.inputs.iter().filter_map(|input| match input {
        FnArg::Typed(typed) => match &*typed.pat {
            Pat::Ident(pattern) if pattern.ident != "this" => Some((pattern.ident.to_string(), godot_type(&typed.ty))),
            _ => None,
        },
        FnArg::Receiver(_) => None,
    });
    let first = handle.map(|name| (name.to_owned(), r#"type="int""#.to_owned()));
    for (index, (name, kind)) in first.into_iter().chain(parameters).enumerate() {
        write!(xml, r#"<param index="{index}" name="{name}" {kind}/>"#)?;
    }
    Ok(format!("{xml}<description>{}</description></{element}>", comment(attributes, &name)?))
}

fn has(attributes: &[Attribute], name: &str) -> bool {
    attributes.iter().any(|attribute| attribute.path().is_ident(name))
}

/// The doc comment as Godot's BBCode, escaped for XML, with a line for each paragraph.
fn comment(attributes: &[Attribute], owner: &str) -> Result<String> {
    let lines = attributes.iter().filter_map(|attribute| match &attribute.meta {
        Meta::NameValue(pair) if pair.path.is_ident("doc") => match &pair.value {
            Expr::Lit(syn::ExprLit { lit: Lit::Str(line), .. }) => Some(line.value().trim().to_owned()),
            _ => None,
        },
        _ => None,
    });
    let text = lines.collect::<Vec<_>>().join(" ").replace("  ", "\n");
    if text.is_empty() {
        return Err(format!("{owner} needs a doc comment for the editor's help").into());
    }
    let escaped = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let mark =
        |(index, part): (usize, &str)| if index % 2 == 0 { part.to_owned() } else { format!("[code]{part}[/code]") };
    Ok(escaped.split('`').enumerate().map(mark).collect())
}

/// A type's name and its first type argument.
fn head(kind: &Type) -> (String, Option<&Type>) {
    let Some(segment) = (if let Type::Path(path) = kind { path.path.segments.last() } else { None }) else {
        return ("Variant".into(), None);
    };
    let argument = match &segment.arguments {
        PathArguments::AngleBracketed(list) => list.args.first(),
        _ => None,
    };
    (segment.ident.to_string(), if let Some(GenericArgument::Type(inner)) = argument { Some(inner) } else { None })
}

/// The XML attributes that give a Rust type's Godot counterpart.
fn godot_type(kind: &Type) -> String {
    let (name, inner) = head(kind);
    let name = match (name.as_str(), inner) {
        ("Reply", None) => return r#"type="int" enum="Error""#.into(),
        ("Array", Some(inner)) => return godot_type(inner).trim_end_matches('"').to_owned() + "[]\"",
        (_, Some(inner)) => return godot_type(inner),
        ("i64" | "Code", _) => "int",
        ("f32" | "f64", _) => "float",
        ("GString", _) => "String",
        ("Dict" | "VarDictionary", _) => "Dictionary",
        ("List", _) => "Array",
        ("NamedValues", _) => "Variant",
        (same, _) => same,
    };
    format!(r#"type="{name}""#)
}
