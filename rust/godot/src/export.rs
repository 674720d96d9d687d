//! Adds rules, scenarios, saves and replays to an exported game. Godot leaves them out, as they are
//! not resources.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::Path;

use godot::classes::{
    EditorExportPlugin, EditorPlugin, Engine, IEditorExportPlugin, IEditorPlugin,
};
use godot::prelude::*;
use simworld_host::{Error, ReadFile, ScenarioOptions, WorldFile, load_rules};
use walkdir::{DirEntry, WalkDir};

use crate::factory::factory;
use crate::files::read_file;

const ENDINGS: [&str; 3] = [".toml", ".simsave", ".simreplay"];
/// `EditorExportPlatform.EXPORT_MESSAGE_WARNING`
const WARNING: i64 = 2;

/// The editor turns this on by itself when it loads the library.
#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct SimWorldEditorPlugin {
    exporter: Option<Gd<SimWorldExporter>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for SimWorldEditorPlugin {
    fn enter_tree(&mut self) {
        let exporter = SimWorldExporter::new_gd();
        self.base_mut().add_export_plugin(&exporter);
        self.exporter = Some(exporter);
    }

    fn exit_tree(&mut self) {
        if let Some(exporter) = self.exporter.take() {
            self.base_mut().remove_export_plugin(&exporter);
        }
    }
}

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorExportPlugin)]
struct SimWorldExporter {
    base: Base<EditorExportPlugin>,
}

#[godot_api]
impl IEditorExportPlugin for SimWorldExporter {
    fn get_name(&self) -> GString {
        "SimWorld".into()
    }

    fn export_begin(&mut self, _: PackedStringArray, _: bool, _: GString, _: u32) {
        let mut preset = self
            .base_mut()
            .call("get_export_preset", &[])
            .to::<Gd<Object>>();
        let excluded = preset.call("get_exclude_filter", &[]).to_string();
        let included = preset.call("get_include_filter", &[]).to_string();
        let mut paths = candidates();
        paths.retain(|path| !matches_filter(path, &excluded));
        let (files, mut refusals) = files_to_export(paths);
        // A part of the rules need not load by itself.
        refusals.retain(|path, _| !files.contains_key(path) && !matches_filter(path, &included));
        for (path, bytes) in files {
            self.base_mut().add_file(&path, &bytes.into(), false);
        }
        // By name, because these classes are not among the few that the library binds.
        let mut platform = self
            .base_mut()
            .call("get_export_platform", &[])
            .to::<Gd<Object>>();
        for (path, cause) in refusals {
            let message = format!("{path} is left out of the export. {cause}");
            platform.call("add_message", vslice![WARNING, "SimWorld", message]);
        }
    }

    // gdext requires these three, and the editor calls them only for plugins that ask it to.

    fn customize_resource(&mut self, _: Gd<Resource>, _: GString) -> Option<Gd<Resource>> {
        None
    }

    fn customize_scene(&mut self, _: Gd<Node>, _: GString) -> Option<Gd<Node>> {
        None
    }

    fn get_customization_configuration_hash(&self) -> u64 {
        0
    }
}

/// Contents by path.
type Files = BTreeMap<String, Vec<u8>>;

/// Those of these files that load as rules, a scenario, a save or a replay, and the files that those read.
/// Any other may be private, so it is only named, with the reason why it does not load.
fn files_to_export(paths: Vec<String>) -> (Files, BTreeMap<String, String>) {
    let mut files = Files::new();
    let mut refusals = BTreeMap::new();
    let mut rules = vec![String::new()];
    let mut others = Vec::new();
    for path in paths {
        if !path.to_lowercase().ends_with(".toml") {
            if let Err(error) = record(&mut files, |read| WorldFile::open(&path, read).map(drop)) {
                refusals.insert(path, format!("It does not open: {error}"));
            }
            continue;
        }
        match record(&mut files, |read| load_rules(&path, read).map(drop)) {
            Ok(()) => rules.push(path),
            Err(error) => others.push((path, error)),
        }
    }
    for (path, as_rules) in others {
        // A scenario that names no rules takes them from its node, so any of them may be meant.
        let mut attempts = rules.iter().map(|fallback| {
            let options = ScenarioOptions {
                fallback_rules: fallback.clone(),
                ..ScenarioOptions::default()
            };
            record(&mut files, |read| {
                factory().start_scenario(&path, &options, read).map(drop)
            })
        });
        if let Some(Err(as_scenario)) = attempts.next()
            && !attempts.any(|attempt| attempt.is_ok())
        {
            let cause = format!("As rules: {as_rules}\nAs a scenario: {as_scenario}");
            refusals.insert(path.clone(), cause);
        }
    }
    (files, refusals)
}

/// Adds what `load` reads to `files`, if it succeeds.
fn record(
    files: &mut Files,
    load: impl FnOnce(ReadFile<'_>) -> Result<(), Error>,
) -> Result<(), Error> {
    let read = RefCell::new(Files::new());
    load(&|path| {
        let path = GString::from(path).simplify_path().to_string();
        if !path.starts_with("res://") || path.starts_with("res://../") {
            return Err("it lies outside the project".into());
        }
        let bytes = read_file(&path)?;
        read.borrow_mut().insert(path, bytes.clone());
        Ok(bytes)
    })?;
    files.extend(read.into_inner());
    Ok(())
}

/// Whether a preset's filter, a list of wildcard patterns, names a file.
fn matches_filter(path: &str, filter: &str) -> bool {
    let spellings = [path, path.trim_start_matches("res://")].map(GString::from);
    let matches = |pattern: &str| {
        spellings
            .iter()
            .any(|path| path.matchn_glob(pattern.trim()))
    };
    filter.split(',').any(matches)
}

/// As `res://` paths. Like the editor, this passes over hidden folders and those with `.gdignore`.
fn candidates() -> Vec<String> {
    let settings = Engine::singleton().get_singleton("ProjectSettings");
    let root = settings.map(|mut settings| settings.call("globalize_path", vslice!["res://"]));
    let root = root.unwrap_or_default().to_string();
    let is_seen = |entry: &DirEntry| {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        !is_hidden && !entry.path().join(".gdignore").exists()
    };
    let to_resource_path = |path: &Path| {
        let path = path.strip_prefix(&root).ok()?.to_str()?.replace('\\', "/");
        ENDINGS
            .iter()
            .any(|ending| path.to_lowercase().ends_with(ending))
            .then(|| format!("res://{path}"))
    };
    let walk = WalkDir::new(&root).min_depth(1).follow_links(true);
    let entries = walk.into_iter().filter_entry(is_seen).flatten();
    entries
        .filter_map(|entry| to_resource_path(entry.path()))
        .collect()
}
