use crate::support::{Scene, tag};
use attune_core::*;
use serde_json::json;

const FILE: &str = r#"{
  "attributes": [{ "name": "Health", "min": 0, "max": 100, "initial": 80 }],
  "effects": [
    { "name": "Hit",
      "modifiers": [
        { "attribute": "Health", "magnitude": -5 }
      ] }
  ]
}"#;

fn load(file: &[u8]) -> Result<World> {
    let mut world = World::new(WorldOptions::default())?;
    world.load_definitions(file).map(|()| world)
}

fn error_with(from: &str, to: &str) -> String {
    load(FILE.replace(from, to).as_bytes()).err().expect("the file is wrong").message().to_owned()
}

#[test]
fn an_error_gives_the_line_the_path_and_the_cause() {
    let cases = [
        (
            r#""attribute": "Health""#,
            r#""attribute": "Helth""#,
            "line 6: effects[0].modifiers[0].attribute: there is no attribute named Helth",
        ),
        ("magnitude", "magnitdue", "line 6: effects[0].modifiers[0].magnitdue: unknown field `magnitdue`"),
        ("-5", "true", "line 6: effects[0].modifiers[0].magnitude: expected a number, or a formula"),
        ("-5", r#""2 * Helth""#, "line 6: effects[0].modifiers[0].magnitude: "),
        ("100", "-1", "line 2: attributes[0]: the range from 0 to -1 holds no value"),
        (
            r#""Hit","#,
            r#""Hit", "period": {"ticks": 1},"#,
            "line 4: effects[0].period: an instant effect cannot have this",
        ),
        (r#""Hit","#, r#""Hit", "chance": 50,"#, "line 4: effects[0].chance: a chance is from 0 to 1, not 50"),
        (r#""Hit","#, r#""Hit", "parent": "hit","#, "line 4: effects[0].parent: the parents of Hit form a cycle"),
        ("] }\n", "] }, {\"name\": \"HIT\"}\n", "line 7: effects[1].name: the effect Hit is defined twice"),
        ("100", r#""100""#, r#"line 2: attributes[0].max: invalid type: string "100", expected a number"#),
        ("100", "Infinity", "line 2: attributes[0].max: this is not JSON"),
        ("{\n", "// Ours\n{\n", "line 1: this is not JSON"),
        (
            "]\n}",
            r#"], "profiles": [{"name": "P", "values": {"Health": 1, "health": 2}}]}"#,
            "line 8: profiles[0].values: Health is given twice",
        ),
        ("]\n}", "]\n} x", "line 9: trailing characters"),
    ];
    tag("Hit");
    tag("Health");
    for (from, to, start) in cases {
        let message = error_with(from, to);
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn a_value_of_the_wrong_shape_is_told_what_to_be() {
    let cases = [
        (r#"{"effects": [{"name": "A", "duration": 5}]}"#, r#"duration: expected a time, such as { "seconds": 5 }"#),
        (r#"{"abilities": [{"name": "A", "cast_time": 5}]}"#, "cast_time: expected a time"),
        (r#"{"abilities": [{"name": "A", "cooldown": 5}]}"#, "cooldown: invalid type: integer `5`, expected an object"),
        (r#"{"attributes": [{"name": "A", "type": 1}]}"#, "type: expected one of its choices"),
        (r#"{"effects": [{"name": "A", "tags": "B"}]}"#, "expected a list"),
        (r#"{"effects": [{"name": "A",}]}"#, "line 1: effects[0]: trailing comma"),
    ];
    assert_refused(&cases);
}

#[test]
fn a_part_that_could_never_act_is_refused() {
    let proc = r#"{"effects": [{"name": "A", "duration": "infinite",
        "procs": [{"on": "tag_granted", "effect": "A", "to": "other"}]}]}"#;
    assert_refused(&[
        (r#"{"abilities": [{"name": "A", "granted_tags": ["B"]}]}"#, "abilities[0].granted_tags: this lasts while"),
        (r#"{"abilities": [{"name": "A", "blocks": ["B"]}]}"#, "abilities[0].blocks: this lasts while"),
        (proc, "procs[0].to: a tag's coming or going has no other party"),
    ]);
    let (infinite, timed) = (json!("infinite"), json!({"ticks": 5}));
    let effects = [
        ("on_expiry", json!({"on_expiry": "A"})),
        ("on_expiry", json!({"duration": infinite, "on_expiry": "A"})),
        ("stacking.expiry", json!({"duration": infinite, "stacking": {"expiry": "own_timers"}})),
        ("stacking.refresh", json!({"duration": infinite, "stacking": {"refresh": "keep_longest"}})),
        (
            "stacking.refresh",
            json!({"duration": timed, "stacking": {"refresh": "keep_longest", "expiry": "own_timers"}}),
        ),
        ("stacking.reset_period", json!({"duration": timed, "stacking": {"reset_period": true}})),
        ("blocked_cue", json!({"blocked_cue": "C", "requires": {"all": ["B"]}})),
        ("magnitude_hook", json!({"magnitude_hook": true, "damage": [{"amount": 1}]})),
        ("duration.ticks", json!({"duration": {"ticks": "stacks"}})),
        ("chance", json!({"chance": "1 / stacks"})),
        (
            "procs[0].chance",
            json!({"duration": timed, "procs": [{"on": "kill", "effect": "A", "chance": "value.Odds"}]}),
        ),
        (
            "procs[0].other_requires",
            json!({"duration": timed, "procs": [{"on": "tag_removed", "effect": "A", "other_requires": {"none": ["B"]}}]}),
        ),
    ];
    let conditions = [
        ("[0].compare_value", json!([{"tag": "B", "compare_value": 3}])),
        ("[0].compare_value", json!([{"tag": "B", "test": "less", "compare_tag": "C", "compare_value": 3}])),
        ("[0].compare_tag", json!([{"tag": "B", "compare_tag": "C"}])),
        ("[0].test", json!([{"tag": "B", "test": "is_member_of"}])),
        ("[1].logic", json!([{"tag": "B"}, {"tag": "C", "logic": "or"}])),
    ];
    let refuses = |path: &str, effect| {
        let error = load_effect(effect).err().expect(path);
        assert!(error.message().starts_with(&format!("line 1: effects[0].{path}: ")), "{error}");
    };
    effects.into_iter().for_each(|(path, effect)| refuses(path, effect));
    for (path, conditions) in conditions {
        refuses(&format!("requires.conditions{path}"), json!({"requires": {"conditions": conditions}}));
    }
}

#[test]
fn a_part_that_only_looks_idle_is_accepted() {
    let shared = json!({"group": "G", "refresh": "keep_existing", "reset_period": true});
    assert!(load_effect(json!({"duration": "infinite", "on_expiry": "A", "stacking": shared})).is_ok());
    let either = json!([{"tag": "B", "logic": "or"}, {"tag": "C", "logic": "or"}]);
    assert!(load_effect(json!({"requires": {"conditions": either}})).is_ok());
}

/// Loads it under the name `A`.
fn load_effect(mut effect: serde_json::Value) -> Result<World> {
    effect["name"] = json!("A");
    load(json!({"effects": [effect]}).to_string().as_bytes())
}

/// Each file's error holds the text beside it.
fn assert_refused(cases: &[(&str, &str)]) {
    for (file, part) in cases {
        let error = load(file.as_bytes()).err().expect("the file is wrong");
        assert!(error.message().contains(part), "{error}");
    }
}

#[test]
fn a_failed_load_changes_nothing() {
    let mut world = load(FILE.as_bytes()).unwrap();
    let broken =
        json!({"attributes": [{"name": "Mana"}], "effects": [{"name": "Hit"}, {"name": "Bad", "parent": "Nobody"}]});
    assert_eq!(world.load_definitions(broken.to_string().as_bytes()).unwrap_err().kind(), ErrorKind::InvalidDefinition);
    assert_eq!(world.list_definitions(DefinitionKind::Attribute), [tag("Health")]);
    assert_eq!(world.effect_magnitude(tag("Hit"), tag("Health")), Ok(-5.0));
}

#[test]
fn a_file_loads_however_an_editor_saved_it() {
    let marked = format!("\u{feff}{}", FILE.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    for file in [marked.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(load(&file).unwrap().effect_magnitude(tag("hit"), tag("HEALTH")), Ok(-5.0));
    }
    for file in [&utf16(u16::to_le_bytes)[2..], b"{\"attributes\": [{\"name\": \"Sant\xe9\"}]}"] {
        assert!(load(file).err().unwrap().message().contains("not UTF-8"));
    }
}

#[test]
fn a_count_may_be_written_with_a_point() {
    let with = |count: &str| {
        let stacks = format!(r#"{{"name": "E", "duration": "infinite", "stacking": {{"limit": {count}}}}}"#);
        let charges = format!(r#"{{"name": "A", "charges": {{"count": {count}, "recharge": {{"ticks": 1}}}}}}"#);
        load(format!(r#"{{"effects": [{stacks}], "abilities": [{charges}]}}"#).as_bytes())
    };
    let mut world = with("3.0").unwrap();
    let actor = world.spawn(Tag::NULL).unwrap();
    assert_eq!(world.ability_state(actor, tag("A")).unwrap().max_charges, 3);
    for wrong in ["2.5", "-1", "1e10"] {
        assert!(with(wrong).err().unwrap().message().contains("is not a whole number"));
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    assert_eq!(load(&vec![b' '; limits::MAX_DEFINITION_BYTES + 1]).err().unwrap().kind(), ErrorKind::Limit);
    assert_eq!(load("[".repeat(100_000).as_bytes()).err().unwrap().kind(), ErrorKind::InvalidDefinition);
    assert_eq!(
        World::new(WorldOptions { capacity: u32::MAX, ..WorldOptions::default() }).err().unwrap().kind(),
        ErrorKind::Limit
    );
}

#[test]
fn a_later_layer_of_a_profile_wins() {
    let scene = Scene::new(json!({
        "attributes": [{"name": "Health"}, {"name": "Mana"}],
        "profiles": [
            {"name": "A", "values": {"Health": 1, "Mana": 2}, "tags": ["Undead"], "clamps": [{"attribute": "Health", "max": 3}]},
            {"name": "B", "values": {"Health": 50}, "clamps": [{"attribute": "Health", "max": 40}]},
            {"name": "Hero", "extends": ["A", "B"]},
        ],
    }));
    assert_eq!((scene.bar("Health"), scene.get("Mana"), scene.has("Undead")), ((40.0, 40.0), 2.0, true));
}

#[test]
fn an_attribute_can_be_added_to_a_running_world() {
    let mut scene = Scene::new(json!({"attributes": [{"name": "Strength", "initial": 4}]}));
    scene
        .load(json!({"attributes": [{"name": "Luck", "initial": 3}, {"name": "Carry", "formula": "Strength * 10"}]}))
        .unwrap();
    assert_eq!([scene.get("Luck"), scene.get("Carry")], [3.0, 40.0]);
}

#[test]
fn a_spawn_whose_passives_would_pass_the_limit_on_effects_makes_nobody() {
    let names: Vec<_> = (0..limits::MAX_LIST).map(|number| format!("Passive{number}")).collect();
    let effects: Vec<_> = names.iter().map(|name| json!({"name": name, "duration": "infinite"})).collect();
    let mut scene = Scene::new(json!({"effects": effects, "profiles": [{"name": "Laden", "effects": names}]}));
    let mut crowd = vec![Actor::NULL; limits::MAX_EFFECTS / limits::MAX_LIST + 1];
    assert_eq!(scene.world.spawn_batch(tag("Laden"), &mut crowd).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(scene.world.actor_count(), 1);
}
