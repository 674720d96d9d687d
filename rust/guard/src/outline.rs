//! The structure of one source file: its modules, imports, test-only parts and exceptions.

use std::collections::HashSet;
use std::ops::Range;
use std::path::PathBuf;

use proc_macro2::{Ident, LineColumn, TokenTree};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{AttrStyle, Attribute, Expr, Item, ItemMod, Lit, Meta, UseTree};

use crate::bans::{BANS, Ban};
use crate::conditions::{arguments, needs_test};
use crate::names::Names;

pub(crate) type Region = Range<LineColumn>;

/// A module, and where the files of its child modules lie.
#[derive(Clone)]
pub(crate) struct Module {
    pub path: String,
    pub folder: PathBuf,
    /// What a `#[path]` on a child is relative to.
    pub path_base: PathBuf,
}

/// A `mod name;` whose file is still to be read.
pub(crate) struct ChildModule {
    pub module: Module,
    /// The file that `#[path]` names.
    pub file: Option<PathBuf>,
}

#[derive(Default)]
pub(crate) struct Outline {
    pub test_only: Vec<Region>,
    pub exceptions: Vec<(Region, &'static Ban)>,
    /// Inner modules come after the ones around them.
    pub inline_modules: Vec<(Region, String)>,
    pub children: Vec<ChildModule>,
    /// The names that patterns bind, which may hide a function.
    pub variables: HashSet<String>,
}

impl Outline {
    pub(crate) fn of(file: &syn::File, module: Module, names: &mut Names) -> Self {
        let outline = Self::default();
        let mut reader = Reader {
            outline,
            module,
            names,
            owners: Vec::new(),
        };
        reader.visit_file(file);
        reader.outline
    }
}

struct Reader<'a> {
    outline: Outline,
    module: Module,
    names: &'a mut Names,
    /// The nodes around the current one. An attribute belongs to the last.
    owners: Vec<Owner<'a>>,
}

struct Owner<'a> {
    node: &'a dyn Spanned,
    is_module: bool,
    is_test_only: bool,
}

impl<'a> Reader<'a> {
    fn within(&mut self, node: &'a dyn Spanned, is_module: bool, read: impl FnOnce(&mut Self)) {
        let is_test_only = self.is_test_only();
        self.owners.push(Owner {
            node,
            is_module,
            is_test_only,
        });
        read(self);
        self.owners.pop();
    }

    fn is_test_only(&self) -> bool {
        self.owners.last().is_some_and(|owner| owner.is_test_only)
    }

    fn define(&mut self, name: &Ident) {
        if !self.is_test_only() {
            self.names.define(&self.module.path, &word(name));
        }
    }

    fn declare(&mut self, item: &Item) {
        match item {
            Item::Enum(syn::ItemEnum { ident, .. })
            | Item::Macro(syn::ItemMacro {
                ident: Some(ident), ..
            })
            | Item::Mod(ItemMod { ident, .. })
            | Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Trait(syn::ItemTrait { ident, .. }) => self.define(ident),
            Item::Type(alias) => {
                self.define(&alias.ident);
                if let syn::Type::Path(syn::TypePath {
                    qself: None, path, ..
                }) = &*alias.ty
                {
                    let segments: Vec<String> =
                        path.segments.iter().map(|part| word(&part.ident)).collect();
                    self.names
                        .import(&self.module.path, &word(&alias.ident), segments.join("::"));
                }
            }
            Item::Fn(item) => self
                .names
                .define_function(&self.module.path, &word(&item.sig.ident)),
            Item::Use(item) => {
                self.import(item.leading_colon.as_ref().map_or("", |_| "::"), &item.tree)
            }
            Item::ExternCrate(syn::ItemExternCrate {
                ident,
                rename: Some((_, name)),
                ..
            }) => {
                self.names.rename_crate(word(name), word(ident));
            }
            _ => {}
        }
    }

    fn import(&mut self, prefix: &str, tree: &UseTree) {
        let (name, last) = match tree {
            UseTree::Path(path) => {
                return self.import(&format!("{prefix}{}::", word(&path.ident)), &path.tree);
            }
            UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|tree| self.import(prefix, tree));
            }
            UseTree::Name(name) if name.ident == "self" => (
                prefix.rsplit("::").nth(1).unwrap_or_default().to_owned(),
                word(&name.ident),
            ),
            UseTree::Name(name) => (word(&name.ident), word(&name.ident)),
            UseTree::Rename(rename) => (word(&rename.rename), word(&rename.ident)),
            UseTree::Glob(_) => ("*".to_owned(), "self".to_owned()),
        };
        if name != "_" {
            self.names
                .import(&self.module.path, &name, format!("{prefix}{last}"));
        }
    }
}

