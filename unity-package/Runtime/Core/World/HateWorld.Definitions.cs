using System;
using System.Collections.Generic;
using System.Text;
using Attune.Interop;

namespace Attune
{
    public sealed unsafe partial class HateWorld
    {
        public int AttributeCount => Definitions(DefinitionKind.Attribute).Count;

        public IReadOnlyList<string> AttributeNames => NamesOf(Definitions(DefinitionKind.Attribute).ToArray());

        /// <summary>
        /// Adds the definitions in a JSON file, replacing those of the same name. A bad file changes nothing.
        /// </summary>
        public void LoadDefinitions(ReadOnlySpan<byte> json)
        {
            using (columns.BeginMove())
                fixed (byte* bytes = json)
                    Check(Native.attune_definitions_load(handle, bytes, (uint)json.Length));
        }

        /// <inheritdoc cref="LoadDefinitions(ReadOnlySpan{byte})"/>
        public void LoadDefinitions(string json) =>
            LoadDefinitions(Encoding.UTF8.GetBytes(Arguments.NotNull(json, nameof(json))));

        /// <summary>
        /// Replaces the list's contents with the names of one kind of definition, in the order they were added.
        /// </summary>
        public void GetDefinitions(DefinitionKind kind, List<GameplayTag> results) =>
            Listing.Refill(results, Definitions(kind));

        public bool HasDefinition(DefinitionKind kind, GameplayTag name) => IndexOf(kind, name) >= 0;

        /// <summary>
        /// Declares an attribute, or replaces the one of that name. Actors start at its minimum by default.
        /// </summary>
        public void DefineAttribute(
            HateAttribute attribute, AttributeTraits traits = AttributeTraits.None, double? initial = null)
        {
            var desc = new attune_attribute_desc_t
            {
                size = (uint)sizeof(attune_attribute_desc_t),
                name = attribute.Tag.Id,
                value_type = (uint)attribute.Type,
                min = attribute.Min,
                max = attribute.Max,
                initial = initial ?? 0,
                flags = (uint)traits | (initial.HasValue ? Native.ATTUNE_ATTRIBUTE_HAS_INITIAL : 0),
            };
            using (columns.BeginMove()) Check(Native.attune_attribute_define(handle, &desc));
        }

        /// <summary>Copies a definition into the world, replacing the one of that name.</summary>
        public void DefineEffect(EffectDefinition effect)
        {
            EffectModifier[] modifiers = Arguments.NotNull(effect, nameof(effect)).Modifiers;
            GameplayTag[] granted = effect.GrantedTags, cues = effect.Cues, removes = effect.Removes;
            GameplayTag[] required = effect.RequiredTags, blocking = effect.BlockingTags;
            fixed (void* modifierItems = modifiers, grantedItems = granted, cueItems = cues, removeItems = removes)
            fixed (void* requiredItems = required, blockingItems = blocking)
            {
                var desc = new attune_effect_desc_t
                {
                    size = (uint)sizeof(attune_effect_desc_t),
                    name = effect.Name.Id,
                    parent = effect.Parent.Id,
                    asset_tag = effect.AssetTag.Id,
                    blocked_cue = effect.BlockedCue.Id,
                    duration_type = (uint)effect.Duration,
                    duration_seconds = effect.DurationSeconds,
                    period_seconds = effect.PeriodSeconds,
                    chance = effect.Chance ?? 0,
                    stacking = (uint)effect.Stacking,
                    max_stacks = Arguments.NotNegative(effect.MaxStacks, nameof(effect.MaxStacks)),
                    flags = (effect.UsesMagnitudeHook ? Native.ATTUNE_EFFECT_MAGNITUDE_HOOK : 0)
                        | (effect.ScaleWithStacks ? Native.ATTUNE_EFFECT_SCALE_WITH_STACKS : 0)
                        | (effect.Chance.HasValue ? Native.ATTUNE_EFFECT_HAS_CHANCE : 0),
                    modifiers = (attune_modifier_t*)modifierItems,
                    modifier_count = Arguments.Length(modifiers),
                    granted_tags = (ulong*)grantedItems,
                    granted_tag_count = Arguments.Length(granted),
                    cues = (ulong*)cueItems,
                    cue_count = Arguments.Length(cues),
                    required_tags = (ulong*)requiredItems,
                    required_tag_count = Arguments.Length(required),
                    blocking_tags = (ulong*)blockingItems,
                    blocking_tag_count = Arguments.Length(blocking),
                    removes = (ulong*)removeItems,
                    remove_count = Arguments.Length(removes),
                };
                using (columns.BeginMove()) Check(Native.attune_effect_define(handle, &desc));
            }
        }

