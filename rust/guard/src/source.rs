//! Checks every file of a library, following its `mod` declarations as the compiler does.

use std::path::{Path, PathBuf};

use proc_macro2::TokenStream;
use syn::Attribute;

use crate::bans::{STD, UNSAFE};
use crate::names::Names;
use crate::outline::{ChildModule, Module, Outline};
use crate::report::{Exception, Report};
use crate::tokens;

pub(crate) struct SourceFile {
    pub path: PathBuf,
    pub module: String,
    pub tokens: TokenStream,
    pub outline: Outline,
}

pub(crate) fn check(root: &Path, report: &mut Report) {
    let mut library = Library {
        report,
        names: Names::default(),
        files: Vec::new(),
        open: Vec::new(),
    };
    library.load(root, "crate".to_owned(), None);
    let Library {
        mut names, files, ..
    } = library;
    for file in &files {
        tokens::check(file, &mut names, report);
        report.exceptions.extend(
            file.outline
                .exceptions
                .iter()
                .map(|(region, ban)| Exception {
                    file: file.path.clone(),
                    lines: region.start.line..=region.end.line,
                    ban,
                }),
        );
    }
}

struct Library<'a> {
    report: &'a mut Report,
    names: Names,
    files: Vec<SourceFile>,
    /// The files whose children are being loaded.
    open: Vec<PathBuf>,
}

impl Library<'_> {
    /// Loads `file` and its children, which lie in `folder` or else beside it.
    fn load(&mut self, file: &Path, path: String, folder: Option<PathBuf>) {
        let identity = file.canonicalize().unwrap_or_else(|_| file.to_owned());
        // The compiler reports a module that contains itself.
        if self.open.contains(&identity) {
            return;
        }
        let Some((tokens, syntax)) = self.parse(file) else {
            return;
        };
        if self.open.is_empty() {
            self.require_root_attributes(file, &syntax.attrs);
        }
        let path_base = file.parent().unwrap_or(file).to_owned();
        let folder = folder.unwrap_or_else(|| path_base.clone());
        let module = Module {
            path: path.clone(),
            folder,
            path_base,
        };
        let mut outline = Outline::of(&syntax, module, &mut self.names);
        self.open.push(identity);
        for child in outline.children.drain(..) {
            self.load_child(child);
        }
        self.open.pop();
        self.files.push(SourceFile {
            path: file.to_owned(),
            module: path,
            tokens,
            outline,
        });
    }

    fn load_child(&mut self, ChildModule { module, file }: ChildModule) {
        let in_folder = module.folder.join("mod.rs");
        match file.or_else(|| in_folder.exists().then_some(in_folder)) {
            Some(file) => self.load(&file, module.path, None),
            None => self.load(
                &module.folder.with_extension("rs"),
                module.path,
                Some(module.folder),
            ),
        }
    }

    fn parse(&mut self, file: &Path) -> Option<(TokenStream, syn::File)> {
        let text = self.report.read(file)?;
        let parse = || {
            let tokens: TokenStream = text.parse()?;
            syn::Result::Ok((tokens.clone(), syn::parse2(tokens)?))
        };
        parse()
            .map_err(|error| {
                self.report
                    .add_unreadable(file, error.span().start().line, &error)
            })
            .ok()
    }

    fn require_root_attributes(&mut self, file: &Path, attributes: &[Attribute]) {
        let has = |name: &str, accepts: &dyn Fn(&str) -> bool| {
            attributes.iter().any(|attribute| {
                let list = attribute
                    .meta
                    .require_list()
                    .map(|list| list.tokens.to_string());
                attribute.path().is_ident(name)
                    && accepts(&list.unwrap_or_default().replace(' ', ""))
            })
        };
        if !has("no_std", &|_| true) && !has("cfg_attr", &|list| list == "not(test),no_std") {
            self.report
                .add(file, 1, "a crate without `#![no_std]`".to_owned(), &STD);
        }
        if !has("forbid", &|lints| {
            lints.split(',').any(|lint| lint == "unsafe_code")
        }) {
            self.report.add(
                file,
                1,
                "a crate without `#![forbid(unsafe_code)]`".to_owned(),
                &UNSAFE,
            );
        }
    }
}