macro_rules! visit_attribute_owners {
    ($($method:ident: $node:ident),*) => {$(
        fn $method(&mut self, node: &'a syn::$node) {
            self.within(node, false, |reader| visit::$method(reader, node));
        }
    )*};
}

impl<'a> Visit<'a> for Reader<'a> {
    visit_attribute_owners! {
        visit_arm: Arm, visit_expr: Expr, visit_field: Field, visit_field_pat: FieldPat,
        visit_field_value: FieldValue, visit_fn_arg: FnArg, visit_foreign_item: ForeignItem,
        visit_generic_param: GenericParam, visit_impl_item: ImplItem, visit_pat: Pat,
        visit_stmt: Stmt, visit_trait_item: TraitItem, visit_type: Type
    }

    fn visit_file(&mut self, file: &'a syn::File) {
        self.within(file, true, |reader| visit::visit_file(reader, file));
    }

    fn visit_item(&mut self, item: &'a Item) {
        self.within(item, matches!(item, Item::Mod(_)), |reader| {
            visit::visit_item(reader, item);
            if !reader.is_test_only() {
                reader.declare(item);
            }
        });
    }

    fn visit_variant(&mut self, variant: &'a syn::Variant) {
        self.define(&variant.ident);
        self.within(variant, false, |reader| {
            visit::visit_variant(reader, variant)
        });
    }

    fn visit_pat_ident(&mut self, pattern: &'a syn::PatIdent) {
        self.outline.variables.insert(word(&pattern.ident));
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_item_mod(&mut self, item: &'a ItemMod) {
        item.attrs
            .iter()
            .for_each(|attribute| self.visit_attribute(attribute));
        if self.is_test_only() {
            return;
        }
        let name = word(&item.ident);
        let moved = item.attrs.iter().find_map(path_attribute);
        let moved = moved.map(|path| self.module.path_base.join(path));
        let folder = moved
            .clone()
            .unwrap_or_else(|| self.module.folder.join(&name));
        let path = format!("{}::{name}", self.module.path);
        let module = Module {
            path,
            path_base: folder.clone(),
            folder,
        };
        let Some((braces, items)) = &item.content else {
            return self.outline.children.push(ChildModule {
                module,
                file: moved,
            });
        };
        self.outline
            .inline_modules
            .push((region(&braces.span.join()), module.path.clone()));
        let outer = std::mem::replace(&mut self.module, module);
        items.iter().for_each(|item| self.visit_item(item));
        self.module = outer;
    }

    fn visit_attribute(&mut self, attribute: &'a Attribute) {
        let Some(owner) = self.owners.last_mut().filter(|owner| !owner.is_test_only) else {
            return;
        };
        if marks_test(attribute) {
            owner.is_test_only = true;
            self.outline.test_only.push(region(owner.node));
        } else if !owner.is_module
            && matches!(attribute.style, AttrStyle::Outer)
            && let Some(ban) = lifted_ban(attribute)
        {
            self.outline.exceptions.push((region(owner.node), ban));
        }
    }
}

/// An identifier without its `r#`.
pub(crate) fn word(ident: &Ident) -> String {
    ident.unraw().to_string()
}

fn region(node: &dyn Spanned) -> Region {
    let span = node.span();
    span.start()..span.end()
}

fn marks_test(attribute: &Attribute) -> bool {
    match &attribute.meta {
        Meta::Path(path) => path.is_ident("test"),
        Meta::List(list) if list.path.is_ident("cfg") => arguments(list.tokens.clone())
            .iter()
            .any(|predicate| needs_test(predicate)),
        _ => false,
    }
}

fn path_attribute(attribute: &Attribute) -> Option<String> {
    match &attribute.meta {
        Meta::NameValue(pair) if pair.path.is_ident("path") => match &pair.value {
            Expr::Lit(syn::ExprLit {
                lit: Lit::Str(path),
                ..
            }) => Some(path.value()),
            _ => None,
        },
        _ => None,
    }
}

/// The ban that `#[allow(…, reason = "ban: why")]` names, if it says why.
fn lifted_ban(attribute: &Attribute) -> Option<&'static Ban> {
    let list = attribute.meta.require_list().ok()?;
    if !list.path.is_ident("allow") {
        return None;
    }
    let TokenTree::Literal(reason) = arguments(list.tokens.clone()).pop()?.pop()? else {
        return None;
    };
    let Lit::Str(reason) = Lit::new(reason) else {
        return None;
    };
    let reason = reason.value();
    let (name, why) = reason.split_once(':')?;
    BANS.iter()
        .copied()
        .find(|ban| ban.name == name && !why.trim().is_empty())
}