        /// <inheritdoc cref="DefineEffect"/>
        public void DefineProfile(ProfileDefinition profile)
        {
            NamedValue[] values = Arguments.NotNull(profile, nameof(profile)).Values;
            ClampRule[] clamps = profile.Clamps;
            TriggerRule[] triggers = profile.Triggers;
            GameplayTag[] tags = profile.BaseTags;
            fixed (void* valueItems = values, clampItems = clamps, triggerItems = triggers, tagItems = tags)
            {
                var desc = new attune_profile_desc_t
                {
                    size = (uint)sizeof(attune_profile_desc_t),
                    name = profile.Name.Id,
                    values = (attune_attribute_value_t*)valueItems,
                    value_count = Arguments.Length(values),
                    clamps = (attune_clamp_rule_t*)clampItems,
                    clamp_count = Arguments.Length(clamps),
                    triggers = (attune_trigger_rule_t*)triggerItems,
                    trigger_count = Arguments.Length(triggers),
                    base_tags = (ulong*)tagItems,
                    base_tag_count = Arguments.Length(tags),
                };
                using (columns.BeginMove()) Check(Native.attune_profile_define(handle, &desc));
            }
        }

        /// <summary>Whether the world declares the attribute.</summary>
        public bool HasAttribute(GameplayTag attribute) => HasDefinition(DefinitionKind.Attribute, attribute);

        public int AttributeIndex(GameplayTag attribute) => RequireDefinition(DefinitionKind.Attribute, attribute);

        public HateAttribute AttributeDef(GameplayTag attribute)
        {
            attune_attribute_desc_t desc = Describe(attribute);
            return new HateAttribute(attribute, (HateValueType)desc.value_type, desc.min, desc.max);
        }

        public AttributeTraits GetAttributeTraits(GameplayTag attribute) =>
            (AttributeTraits)(Describe(attribute).flags & ~Native.ATTUNE_ATTRIBUTE_HAS_INITIAL);

        /// <summary>The attribute at an index, or an invalid tag if there is none.</summary>
        public GameplayTag AttributeTag(int attr)
        {
            ArraySegment<GameplayTag> attributes = Definitions(DefinitionKind.Attribute);
            return attr >= 0 && attr < attributes.Count ? attributes[attr] : default;
        }

        public string AttributeName(int attr) => AttributeTag(attr).Name;

        private static string[] NamesOf(GameplayTag[] tags) => Array.ConvertAll(tags, tag => tag.Name);

        private attune_attribute_desc_t Describe(GameplayTag attribute)
        {
            var desc = new attune_attribute_desc_t { size = (uint)sizeof(attune_attribute_desc_t) };
            Check(Native.attune_attribute_describe(handle, attribute.Id, &desc));
            return desc;
        }

        private ArraySegment<GameplayTag> Definitions(DefinitionKind kind) =>
            Listing.Fetch<GameplayTag, (ulong world, uint kind)>(this, (handle, (uint)kind),
                static (of, items, capacity, count) =>
                    Native.attune_definitions_list(of.world, of.kind, (ulong*)items, capacity, count));

        private int IndexOf(DefinitionKind kind, GameplayTag name)
        {
            int index;
            Check(Native.attune_definitions_find(handle, (uint)kind, name.Id, &index));
            return index;
        }

        private int RequireDefinition(DefinitionKind kind, GameplayTag name)
        {
            int index = IndexOf(kind, name);
            return index >= 0
                ? index
                : throw new KeyNotFoundException($"The world has no {kind} definition named '{name}'.");
        }
    }
}
